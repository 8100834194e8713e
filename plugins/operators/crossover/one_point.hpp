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
    exchange(first, second, first_child, second_child, {draw_cut(first.size(), rng), first.size()});
  }

  void show_cuts(std::size_t length, Rng& rng, metaopt::abi::Cuts& cuts) const { cuts.add(draw_cut(length, rng)); }

  static std::size_t draw_cut(std::size_t length, Rng& rng) { return 1 + rng.below(length - 1); }
};

}  // namespace metaopt::crossover
