#pragma once

#include <algorithm>
#include <optional>

#include <metaopt/plugin.hpp>

#include "cuts.hpp"

namespace metaopt::mutation {

/// No block changes direction. With three blocks it is the move of Martin, Otto and Felten (1991), which replaces four
/// edges of a tour. With two it is the form common in textbooks, which replaces three, so one Or-opt move can undo it.
struct DoubleBridge {
  static constexpr auto name = "double-bridge";
  static constexpr auto summary = "Puts adjacent blocks in the opposite order: A B C D E becomes A D C B E";
  using Encoding = Permutation;

  std::optional<std::size_t> span;
  int blocks = 3;

  void declare(Parameters& parameters) {
    parameters.number("span", span, {2, infinity},
                      "The blocks lie within this many consecutive positions; by default anywhere");
    parameters.number("blocks", blocks, {2, 3}, "With 2, A B C D becomes A C B D");
  }

  void mutate(std::span<Encoding::Gene> genes, Rng& rng) const {
    if (span && *span < genes.size()) {
      genes = genes.subspan(rng.below(genes.size() - *span + 1), *span);
    } else if (genes.size() >= 3) {
      genes = genes.subspan(1);  // blocks that cover a whole closed tour would replace fewer edges, or none
    }
    if (blocks == 2 || genes.size() < 3) return exchange_blocks(genes, rng);
    const auto [begin, second, third, end] = draw_cuts<4>(genes.size() + 1, rng);
    apply_move(genes, Move::shift(begin, second, third));
    apply_move(genes, Move::shift(begin, third, end));
  }
};

}  // namespace metaopt::mutation
