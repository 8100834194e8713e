#pragma once

#include <algorithm>
#include <optional>

#include <metaopt/plugin.hpp>

#include "cuts.hpp"

namespace metaopt::mutation {

/// Martin, Otto and Felten (1991), in the three-cut form usual in iterated local search. No block changes direction.
struct DoubleBridge {
  static constexpr auto name = "double-bridge";
  static constexpr auto summary = "Cuts the genome into A B C D and joins it as A C B D";
  using Encoding = Permutation;

  std::optional<std::size_t> span;

  void declare(Parameters& parameters) {
    parameters.number("span", span, {2, infinity},
                      "B and C lie within this many consecutive positions; by default anywhere");
  }

  void mutate(std::span<Encoding::Gene> genes, Rng& rng) const {
    if (span && *span < genes.size()) {
      genes = genes.subspan(rng.below(genes.size() - *span + 1), *span);
    } else if (genes.size() >= 3) {
      genes = genes.subspan(1);  // with A and D both empty, a closed tour would only be turned
    }
    exchange_blocks(genes, rng);
  }
};

}  // namespace metaopt::mutation
