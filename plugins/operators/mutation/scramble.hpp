#pragma once

#include <utility>

#include <metaopt/plugin.hpp>

#include "cuts.hpp"

namespace metaopt::mutation {

/// Davis (1991).
struct Scramble {
  static constexpr auto name = "scramble";
  static constexpr auto summary = "Shuffles a segment";
  using Encoding = Permutation;

  void mutate(std::span<Encoding::Gene> genes, Rng& rng) const {
    const auto segment = draw_segment(genes, rng);
    if (segment.size() < 2) return;
    // The first gene always leaves, so that even a short segment changes.
    std::swap(segment[0], segment[1 + rng.below(segment.size() - 1)]);
    rng.shuffle(segment.subspan(1));
  }
};

}  // namespace metaopt::mutation
