#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>

#include <metaopt/plugin.hpp>

namespace metaopt::selection {

/// Mühlenbein and Schlierkamp-Voosen (1993). Of equals at the threshold, the earliest qualify.
struct Truncation {
  static constexpr auto name = "truncation";
  static constexpr auto summary = "Picks parents at random from the fittest part of the population";

  double fraction = 0.5;

  void declare(Parameters& parameters) {
    parameters.number("fraction", fraction, {0, 1}, "The part of the population that may mate; at least one does");
  }

  void select(std::span<const double> fitness, std::span<std::uint32_t> pool, Rng& rng,
              const Context<>& context) const {
    const auto kept = std::max<std::size_t>(1, std::lround(fraction * static_cast<double>(fitness.size())));
    const auto ahead = [&](std::uint32_t one, std::uint32_t other) {
      return fitness[one] == fitness[other] ? one < other : fitness[one] > fitness[other];
    };
    const auto order = context.scratch<std::uint32_t>(fitness.size());
    std::iota(order.begin(), order.end(), 0);
    std::nth_element(order.begin(), order.begin() + (kept - 1), order.end(), ahead);
    // Listed again by index, because the order that nth_element leaves differs between standard libraries.
    const std::uint32_t last = order[kept - 1];
    for (std::uint32_t i = 0, count = 0; count < kept; ++i) {
      if (!ahead(last, i)) order[count++] = i;
    }
    for (std::uint32_t& place : pool) place = order[rng.below(kept)];
  }
};

}  // namespace metaopt::selection
