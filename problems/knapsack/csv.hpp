#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace knapsack {

/// Walks the rows of a CSV text. A quoted cell may hold separators, line ends and doubled quotes.
class CsvRows {
 public:
  CsvRows(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  /// Moves to the next row that has anything in it; false at the end.
  bool next();
  /// Without quotes around them, and trimmed.
  [[nodiscard]] const std::vector<std::string_view>& cells() const { return cells_; }
  [[nodiscard]] char separator() const { return separator_; }
  [[nodiscard]] std::size_t line() const { return line_; }
  /// The row has a quote that is never closed, or text after a closing one.
  [[nodiscard]] bool misquoted() const { return misquoted_; }

 private:
  std::string_view take_cell();
  std::string_view take(std::size_t count);

  std::string_view rest_;
  char separator_;
  std::vector<std::string_view> cells_;
  std::size_t line_ = 1;
  std::size_t next_line_ = 1;
  bool misquoted_ = false;
};

}  // namespace knapsack
