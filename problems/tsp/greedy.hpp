#pragma once

#include <span>

#include <metaopt/rng.hpp>

#include "map.hpp"

namespace tsp {

/// The greedy edge heuristic, with a little noise so that starts differ: takes the shortest edges that keep the cities
/// in paths, and then goes from the end of each path to the nearest other one.
void greedy_tour(const Map& map, std::span<City> tour, metaopt::Rng& rng);

}  // namespace tsp
