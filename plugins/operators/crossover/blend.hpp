#pragma once

#include <algorithm>

#include <metaopt/plugin.hpp>

namespace metaopt::crossover {

/// Eshelman and Schaffer's BLX-alpha (1993).
struct Blend {
  static constexpr auto name = "blend";
  static constexpr auto summary = "Draws each gene from the interval between the parents', widened at both ends";
  using Encoding = Reals;

  double alpha = 0.5;

  void declare(Parameters& parameters) {
    parameters.number("alpha", alpha, {0, 100}, "The widening at each end, as a part of the interval");
  }

  void cross(std::span<const double> first, std::span<const double> second, std::span<double> child, Rng& rng,
             const Context<Encoding>& context) const {
    for (std::size_t i = 0; i < first.size(); ++i) {
      const auto [low, high] = std::minmax(first[i], second[i]);
      const double from = std::max(low - alpha * (high - low), context.encoding().lower(i));
      const double to = std::min(high + alpha * (high - low), context.encoding().upper(i));
      child[i] = std::min(rng.uniform(from, to), to);
    }
  }
};

}  // namespace metaopt::crossover
