#pragma once

#include <metaopt/plugin.hpp>

#include "shared.hpp"

namespace metaopt::crossover {

/// Syswerda (1991). Both children keep the same positions.
struct PositionBased {
  static constexpr auto name = "position-based";
  static constexpr auto summary = "Keeps the genes at random positions, and has the rest in the other parent's order";
  using Encoding = Permutation;

  void cross(Parent first, Parent second, Child first_child, Child second_child, Rng& rng,
             const Context<Encoding>& context) const {
    const Mask kept = toss_coins(context.scratch<std::uint8_t>(first.size()), rng);
    keep_positions(first, second, kept, 1, first_child, context);
    keep_positions(second, first, kept, 1, second_child, context);
  }
};

}  // namespace metaopt::crossover
