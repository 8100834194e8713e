#pragma once

#include <metaopt/plugin.hpp>

namespace metaopt::crossover {

/// Michalewicz's whole arithmetical crossover (1992).
struct Arithmetic {
  static constexpr auto name = "arithmetic";
  static constexpr auto summary = "Makes two weighted means of the parents, with one random weight for all genes";
  using Encoding = Reals;

  void cross(std::span<const double> first, std::span<const double> second, std::span<double> first_child,
             std::span<double> second_child, Rng& rng) const {
    const double weight = rng.uniform() / 2;  // so that each child is nearer to its own parent
    for (std::size_t i = 0; i < first.size(); ++i) {
      const double step = weight * (second[i] - first[i]);
      first_child[i] = first[i] + step;
      second_child[i] = second[i] - step;
    }
  }
};

}  // namespace metaopt::crossover
