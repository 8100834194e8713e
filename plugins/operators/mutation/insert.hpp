#pragma once

#include <algorithm>

#include <metaopt/plugin.hpp>

#include "cuts.hpp"

namespace metaopt::mutation {

/// Fogel (1988).
struct Insert {
  static constexpr auto name = "insert";
  static constexpr auto summary = "Moves one gene to another position";
  using Encoding = Permutation;

  void mutate(std::span<Encoding::Gene> genes, Rng& rng) const {
    const auto segment = draw_segment(genes, rng);
    std::ranges::rotate(segment, rng.chance(0.5) ? segment.begin() + 1 : segment.end() - 1);
  }
};

}  // namespace metaopt::mutation
