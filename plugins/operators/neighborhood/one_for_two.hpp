#pragma once

#include <metaopt/plugin.hpp>

namespace metaopt::neighborhood {

/// Changes the number of ones under a tight constraint, where a swap cannot and a single flip does not pay. A move
/// flips the bits at three different positions, `first`, `second` and `third`; or none, if the positions are the same.
struct OneForTwo {
  static constexpr auto name = "one-for-two";
  static constexpr auto summary = "Clears one bit and sets two, or sets one and clears two";
  static constexpr auto kind = move_kind("one-for-two");
  using Encoding = Bits;
  using Genes = std::span<const Encoding::Gene>;

  Move propose(Genes genes, Rng& rng) const {
    constexpr int most_draws = 128;
    const Encoding::Gene single = rng.chance(0.5) ? 1 : 0;
    std::uint32_t one = 0;
    std::uint32_t two[2] = {};
    bool has_one = false;
    std::size_t partners = 0;
    for (int draw = 0; draw < most_draws; ++draw) {
      const auto position = static_cast<std::uint32_t>(rng.below(genes.size()));
      if (genes[position] == single) {
        one = position;
        has_one = true;
      } else if (partners == 0 || (partners == 1 && position != two[0])) {
        two[partners++] = position;
      }
      if (has_one && partners == 2) return {kind, one, two[0], two[1]};
    }
    return {kind};
  }

  void apply(std::span<Encoding::Gene> genes, const Move& move) const {
    if (move.first == move.second) return;
    for (const std::uint32_t position : {move.first, move.second, move.third}) genes[position] ^= 1;
  }

  /// In the terms of flips and swaps, so that one tabu list serves them all.
  Touched touches(Genes genes, const Move& move) const {
    return touched_by(genes, Move::swap(move.first, move.second));
  }
};

}  // namespace metaopt::neighborhood
