#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include <metaopt/plugin.hpp>

#include "sbx_kernel.hpp"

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

  /// The plain form. In each gene that is crossed, one child goes to the lower parent's side and one to the upper's.
  void plain_cross(std::span<const double> first, std::span<const double> second, std::span<double> first_child,
                   std::span<double> second_child, Rng& rng, const Reals& bounds) const {
    std::ranges::copy(first, first_child.begin());
    std::ranges::copy(second, second_child.begin());
    std::vector<std::size_t> crossed;
    for (std::size_t i = 0; i < first.size(); ++i) {
      if (rng.chance(rate) && first[i] != second[i]) crossed.push_back(i);
    }
    for (const std::size_t i : crossed) {
      const auto [low, high] = std::minmax(first[i], second[i]);
      const double middle = (low + high) / 2;
      const double reach = (high - low) / 2;
      const double draw = rng.uniform();
      first_child[i] = middle - reach * spread(draw, (middle - bounds.lower(i)) / reach);
      second_child[i] = middle + reach * spread(draw, (bounds.upper(i) - middle) / reach);
      if (rng.below(2) == 1) std::swap(first_child[i], second_child[i]);
    }
  }

  /// How many times as far from the middle a child is as its parent: mostly about 1, and never over `most`.
  [[nodiscard]] double spread(double draw, double most) const {
    const double mass = draw * (2 - std::pow(most, -(eta + 1)));
    return std::pow(mass <= 1 ? mass : 1 / (2 - mass), 1 / (eta + 1));
  }

  /// Makes the plain children, only faster.
  void cross(std::span<const double> first, std::span<const double> second, std::span<double> first_child,
             std::span<double> second_child, Rng& rng, const Context<Encoding>& context) const {
    SbxKernel{eta, rate}.cross(first, second, first_child, second_child, rng, context);
  }
};

}  // namespace metaopt::crossover
