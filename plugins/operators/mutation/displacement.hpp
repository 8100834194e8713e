#pragma once

#include <metaopt/plugin.hpp>

#include "cuts.hpp"

namespace metaopt::mutation {

/// Michalewicz (1992). Moving a segment past its neighbour exchanges the two.
struct Displacement {
  static constexpr auto name = "displacement";
  static constexpr auto summary = "Moves a segment to another position";
  using Encoding = Permutation;

  void mutate(std::span<Encoding::Gene> genes, Rng& rng) const { exchange_blocks(genes, rng); }
};

}  // namespace metaopt::mutation
