#pragma once

#include <algorithm>
#include <cmath>

#include <metaopt/plugin.hpp>

#include "per_gene.hpp"

namespace metaopt::mutation {

/// Deb and Goyal (1996), in the bounded form of NSGA-II.
struct Polynomial : PerGene {
  static constexpr auto name = "polynomial";
  static constexpr auto summary = "Moves genes by mostly small steps, whose distribution ends at the bounds";
  static constexpr bool is_default = true;
  using Encoding = Reals;

  double eta = 20;

  void declare(Parameters& parameters) {
    parameters.number("eta", eta, {0, 1e6}, "The distribution index: the larger, the smaller the steps");
    PerGene::declare(parameters);
  }

  void mutate(std::span<Encoding::Gene> genes, Rng& rng, const Context<Encoding>& context) const {
    change(genes, context.encoding(), rng, [&](double gene, double lower, double upper) {
      const double draw = rng.uniform();
      const bool blocked = gene == (draw < 0.5 ? lower : upper);
      return moved(gene, lower, upper, blocked ? 1 - draw : draw);
    });
  }

  /// A draw of 0 gives the lower bound, 0.5 the gene and 1 the upper bound.
  [[nodiscard]] double moved(double gene, double lower, double upper, double draw) const {
    const bool down = draw < 0.5;
    const double room = (down ? gene - lower : upper - gene) / (upper - lower);
    const double nearness = 2 * (down ? draw : 1 - draw);
    const double mass = nearness + (1 - nearness) * std::pow(1 - room, eta + 1);
    const double step = (1 - std::pow(mass, 1 / (eta + 1))) * (upper - lower);
    return std::clamp(down ? gene - step : gene + step, lower, upper);
  }
};

}  // namespace metaopt::mutation
