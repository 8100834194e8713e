#pragma once

#include <metaopt/rng.hpp>

#include "../shared/places.hpp"

namespace tsp {

using Instance = shared::Places;
using shared::City;
using shared::Metric;
using shared::most_cities;
using shared::Point;
using shared::Tour;

/// Cities spread evenly over a square.
inline Instance generate_instance(std::size_t size, std::uint64_t seed) {
  constexpr std::size_t side = 1'000'000;
  Instance instance;
  instance.name = "random" + std::to_string(size);
  instance.size = size;
  instance.points.resize(size);
  metaopt::Rng rng(seed);
  for (Point& point : instance.points) {
    point[0] = static_cast<double>(rng.below(side));
    point[1] = static_cast<double>(rng.below(side));
  }
  return instance;
}

}  // namespace tsp
