#pragma once

#include <metaopt/plugin.hpp>

#include "per_gene.hpp"

namespace metaopt::mutation {

/// Davis (1991).
struct Creep : PerGene {
  static constexpr auto name = "creep";
  static constexpr auto summary = "Raises or lowers genes by a small amount";
  using Encoding = Integers;

  std::int32_t step = 1;

  void declare(Parameters& parameters) {
    parameters.number("step", step, {1, infinity}, "The most that a gene changes");
    PerGene::declare(parameters);
  }

  void mutate(std::span<Encoding::Gene> genes, Rng& rng, const Context<Encoding>& context) const {
    change(genes, context.encoding(), rng, [&](std::int64_t gene, std::int64_t lower, std::int64_t upper) {
      const std::int64_t amount = rng.between(-step, step - 1);
      return step_within(gene, amount < 0 ? amount : amount + 1, lower, upper);
    });
  }
};

}  // namespace metaopt::mutation
