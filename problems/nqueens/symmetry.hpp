#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace nqueens {

/// Whether a solution comes first, in dictionary order, among its eight rotations and reflections.
template <class Gene>
bool is_first_of_class(std::span<const Gene> rows) {
  const std::size_t last = rows.size() - 1;
  std::vector<Gene> image(rows.size());
  for (unsigned symmetry = 1; symmetry < 8; ++symmetry) {
    for (std::size_t column = 0; column <= last; ++column) {
      std::size_t across = (symmetry & 1U) != 0 ? last - column : column;
      std::size_t down = (symmetry & 2U) != 0 ? last - rows[column] : rows[column];
      if ((symmetry & 4U) != 0) std::swap(across, down);
      image[across] = static_cast<Gene>(down);
    }
    if (std::ranges::lexicographical_compare(image, rows)) return false;
  }
  return true;
}

}  // namespace nqueens
