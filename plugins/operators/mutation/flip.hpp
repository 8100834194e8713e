#pragma once

#include <metaopt/plugin.hpp>

#include "per_gene.hpp"

namespace metaopt::mutation {

/// Holland (1975).
struct Flip : PerGene {
  static constexpr auto name = "flip";
  static constexpr auto summary = "Flips bits";
  static constexpr bool is_default = true;
  using Encoding = Bits;

  void mutate(std::span<Encoding::Gene> genes, Rng& rng, const Context<Encoding>& context) const {
    change(genes, context.encoding(), rng, [](int gene, int /*lower*/, int /*upper*/) { return 1 - gene; });
  }
};

}  // namespace metaopt::mutation
