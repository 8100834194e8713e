#pragma once

#include <type_traits>

#include <metaopt/plugin.hpp>

#include "shared.hpp"

namespace metaopt::crossover {

/// Syswerda (1989).
template <class Bounded>
struct Uniform {
  static constexpr auto name = "uniform";
  static constexpr auto summary = "Tosses a coin for each gene to decide which child gets which parent's";
  static constexpr bool is_default = !std::is_same_v<Bounded, Reals>;
  using Encoding = Bounded;
  using Gene = typename Encoding::Gene;

  void cross(std::span<const Gene> first, std::span<const Gene> second, std::span<Gene> first_child,
             std::span<Gene> second_child, Rng& rng, const Context<Encoding>& context) const {
    const Mask mask = toss_coins(context.template scratch<std::uint8_t>(first.size()), rng);
    for (std::size_t i = 0; i < first.size(); ++i) {
      const Gene pair[2] = {first[i], second[i]};  // indexed, because a branch on a coin is mispredicted
      first_child[i] = pair[mask[i]];
      second_child[i] = pair[1 - mask[i]];
    }
  }
};

}  // namespace metaopt::crossover
