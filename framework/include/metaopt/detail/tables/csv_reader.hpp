#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <metaopt/detail/tables/decimals.hpp>

// Splitting a table into cells; table_reader.hpp also finds out what they are. Not included by plugin.hpp.

namespace metaopt::detail {

/// Walks the rows of a CSV text, with any line end. A quoted cell may hold separators, line ends and doubled quotes.
class CsvReader {
 public:
  /// As a separator: any run of spaces and tabs.
  static constexpr char blanks = ' ';

  /// `text` must outlive the reader. A copy of a reader reads on independently, and so can look ahead.
  CsvReader(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  /// Moves to the next row that has anything in it; false at the end.
  bool next() {
    while (!rest_.empty()) {
      line_ = next_line_;
      misquoted_ = false;
      cells_.clear();
      written_.clear();
      do {
        const std::string_view before = rest_;
        cells_.push_back(take_cell());
        written_.push_back(before.substr(0, before.size() - rest_.size()));
      } while (take_separator());
      if (misquoted_ || (filled() > 0 && !is_markdown())) return true;
    }
    return false;
  }

  /// Pieces of the text: trimmed, and without the quotes around them. A doubled quote is still two.
  [[nodiscard]] const std::vector<std::string_view>& cells() const { return cells_; }

  /// Empty beyond the row's end.
  [[nodiscard]] std::string_view cell(std::size_t column) const { return column < cells_.size() ? cells_[column] : ""; }
  /// How many cells have anything in them.
  [[nodiscard]] std::size_t filled() const { return cells_.size() - std::ranges::count(cells_, std::string_view()); }
  /// How many cells there are, without the empty ones at the end.
  [[nodiscard]] std::size_t used() const {
    return cells_.rend() - std::find_if_not(cells_.rbegin(), cells_.rend(), std::mem_fn(&std::string_view::empty));
  }
  /// The row starts with # or %, outside quotes, and not with a spreadsheet's error such as #DIV/0!.
  [[nodiscard]] bool looks_like_comment() const {
    if (trimmed(written_.front()).find_first_of("#%") != 0) return false;
    constexpr std::array errors{"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"};
    return std::ranges::count(errors, cell(0)) == 0;
  }
  /// As "#1 tent,4,40" may be.
  [[nodiscard]] bool may_be_marked_name() const {
    return !has_blanks() && filled() > 1 && cell(0).find_first_not_of("#% ") == 1;
  }
  [[nodiscard]] std::size_t numbers() const { return std::ranges::count_if(cells_, is_amount); }
  [[nodiscard]] bool starts_with_quote() const { return trimmed(written_.front()).starts_with('"'); }

  /// A cell as its writer meant it: a doubled quote is one, and text after the closing quote is kept.
  [[nodiscard]] std::string text(std::size_t column) const { return std::string(trimmed(exact_text(column))); }
  /// With the blanks that it has inside its quotes.
  [[nodiscard]] std::string exact_text(std::size_t column) const {
    const std::string_view written = column < written_.size() ? trimmed(written_[column]) : "";
    if (!written.starts_with('"')) return std::string(written);
    std::string meant;
    for (std::size_t i = 1; i < written.size(); ++i) {
      if (written.substr(i).starts_with("\"\"")) {
        meant += written[++i];
      } else if (written[i] != '"') {
        meant += written[i];
      }
    }
    return meant;
  }

  [[nodiscard]] char separator() const { return separator_; }
  [[nodiscard]] bool has_blanks() const { return separator_ == blanks; }
  /// Where the row starts, counted from 1.
  [[nodiscard]] std::size_t line() const { return line_; }
  /// The row has a quote that is never closed, or text after a closing one.
  [[nodiscard]] bool misquoted() const { return misquoted_; }

 private:
  /// A fence, or the line below a table's headings.
  [[nodiscard]] bool is_markdown() const {
    return written_[0].starts_with("```") ||
           (separator_ == '|' && cell(1).size() > 2 && cell(1).find_first_not_of(":-") == std::string_view::npos);
  }

  [[nodiscard]] bool is_blank(char letter) const { return letter == ' ' || (letter == '\t' && separator_ == blanks); }

  void skip_blanks() {
    while (!rest_.empty() && is_blank(rest_.front())) rest_.remove_prefix(1);
  }

  std::string_view take_to_cell_end() {
    const auto ends = [&](char letter) {
      return letter == '\n' || letter == '\r' || (separator_ == blanks ? is_blank(letter) : letter == separator_);
    };
    const std::string_view taken(rest_.begin(), std::ranges::find_if(rest_, ends));
    rest_.remove_prefix(taken.size());
    return trimmed(taken);
  }

  /// False at the row's end.
  bool take_separator() {
    if (separator_ != blanks) return take(1) == std::string_view(&separator_, 1);
    skip_blanks();
    if (!rest_.empty() && !rest_.starts_with('\n') && !rest_.starts_with('\r')) return true;
    take(1);
    return false;
  }

  std::string_view take_cell() {
    skip_blanks();
    if (!rest_.starts_with('"')) return take_to_cell_end();
    take(1);
    std::size_t close = rest_.find('"');
    while (close != std::string_view::npos && rest_.substr(close).starts_with("\"\""))
      close = rest_.find('"', close + 2);
    const std::string_view cell = take(close);
    if (take(1).empty() || !take_to_cell_end().empty()) misquoted_ = true;
    return trimmed(cell);
  }

  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    for (std::size_t i = 0; i < taken.size(); ++i) {
      if (rest_[i] == '\n' || (rest_[i] == '\r' && !rest_.substr(i + 1).starts_with('\n'))) ++next_line_;
    }
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view rest_;
  char separator_;
  std::vector<std::string_view> cells_;
  std::vector<std::string_view> written_;  ///< the cells with their quotes
  std::size_t line_ = 1;
  std::size_t next_line_ = 1;
  bool misquoted_ = false;
};

}  // namespace metaopt::detail
