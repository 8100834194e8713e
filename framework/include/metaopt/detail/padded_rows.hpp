#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include <metaopt/detail/standard.hpp>

// For genomes that use only the first part of their row, and have zeros in the rest.

namespace metaopt::detail {

/// Puts `added` in place of the genes from `begin` to `end`, of the `used` ones. The result must fit.
template <class Gene>
void splice(std::span<Gene> row, std::size_t used, std::size_t begin, std::size_t end, std::span<const Gene> added) {
  Gene* const first = row.data();
  if (!std::less()(added.data(), first) && std::less()(added.data(), first + used)) {  // it is a part of the row
    const std::vector<Gene> copy(added.begin(), added.end());
    return splice<Gene>(row, used, begin, end, copy);
  }
  const std::size_t new_end = begin + added.size();
  if (new_end < end) {
    std::fill(std::copy(first + end, first + used, first + new_end), first + used, Gene());
  } else if (new_end > end) {
    std::copy_backward(first + end, first + used, first + used + (new_end - end));
  }
  std::ranges::copy(added, first + begin);
}

/// The share of places in the longer list at which the two differ.
template <class Gene>
double share_unequal(std::span<const Gene> one, std::span<const Gene> other) {
  const auto [shorter, longer] = std::minmax({one.size(), other.size()});
  std::size_t unequal = longer - shorter;
  for (std::size_t i = 0; i < shorter; ++i) unequal += one[i] == other[i] ? 0 : 1;
  return longer > 0 ? static_cast<double>(unequal) / static_cast<double>(longer) : 0;
}

}  // namespace metaopt::detail
