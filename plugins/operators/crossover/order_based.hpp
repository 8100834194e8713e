#pragma once

#include <metaopt/plugin.hpp>

#include "shared.hpp"

namespace metaopt::crossover {

/// Syswerda (1991).
struct OrderBased {
  static constexpr auto name = "order-based";
  static constexpr auto summary = "Imposes the order of the genes at random positions of the other parent";
  using Encoding = Permutation;

  void cross(Parent first, Parent second, Child first_child, Child second_child, Rng& rng,
             const Context<Encoding>& context) const {
    const Mask chosen = toss_coins(context.scratch<std::uint8_t>(first.size()), rng);
    cross_at(first, second, first_child, chosen, context);
    cross_at(second, first, second_child, chosen, context);
  }

  static void cross_at(Parent base, Parent donor, Child child, Mask chosen, const Context<Encoding>& context) {
    const auto loose = context.scratch<std::uint8_t>(base.size());
    for (std::size_t i = 0; i < base.size(); ++i) loose[donor[i]] = chosen[i];
    reorder(base, donor, loose, child, context);
  }
};

}  // namespace metaopt::crossover
