#include "files.hpp"

#include <metaopt/services.hpp>

namespace tsp {
namespace {

double unrounded(const Instance& instance, City from, City to) {
  const Point& one = instance.points[from];
  const Point& other = instance.points[to];
  const double x = std::abs(one[0] - other[0]);
  const double y = std::abs(one[1] - other[1]);
  const double z = std::abs(one[2] - other[2]);
  if (instance.metric == Metric::geographic) {
    const double haversine =
        std::pow(std::sin(x / 2), 2) + std::cos(one[0]) * std::cos(other[0]) * std::pow(std::sin(y / 2), 2);
    return 2 * 6378.388 * std::asin(std::sqrt(std::clamp(haversine, 0.0, 1.0)));
  }
  if (instance.metric == Metric::manhattan) return x + y + z;
  if (instance.metric == Metric::maximum) return std::max({x, y, z});
  return std::hypot(x, y, z) / (instance.metric == Metric::pseudo_euclidean ? std::sqrt(10) : 1);
}

/// Whole coordinates are mostly meant to be rounded, as TSPLIB's are. Small ones with fractions are not.
double tolerated_error(const Instance& instance) {
  const auto all = [&](auto holds) {
    return std::ranges::all_of(instance.points, [&](const Point& point) { return std::ranges::all_of(point, holds); });
  };
  const bool small = all([](double value) { return std::abs(value) <= 180; });
  return small && !all([](double value) { return value == std::trunc(value); }) ? 0.02 : 0.07;
}

}  // namespace

/// Looks at the edges that a good tour has: those to each city's three nearest.
void warn_of_rounding(const Map& map, const std::string& source) {
  const Instance& instance = map.instance();
  if (!instance.whole || instance.metric == Metric::matrix || instance.metric == Metric::metres) return;
  double errors = 0;
  double edges = 0;
  for (City city = 0; city < map.size(); ++city) {
    for (const City other : std::span(map.near(city), std::min<std::size_t>(map.near_count(), 3))) {
      const double exact = unrounded(instance, city, other);
      if (exact == 0) continue;
      errors += std::min(std::abs(instance.road(city, other) - exact) / exact, 1.0);
      ++edges;
    }
  }
  const bool on_globe = instance.metric == Metric::geographic;
  if (errors <= edges * (on_globe ? 0.07 : tolerated_error(instance))) return;
  metaopt::warn(source + ": TSPLIB rounds distances to whole numbers, which changes those of near cities by " +
                std::to_string(std::lround(100 * errors / edges)) + "% here; " +
                (on_globe ? "--distance great-circle takes decimal degrees, and does not round"
                          : "--distance exact does not round"));
}

}  // namespace tsp
