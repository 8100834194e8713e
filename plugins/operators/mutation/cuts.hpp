#pragma once

#include <algorithm>
#include <array>

#include <metaopt/plugin.hpp>

namespace metaopt::mutation {

/// `Count` different numbers below `bound`, ascending, every set with the same chance (Floyd's sampling).
template <std::size_t Count>
std::array<std::size_t, Count> draw_cuts(std::size_t bound, Rng& rng) {
  std::array<std::size_t, Count> cuts{};
  for (std::size_t i = 0; i < Count; ++i) {
    const std::size_t top = bound - Count + i;
    const std::size_t cut = rng.below(top + 1);
    cuts[i] = std::count(cuts.begin(), cuts.begin() + i, cut) > 0 ? top : cut;
    for (std::size_t j = i; j > 0 && cuts[j] < cuts[j - 1]; --j) std::swap(cuts[j], cuts[j - 1]);
  }
  return cuts;
}

/// Two or more consecutive genes; the one gene if there are no two.
inline std::span<Permutation::Gene> draw_segment(std::span<Permutation::Gene> genes, Rng& rng) {
  const auto [one, other] = rng.two_below(genes.size());
  return {genes.begin() + std::min(one, other), genes.begin() + std::max(one, other) + 1};
}

/// Exchanges two adjacent blocks, neither of them empty.
inline void exchange_blocks(std::span<Permutation::Gene> genes, Rng& rng) {
  if (genes.size() < 2) return;
  const auto [begin, middle, end] = draw_cuts<3>(genes.size() + 1, rng);
  apply_move(genes, Move::shift(begin, middle, end));
}

}  // namespace metaopt::mutation
