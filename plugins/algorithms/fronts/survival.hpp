#pragma once

#include <vector>

#include "ranking.hpp"

namespace pareto {

/// The next population, the better layers first.
struct Survivors {
  Indices individuals;
  /// For a selection: a whole step for each layer, and within a layer less than that for room around a point.
  std::vector<double> fitness;
};

/// Takes whole layers while they fit. The Rule says who stays of the layer that does not.
template <class Rule>
Survivors survivors_of(const Ranking& ranking, std::size_t size, metaopt::Rng& rng) {
  Survivors survivors;
  Indices taken;
  double level = 0;
  for (const Indices& whole : ranking.layers) {
    const std::size_t room = size - taken.size();
    if (room == 0) break;
    const Indices layer = whole.size() <= room ? whole : Rule::thin(ranking, taken, whole, room, rng);
    const std::vector<double> crowding = Rule::prefers_room
                                             ? metaopt::fronts::crowding_distances(ranking.points.at(layer))
                                             : std::vector<double>(layer.size());
    for (std::size_t i = 0; i < layer.size(); ++i) {
      taken.push_back(layer[i]);
      survivors.individuals.push_back(ranking.individuals[layer[i]]);
      survivors.fitness.push_back(level + 0.9 * (1 - 1 / (1 + crowding[i])));
    }
    --level;
  }
  for (std::size_t i = 0; survivors.individuals.size() < size; ++i) {
    survivors.individuals.push_back(ranking.rest[i]);
    survivors.fitness.push_back(level--);
  }
  for (double& fitness : survivors.fitness) fitness -= level;  // above 0, as a roulette expects
  return survivors;
}

/// The members of a layer at these places, which ascend.
inline Indices members_at(const Indices& layer, Indices places) {
  for (std::uint32_t& place : places) place = layer[place];
  return places;
}

}  // namespace pareto
