#pragma once

#include <metaopt/plugin.hpp>

#include "tournament_kernel.hpp"

namespace metaopt::selection {

/// Goldberg and Deb (1991). Contestants are drawn with replacement, and the earliest wins a tie.
struct Tournament {
  static constexpr auto name = "tournament";
  static constexpr auto summary = "Picks the fittest of a few random individuals";
  static constexpr bool is_default = true;

  std::uint32_t size = 3;

  void declare(Parameters& parameters) { parameters.number("size", size, {1, 10'000}, "Contestants in a tournament"); }

  /// The plain form: one tournament for each place in the pool.
  void plain_select(std::span<const double> fitness, std::span<std::uint32_t> pool, Rng& rng) const {
    for (std::uint32_t& place : pool) {
      std::size_t winner = rng.below(fitness.size());
      for (std::uint32_t round = 1; round < size; ++round) {
        const std::size_t rival = rng.below(fitness.size());
        if (fitness[rival] > fitness[winner]) winner = rival;
      }
      place = static_cast<std::uint32_t>(winner);
    }
  }

  /// Holds the plain tournaments, only faster.
  void select(std::span<const double> fitness, std::span<std::uint32_t> pool, Rng& rng) const {
    TournamentKernel{size}.select(fitness, pool, rng);
  }

  void show_contests(std::span<const double> fitness, std::size_t pool_size, Rng& rng,
                     metaopt::abi::Contests& contests) const {
    TournamentKernel{size}.show_contests(fitness, pool_size, rng, contests);
  }
};

}  // namespace metaopt::selection
