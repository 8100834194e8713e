#include "doubts.hpp"

#include <numbers>

#include <metaopt/services.hpp>

namespace tsp {
namespace {

void warn_of_latitudes(const Instance& instance, const std::string& source) {
  const auto beyond = std::ranges::find_if(
      instance.points, [](const Point& angles) { return std::abs(angles[0]) > std::numbers::pi / 2; });
  if (beyond == instance.points.end()) return;
  metaopt::warn(source + ": city " + std::to_string(beyond - instance.points.begin() + 1) +
                " has a latitude beyond 90 degrees; GEO takes the latitude first and then the longitude, as DDD.MM");
}

/// Cities that coincide lose nothing by rounding, so each city's nearest one elsewhere counts.
void warn_of_rounding(const Map& map, const std::string& source) {
  const Instance& instance = map.instance();
  const bool rounds_up = instance.metric == Metric::ceiling || instance.metric == Metric::pseudo_euclidean;
  std::size_t blurred = 0;
  for (City city = 0; city < map.size(); ++city) {
    const std::span<const City> near(map.near(city), map.near_count());
    const Point& here = instance.points[city];
    const auto other = std::ranges::find_if(near, [&](City to) { return instance.points[to] != here; });
    if (other == near.end()) continue;
    const Point& there = instance.points[*other];
    const bool lost =
        rounds_up ? std::hypot(here[0] - there[0], here[1] - there[1]) < 0.5 : map.distance(city, *other) == 0;
    blurred += lost ? 1 : 0;
  }
  if (2 * blurred <= map.size()) return;
  metaopt::warn(source + ": for " + std::to_string(blurred) + " of " + std::to_string(map.size()) +
                " cities the distance to the nearest rounds to " + (rounds_up ? "1" : "0") +
                ", as TSPLIB's distances are whole numbers; scale the coordinates up");
}

}  // namespace

void warn_of_doubts(const Map& map, const std::string& source) {
  if (map.instance().metric == Metric::geographic) {
    warn_of_latitudes(map.instance(), source);
  } else if (map.instance().metric != Metric::matrix) {
    warn_of_rounding(map, source);
  }
}

}  // namespace tsp
