#pragma once

#include <bit>
#include <cmath>
#include <metaopt/plugin.hpp>
#include <span>

#include "population.hpp"

namespace ga {

/// What selection sees: a finite number that is greater for a better score. It is the distance from the problem's worst
/// possible objective, or else the negated cost. Violations and infinities have no such scale, so then it is the rank.
inline void measure_fitness(const abi::Problem& problem, Population& population, std::span<double> fitness) {
  const double greatest = problem.traits().greatest_cost;
  const double origin = std::isfinite(greatest) ? greatest : 0;
  const Score* scores = population.scores();
  std::uint64_t off_scale = 0;
  for (std::size_t i = 0; i < fitness.size(); ++i) {
    fitness[i] = origin - scores[i].cost;
    off_scale |=
        std::bit_cast<std::uint64_t>(scores[i].violation + std::abs(0 * fitness[i]));  // 0 times infinity is NaN
  }
  if (off_scale == 0) return;
  const std::span<const std::uint32_t> worst_first = population.worst(fitness.size());
  for (std::size_t rank = 0; rank < fitness.size(); ++rank) {
    const bool tied = rank > 0 && scores[worst_first[rank]] == scores[worst_first[rank - 1]];
    fitness[worst_first[rank]] = tied ? fitness[worst_first[rank - 1]] : static_cast<double>(rank + 1);
  }
}

}  // namespace ga
