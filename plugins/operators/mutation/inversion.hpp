#pragma once

#include <algorithm>

#include <metaopt/plugin.hpp>

#include "cuts.hpp"

namespace metaopt::mutation {

/// Holland (1975).
struct Inversion {
  static constexpr auto name = "inversion";
  static constexpr auto summary = "Reverses a segment";
  using Encoding = Permutation;

  void mutate(std::span<Encoding::Gene> genes, Rng& rng) const { std::ranges::reverse(draw_segment(genes, rng)); }
};

}  // namespace metaopt::mutation
