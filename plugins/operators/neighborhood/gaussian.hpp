#pragma once

#include <algorithm>
#include <cmath>

#include <metaopt/plugin.hpp>

namespace metaopt::neighborhood {

/// A neighbourhood cannot know how near the optimum is, so every step draws its own scale. Long steps cross to other
/// valleys and short ones converge.
struct Gaussian {
  static constexpr auto name = "gaussian";
  static constexpr auto summary = "Moves one gene by a normally distributed step, at one of many scales";
  static constexpr bool is_default = true;
  static constexpr auto kind = moves::assign;
  using Encoding = Reals;

  double sigma = 0.25;
  int scales = 32;

  void declare(Parameters& parameters) {
    parameters.number("sigma", sigma, {0, 1e6}, "The largest standard deviation, as a part of the gene's range");
    parameters.number("scales", scales, {1, 64}, "How many standard deviations are used, each half the one before");
  }

  Move propose(std::span<const double> genes, Rng& rng, const Context<Encoding>& context) const {
    const std::size_t position = rng.below(genes.size());
    const double lower = context.encoding().lower(position);
    const double upper = context.encoding().upper(position);
    const double draw = rng.uniform();
    const auto halvings =
        static_cast<int>(draw * draw * scales);  // long steps succeed less often, so they get more tries
    const double step = rng.normal() * std::ldexp(sigma, -halvings) * (upper - lower);
    return Move::assign(position, std::clamp(genes[position] + step, lower, upper));
  }
};

}  // namespace metaopt::neighborhood
