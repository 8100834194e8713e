#pragma once

#include <metaopt/plugin.hpp>

#include "wheel.hpp"

namespace metaopt::selection {

/// Baker (1987). Everyone gets their expected number of places, rounded up or down.
struct StochasticUniversal {
  static constexpr auto name = "stochastic-universal";
  static constexpr auto summary = "Spins the roulette wheel once, with evenly spaced pointers";

  void select(std::span<const double> fitness, std::span<std::uint32_t> pool, Rng& rng,
              const Context<>& context) const {
    const Wheel wheel = proportional_wheel(fitness, context);
    const double offset = rng.uniform();
    for (std::size_t i = 0; i < pool.size(); ++i) {
      pool[i] = wheel.at((static_cast<double>(i) + offset) / static_cast<double>(pool.size()));
    }
    rng.shuffle(pool);  // or else copies of one individual would mate with each other
  }
};

}  // namespace metaopt::selection
