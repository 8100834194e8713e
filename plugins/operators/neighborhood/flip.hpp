#pragma once

#include <metaopt/plugin.hpp>

namespace metaopt::neighborhood {

struct Flip {
  static constexpr auto name = "flip";
  static constexpr auto summary = "Flips one bit";
  static constexpr bool is_default = true;
  static constexpr auto kind = moves::assign;
  using Encoding = Bits;
  using Genes = std::span<const Encoding::Gene>;

  Move propose(Genes genes, Rng& rng) const { return move(genes, rng.below(genes.size()), 0); }
  std::size_t degree(std::size_t /*position*/) const { return 1; }
  Move move(Genes genes, std::size_t position, std::size_t /*index*/) const {
    return Move::assign(position, 1 - genes[position]);
  }
};

}  // namespace metaopt::neighborhood
