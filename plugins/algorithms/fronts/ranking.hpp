#pragma once

#include <algorithm>
#include <metaopt/fronts/sorting.hpp>
#include <metaopt/population.hpp>
#include <tuple>
#include <vector>

namespace pareto {

using metaopt::fronts::Indices;
using metaopt::fronts::Points;

/// Individuals in the order in which they survive: the layers of non-dominated sorting, and then the rest.
struct Ranking {
  /// The children's numbers follow the parents'. `children` may be empty.
  Ranking(const metaopt::Population& parents, const metaopt::Population& children) : points(parents.costs(0).size()) {
    std::vector<std::tuple<double, std::ptrdiff_t, std::uint32_t>> unusable;
    for (std::uint32_t number = 0; number < parents.size() + children.size(); ++number) {
      const metaopt::Population& group = number < parents.size() ? parents : children;
      const std::size_t individual = number < parents.size() ? number : number - parents.size();
      const double violation = group.score(individual).violation;
      const std::ptrdiff_t infinite = std::ranges::count(group.costs(individual), metaopt::infinity);
      if (violation > 0 || infinite > 0) {
        unusable.emplace_back(violation, infinite,
                              ~number);  // of equals the younger first, so that a plateau is crossed
      } else {
        points.add(group.costs(individual));
        individuals.push_back(number);
      }
    }
    layers = metaopt::fronts::layers_of(points);
    for (Indices& layer : layers) set_copies_aside(layer);
    std::ranges::sort(unusable);
    for (const auto& [violation, infinite, complement] : unusable) rest.push_back(~complement);
  }

  Points points;                ///< of the feasible individuals
  Indices individuals;          ///< whose points those are
  std::vector<Indices> layers;  ///< of distinct points
  /// Those that repeat a point, since they would crowd out the others, and then the infeasible, the nearest first.
  Indices rest;

 private:
  /// Of equal points, the youngest stays.
  void set_copies_aside(Indices& layer) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < layer.size(); ++i) {
      if (i + 1 < layer.size() && std::ranges::equal(points[layer[i]], points[layer[i + 1]])) {
        rest.push_back(individuals[layer[i]]);
      } else {
        layer[kept++] = layer[i];
      }
    }
    layer.resize(kept);
  }
};

}  // namespace pareto
