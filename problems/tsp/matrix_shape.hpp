#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <metaopt/table_reader.hpp>

namespace tsp {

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

}  // namespace tsp
