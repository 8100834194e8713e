#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <metaopt/table_reader.hpp>

namespace shared {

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
