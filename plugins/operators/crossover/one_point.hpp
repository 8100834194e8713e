#pragma once

#include <metaopt/plugin.hpp>

#include "shared.hpp"

namespace metaopt::crossover {

/// Holland (1975).
template <class Bounded>
struct OnePoint {
  static constexpr auto name = "one-point";
  static constexpr auto summary = "Exchanges everything after a random cut";
  using Encoding = Bounded;
  using Gene = typename Encoding::Gene;

  void cross(std::span<const Gene> first, std::span<const Gene> second, std::span<Gene> first_child,
             std::span<Gene> second_child, Rng& rng) const {
    exchange(first, second, first_child, second_child, {1 + rng.below(first.size() - 1), first.size()});
  }
};

}  // namespace metaopt::crossover
