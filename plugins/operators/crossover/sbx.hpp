#pragma once

#include <algorithm>
#include <cmath>

#include <metaopt/plugin.hpp>

namespace metaopt::crossover {

/// Deb and Agrawal (1995), in the bounded form of NSGA-II: the spread's distribution is cut off at the bounds.
struct Sbx {
  static constexpr auto name = "sbx";
  static constexpr auto summary = "Simulated binary: spreads two children around the parents, mostly close to them";
  static constexpr bool is_default = true;
  using Encoding = Reals;

  double eta = 15;
  double rate = 0.5;

  void declare(Parameters& parameters) {
    parameters.number("eta", eta, {0, 1e6}, "The distribution index: the larger, the closer to the parents");
    parameters.number("rate", rate, {0, 1}, "The chance that a gene is crossed");
  }

  void cross(std::span<const double> first, std::span<const double> second, std::span<double> first_child,
             std::span<double> second_child, Rng& rng, const Context<Encoding>& context) const {
    for (std::size_t i = 0; i < first.size(); ++i) {
      first_child[i] = first[i];
      second_child[i] = second[i];
      if (first[i] == second[i] || !rng.chance(rate)) continue;
      const auto [low, high] = std::minmax(first[i], second[i]);
      const double lower = context.encoding().lower(i);
      const double upper = context.encoding().upper(i);
      const double draw = rng.uniform();
      first_child[i] = std::max(lower, low - overshoot(draw, high - low, low - lower));
      second_child[i] = std::min(upper, high + overshoot(draw, high - low, upper - high));
      if (rng.chance(0.5)) std::swap(first_child[i], second_child[i]);
    }
  }

  /// How far a child lies beyond its parent, who is `gap` from the other parent and `room` from the bound.
  [[nodiscard]] double overshoot(double draw, double gap, double room) const {
    const double mass = draw * (2 - std::pow(1 + 2 * (room / gap), -(eta + 1)));
    const double spread = std::pow(mass <= 1 ? mass : 1 / (2 - mass), 1 / (eta + 1));
    return (spread - 1) * (gap / 2);
  }
};

}  // namespace metaopt::crossover
