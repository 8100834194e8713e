#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <metaopt/table_reader.hpp>

namespace shared {

/// Whether a matrix's entry is one of the usual words for a missing road.
inline bool marks_no_road(std::string_view entry) {
  if (!entry.empty() && entry.front() >= '0' && entry.front() <= '9') return false;
  constexpr std::array marks{"", "-", "--", "–", "—", "inf", "infinity", "∞", "x", "na", "n/a", "nan", "none", "null"};
  return std::ranges::count(marks, metaopt::lower_case(entry.substr(entry.starts_with('+') ? 1 : 0))) > 0;
}

/// Programs write the largest float, or the largest 64-bit integer, in place of infinity.
inline bool means_no_road(double weight, std::optional<double> users_mark) {
  return weight >= 9e18 || weight == users_mark;
}

/// Where the distances stand in a table.
struct MatrixShape {
  metaopt::detail::CsvReader rows;  ///< just before the first row of distances
  std::size_t size = 0;
  bool has_row_labels = false;
  std::vector<std::string> column_labels = {};
};

/// A matrix is square, has three cities or more, and has nothing to say on its diagonal. Nothing if the text is none.
std::optional<MatrixShape> find_matrix(std::string_view text, const std::string& source,
                                       metaopt::TableOptions::Header header);

/// Moves to the next row that is no comment; false at the end.
bool next_matrix_row(metaopt::detail::CsvReader& rows);

}  // namespace shared
