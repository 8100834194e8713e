#pragma once

#include <metaopt/plugin.hpp>

namespace de {

using metaopt::Donors;
using metaopt::Rng;

/// From Zhang and Sanderson's JADE (2009).
struct CurrentToPbest {
  static constexpr auto name = "current-to-pbest";
  static constexpr auto summary = "From the target towards one of the best, and along the difference of two others";
  static constexpr bool is_default = true;

  void make_mutant(const Donors& donors, std::span<double> mutant, Rng& rng) const {
    const auto own = donors[donors.target];
    const auto leader = donors[donors.leaders[rng.below(donors.leaders.size())]];
    const auto [one, other] = rng.two_below(donors.size());
    const auto plus = donors[one];
    const auto minus = rng.chance(0.5) ? donors.replaced(other) : donors[other];
    for (std::size_t i = 0; i < mutant.size(); ++i)
      mutant[i] = own[i] + donors.weight * (leader[i] - own[i] + plus[i] - minus[i]);
  }
};

/// Storn and Price (1997).
struct Rand1 {
  static constexpr auto name = "rand-1";
  static constexpr auto summary = "From a random individual along the difference of two others";

  void make_mutant(const Donors& donors, std::span<double> mutant, Rng& rng) const {
    const auto [base, plus, minus] = donors.others<3>(rng);
    for (std::size_t i = 0; i < mutant.size(); ++i)
      mutant[i] = donors[base][i] + donors.weight * (donors[plus][i] - donors[minus][i]);
  }
};

struct Best1 {
  static constexpr auto name = "best-1";
  static constexpr auto summary = "From the best individual along the difference of two others";

  void make_mutant(const Donors& donors, std::span<double> mutant, Rng& rng) const {
    const auto best = donors[donors.leaders.front()];
    const auto [plus, minus] = donors.others<2>(rng);
    for (std::size_t i = 0; i < mutant.size(); ++i)
      mutant[i] = best[i] + donors.weight * (donors[plus][i] - donors[minus][i]);
  }
};

}  // namespace de
