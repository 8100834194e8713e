#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include <metaopt/plugin.hpp>

#include "wheel.hpp"

namespace metaopt::selection {

/// De la Maza and Tidor (1993).
struct Boltzmann {
  static constexpr auto name = "boltzmann";
  static constexpr auto summary = "Picks each parent with a chance in proportion to exp(fitness / temperature)";

  std::optional<double> temperature;

  void declare(Parameters& parameters) {
    parameters.number("temperature", temperature, {0, infinity},
                      "In units of fitness; by default the mean distance from the fittest in each generation");
  }

  void select(std::span<const double> fitness, std::span<std::uint32_t> pool, Rng& rng,
              const Context<>& context) const {
    const double most = std::ranges::max(fitness);
    const auto half_gap = [&](double value) { return most / 2 - value / 2; };  // a whole one could overflow
    double mean = 0;
    for (const double value : fitness) mean += half_gap(value) / static_cast<double>(fitness.size());
    const double unit = temperature ? *temperature / 2 : mean;
    const auto weights = context.scratch<double>(fitness.size());
    std::ranges::transform(fitness, weights.begin(),
                           [&](double value) { return half_gap(value) == 0 ? 1 : std::exp(-half_gap(value) / unit); });
    Wheel(weights, context).spin(pool, rng);
  }
};

}  // namespace metaopt::selection
