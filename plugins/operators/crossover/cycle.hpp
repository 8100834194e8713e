#pragma once

#include <algorithm>

#include <metaopt/plugin.hpp>

#include "shared.hpp"

namespace metaopt::crossover {

/// Oliver, Smith and Holland (1987).
struct Cycle {
  static constexpr auto name = "cycle";
  static constexpr auto summary = "Takes each cycle of positions from either parent, so no gene gets a new position";
  using Encoding = Permutation;

  void cross(Parent first, Parent second, Child first_child, Child second_child, Rng& rng,
             const Context<Encoding>& context) const {
    cross_at(first, second, first_child, second_child, toss_coins(context.scratch<std::uint8_t>(first.size()), rng),
             context);
  }

  /// A cycle is exchanged if the mask is set at its first position.
  static void cross_at(Parent first, Parent second, Child first_child, Child second_child, Mask mask,
                       const Context<Encoding>& context) {
    constexpr std::uint32_t done = UINT32_MAX;
    const auto place_of = context.scratch<std::uint32_t>(first.size());
    for (std::uint32_t i = 0; i < first.size(); ++i) place_of[first[i]] = i;
    for (std::uint32_t start = 0; start < first.size(); ++start) {
      const bool exchanged = mask[start] != 0;
      for (std::uint32_t i = place_of[first[start]]; i != done; i = place_of[second[i]]) {
        first_child[i] = exchanged ? second[i] : first[i];
        second_child[i] = exchanged ? first[i] : second[i];
        place_of[first[i]] = done;
      }
    }
  }
};

}  // namespace metaopt::crossover
