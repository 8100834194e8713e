#pragma once

#include "columns.hpp"

namespace shared {

/// Whether a matrix's entry is one of the usual words for a missing road.
inline bool marks_no_road(std::string_view entry) {
  if (!entry.empty() && entry.front() >= '0' && entry.front() <= '9') return false;
  constexpr std::array marks{"", "-", "--", "–", "—", "inf", "infinity", "∞", "x", "na", "n/a", "nan", "none", "null"};
  return std::ranges::count(marks, metaopt::lower_case(entry.substr(entry.starts_with('+') ? 1 : 0))) > 0;
}

inline bool is_entry(std::string_view cell) { return metaopt::detail::is_amount(cell) || marks_no_road(cell); }

/// Where the entries stand in a table.
struct MatrixShape {
  CsvReader rows;  ///< just before the first row of entries
  std::size_t size = 0;
  bool has_row_labels = false;
  std::vector<std::string> column_labels = {};
};

/// A matrix is square, has three rows or more, and has nothing to say on its diagonal. Nothing if the text is none.
std::optional<MatrixShape> find_matrix(std::string_view text, const std::string& source, Header header);
/// Moves to the next row that is no comment; false at the end.
bool next_matrix_row(CsvReader& rows);

/// A square table of numbers, with its columns in the order of its rows.
struct Matrix {
  double& at(std::size_t row, std::size_t column) { return entries[row * size + column]; }

  std::size_t size = 0;
  std::vector<double> entries;     ///< row by row; infinite where a cell marks that there is none
  std::vector<std::string> names;  ///< none without labels
};

/// Nothing if the text is none. A cell that has just an x becomes `cross`.
std::optional<Matrix> read_matrix(std::string_view text, const std::string& source,
                                  const metaopt::TableOptions& options, double cross);

}  // namespace shared
