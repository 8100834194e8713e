#pragma once

#include <algorithm>
#include <numeric>

#include <metaopt/plugin.hpp>

namespace metaopt::selection {

/// Leaves all the pressure to the replacement.
struct Uniform {
  static constexpr auto name = "uniform";
  static constexpr auto summary = "Deals the population out in random order, so that everyone mates once";

  void select(std::span<const double> fitness, std::span<std::uint32_t> pool, Rng& rng,
              const Context<>& context) const {
    const auto deck = context.scratch<std::uint32_t>(fitness.size());
    std::iota(deck.begin(), deck.end(), 0);
    for (std::size_t dealt = 0; dealt < pool.size(); dealt += deck.size()) {
      rng.shuffle(deck);
      std::copy_n(deck.begin(), std::min(deck.size(), pool.size() - dealt), pool.begin() + dealt);
    }
  }
};

}  // namespace metaopt::selection
