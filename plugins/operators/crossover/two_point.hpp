#pragma once

#include <metaopt/plugin.hpp>

#include "shared.hpp"

namespace metaopt::crossover {

/// De Jong (1975). The genome is a ring, so the second cut may fall at its end.
template <class Bounded>
struct TwoPoint {
  static constexpr auto name = "two-point";
  static constexpr auto summary = "Exchanges everything between two random cuts";
  using Encoding = Bounded;
  using Gene = typename Encoding::Gene;

  void cross(std::span<const Gene> first, std::span<const Gene> second, std::span<Gene> first_child,
             std::span<Gene> second_child, Rng& rng) const {
    exchange(first, second, first_child, second_child, draw_cuts(first.size(), rng));
  }

  void show_cuts(std::size_t length, Rng& rng, metaopt::abi::Cuts& cuts) const { draw_cuts(length, rng).show(cuts); }

  static Segment draw_cuts(std::size_t length, Rng& rng) {
    const Segment segment = Segment::draw(length - 1, rng);
    return {segment.begin + 1, segment.end + 1};
  }
};

}  // namespace metaopt::crossover
