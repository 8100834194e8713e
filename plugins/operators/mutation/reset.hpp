#pragma once

#include <algorithm>
#include <type_traits>

#include <metaopt/plugin.hpp>

#include "per_gene.hpp"

namespace metaopt::mutation {

/// Random resetting, or uniform mutation (Michalewicz, 1992).
template <class Bounded>
struct Reset : PerGene {
  static constexpr auto name = "reset";
  static constexpr auto summary = "Gives genes another value, drawn evenly from their range";
  static constexpr bool is_default = std::is_same_v<Bounded, Integers>;
  using Encoding = Bounded;
  using Gene = typename Encoding::Gene;

  void mutate(std::span<Gene> genes, Rng& rng, const Context<Encoding>& context) const {
    change(genes, context.encoding(), rng, [&]([[maybe_unused]] Gene gene, Gene lower, Gene upper) {
      if constexpr (std::is_integral_v<Gene>) {
        const std::int64_t other = rng.between(lower, upper - 1);
        return other < gene ? other : other + 1;
      } else {
        return std::min(rng.uniform(lower, upper), upper);
      }
    });
  }
};

}  // namespace metaopt::mutation
