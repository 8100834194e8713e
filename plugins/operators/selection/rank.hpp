#pragma once

#include <metaopt/plugin.hpp>

namespace metaopt::selection {

/// Baker's linear ranking (1985). Taking the fitter of two different individuals with chance pressure / 2 has exactly
/// its distribution, needs no sorting, and gives equal individuals equal chances.
struct Rank {
  static constexpr auto name = "rank";
  static constexpr auto summary = "Picks each parent with a chance that grows linearly with its rank";

  double pressure = 1.8;

  void declare(Parameters& parameters) {
    parameters.number("pressure", pressure, {1, 2}, "How many times the average chance the fittest has");
  }

  void select(std::span<const double> fitness, std::span<std::uint32_t> pool, Rng& rng) const {
    for (std::uint32_t& place : pool) {
      const auto [one, other] = rng.two_below(fitness.size());
      const bool fitter_wins = rng.chance(pressure / 2);
      place = static_cast<std::uint32_t>((fitness[one] > fitness[other]) == fitter_wins ? one : other);
    }
  }
};

}  // namespace metaopt::selection
