#pragma once

#include <metaopt/plugin.hpp>

#include "shared.hpp"

namespace metaopt::crossover {

/// Davis (1991).
struct UniformOrderBased {
  static constexpr auto name = "uniform-order-based";
  static constexpr auto summary = "As position-based, but the second child keeps the positions that the first does not";
  using Encoding = Permutation;

  void cross(Parent first, Parent second, Child first_child, Child second_child, Rng& rng,
             const Context<Encoding>& context) const {
    const Mask mask = toss_coins(context.scratch<std::uint8_t>(first.size()), rng);
    keep_positions(first, second, mask, 1, first_child, context);
    keep_positions(second, first, mask, 0, second_child, context);
  }
};

}  // namespace metaopt::crossover
