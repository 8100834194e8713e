#pragma once

#include <algorithm>
#include <bit>

#include <metaopt/plugin.hpp>

namespace metaopt::selection {

/// Goldberg and Deb (1991). Contestants are drawn with replacement, and the earliest wins a tie.
struct Tournament {
  static constexpr auto name = "tournament";
  static constexpr auto summary = "Picks the fittest of a few random individuals";
  static constexpr bool is_default = true;

  std::uint32_t size = 3;

  void declare(Parameters& parameters) { parameters.number("size", size, {1, 10'000}, "Contestants in a tournament"); }

  void select(std::span<const double> fitness, std::span<std::uint32_t> pool, Rng& rng) const {
    // One draw serves several contestants, as long as 16 bits stay unused to keep the bias negligible.
    const bool one_draw = size * std::bit_width(fitness.size()) <= 48;
    if (one_draw && size == 2) return hold<true>(2, fitness, pool, rng);  // a constant size is unrolled
    if (one_draw && size == 3) return hold<true>(3, fitness, pool, rng);
    hold<false>(size, fitness, pool, rng);
  }

 private:
  template <bool OneDraw>
  [[gnu::always_inline]] static void hold(std::uint32_t contestants, std::span<const double> fitness,
                                          std::span<std::uint32_t> pool, Rng& rng) {
    for (std::uint32_t& place : pool) {
      std::uint64_t fraction = 0;
      std::uint32_t winner = 0;
      double top = -infinity;
      for (std::uint32_t round = 0; round < contestants; ++round) {
        if (!OneDraw || round == 0) fraction = rng.bits();
        const auto rival = static_cast<std::uint32_t>(__uint128_t{fraction} * fitness.size() >> 64);
        fraction *= fitness.size();
        winner +=
            (rival - winner) * static_cast<std::uint32_t>(fitness[rival] > top);  // a branch would be mispredicted
        top = std::max(top, fitness[rival]);
      }
      place = winner;
    }
  }
};

}  // namespace metaopt::selection
