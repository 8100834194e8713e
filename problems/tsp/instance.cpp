#include "instance.hpp"

#include <metaopt/rng.hpp>

namespace tsp {
namespace {

/// TSPLIB writes DDD.MM, and its published lengths depend on this short pi.
double radians(double degrees_and_minutes) {
  constexpr double short_pi = 3.141592;
  const double degrees = std::trunc(degrees_and_minutes);
  return short_pi * (degrees + 5 * (degrees_and_minutes - degrees) / 3) / 180;
}

double kilometres(const Point& from, const Point& to) {
  constexpr double earth_radius = 6378.388;
  const double across = std::cos(from[1] - to[1]);
  const double apart = std::cos(from[0] - to[0]);
  const double together = std::cos(from[0] + to[0]);
  return earth_radius * std::acos(std::clamp(0.5 * ((1 + across) * apart - (1 - across) * together), -1.0, 1.0));
}

}  // namespace

double Instance::rarer_distance(City from, City to) const {
  const double x = std::abs(points[from][0] - points[to][0]);
  const double y = std::abs(points[from][1] - points[to][1]);
  const double z = std::abs(points[from][2] - points[to][2]);
  switch (metric) {
    case Metric::ceiling:
      return std::ceil(std::sqrt(x * x + y * y));
    case Metric::pseudo_euclidean:
      return std::ceil(std::sqrt((x * x + y * y) / 10));
    case Metric::manhattan:
      return truncated(x + y + z + 0.5);
    case Metric::maximum:
      return truncated(std::max({x, y, z}) + 0.5);
    default:
      return from == to ? 0 : truncated(kilometres(points[from], points[to]) + 1);
  }
}

double Instance::length(Tour tour) const {
  double sum = 0;
  City previous = tour.back();
  for (const City city : tour) {
    sum += distance(previous, city);
    previous = city;
  }
  return sum;
}

void Instance::convert_geographic() {
  for (Point& point : points) point = {radians(point[0]), radians(point[1]), 0};
  if (display.empty()) {
    for (const Point& point : points) display.push_back({point[1], point[0], 0});
  }
  constexpr std::size_t most_cached = 2048;
  if (size > most_cached) return;
  matrix.resize(size * size);
  for (City from = 0; from < size; ++from) {
    for (City to = 0; to < from; ++to) matrix[from * size + to] = matrix[to * size + from] = rarer_distance(from, to);
  }
}

Instance generate_instance(std::size_t size, std::uint64_t seed) {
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
