#pragma once

#include <metaopt/plugin.hpp>

#include "per_gene.hpp"

namespace metaopt::mutation {

/// Rechenberg (1973), with a fixed step size.
struct Gaussian : PerGene {
  static constexpr auto name = "gaussian";
  static constexpr auto summary = "Adds normally distributed noise to genes";
  using Encoding = Reals;

  double sigma = 0.1;

  void declare(Parameters& parameters) {
    parameters.number("sigma", sigma, {0, 1e6}, "The standard deviation, as a part of the gene's range");
    PerGene::declare(parameters);
  }

  void mutate(std::span<Encoding::Gene> genes, Rng& rng, const Context<Encoding>& context) const {
    change(genes, context.encoding(), rng, [&](double gene, double lower, double upper) {
      return step_within(gene, rng.normal() * sigma * (upper - lower), lower, upper);
    });
  }
};

}  // namespace metaopt::mutation
