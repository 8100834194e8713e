#include "places.hpp"

#include <numbers>

#include <metaopt/score.hpp>

namespace shared {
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

/// Between two unit vectors, from their differences along each axis.
double angle(double x, double y, double z) {
  return 2 * std::asin(std::min(std::sqrt(x * x + y * y + z * z) / 2, 1.0));
}

template <class Measure>
double sum_over_legs(Tour tour, Measure measure) {
  double sum = 0;
  City previous = tour.back();
  for (const City city : tour) {
    sum += measure(previous, city);
    previous = city;
  }
  return sum;
}

const char* metric_text(Metric metric) {
  switch (metric) {
    case Metric::matrix:
      return "a matrix of distances";
    case Metric::euclidean:
      return "Euclidean distances rounded to whole numbers";
    case Metric::exact:
      return "exact Euclidean distances";
    case Metric::tenths:
      return "Euclidean distances cut down to one decimal";
    case Metric::ceiling:
      return "Euclidean distances rounded up";
    case Metric::pseudo_euclidean:
      return "TSPLIB's ATT distances";
    case Metric::geographic:
      return "TSPLIB's GEO distances in whole km, from degrees and minutes";
    case Metric::great_circle:
      return "great-circle distances in km";
    case Metric::metres:
      return "GEOM distances in whole metres";
    case Metric::manhattan:
      return "Manhattan distances rounded to whole numbers";
    default:
      return "the greatest difference of coordinates, rounded to whole numbers";
  }
}

}  // namespace

double Places::rarer_distance(City from, City to) const {
  const double x = std::abs(points[from][0] - points[to][0]);
  const double y = std::abs(points[from][1] - points[to][1]);
  const double z = std::abs(points[from][2] - points[to][2]);
  switch (metric) {
    case Metric::tenths:
      return truncated(std::sqrt(100 * (x * x + y * y + z * z))) / 10;
    case Metric::ceiling:
      return std::ceil(std::sqrt(x * x + y * y));
    case Metric::pseudo_euclidean:
      return std::ceil(std::sqrt((x * x + y * y) / 10));
    case Metric::manhattan:
      return truncated(x + y + z + 0.5);
    case Metric::maximum:
      return truncated(std::max({x, y, z}) + 0.5);
    case Metric::great_circle:
      return 6371 * angle(x, y, z);
    case Metric::metres:
      return from == to ? 0 : truncated(6'378'388 * angle(x, y, z) + 1);
    default:
      return from == to ? 0 : truncated(kilometres(points[from], points[to]) + 1);
  }
}

double Places::leg(City from, City to) const {
  const double length = road(from, to);
  return length == metaopt::infinity ? 0 : length;
}

double Places::fault(City from, City to) const {
  if (!fixed.empty() && (fixed[from][0] == to || (symmetric && fixed[from][1] == to))) return -1;
  return metric == Metric::matrix && road(from, to) == metaopt::infinity ? 1 : 0;
}

double Places::weighed_distance(City from, City to) const { return leg(from, to) + fault_cost * fault(from, to); }

double Places::length(Tour tour) const {
  if (constrained) return sum_over_legs(tour, [this](City from, City to) { return leg(from, to); });
  return sum_over_legs(tour, [this](City from, City to) { return road(from, to); });
}

double Places::violation(Tour tour) const {
  if (!constrained) return 0;
  return static_cast<double>(fixed_count) + sum_over_legs(tour, [this](City from, City to) { return fault(from, to); });
}

std::string Places::description() const {
  const auto counted = [](std::size_t count, const char* one, const char* many) {
    return std::to_string(count) + (count == 1 ? one : many);
  };
  std::string text = metric_text(metric);
  if (metric == Metric::matrix) text += symmetric ? ", symmetric" : ", asymmetric, from row to column";
  const std::size_t missing = constrained ? std::ranges::count(matrix, metaopt::infinity) / (symmetric ? 2 : 1) : 0;
  if (missing > 0) text += "; " + counted(missing, " missing road", " missing roads");
  if (fixed_count > 0) text += "; " + counted(fixed_count, " fixed edge", " fixed edges");
  return layout.empty() ? text : text + "; " + layout;
}

// Where the directions differ, a city's first entry is the edge that leaves it, and its second the one that arrives.
bool Places::fix_edge(City from, City to) {
  if (from == to || road(from, to) == metaopt::infinity) return false;
  if (size == 2 || fault(from, to) < 0) return true;
  fixed.resize(size, {nobody, nobody});
  City& leaving = fixed[from][symmetric && fixed[from][0] != nobody ? 1 : 0];
  City& arriving = fixed[to][symmetric && fixed[to][0] == nobody ? 0 : 1];
  if (leaving != nobody || arriving != nobody) return false;
  leaving = to;
  arriving = from;
  ++fixed_count;
  return true;
}

void Places::settle_constraints() {
  constrained = fixed_count > 0 || std::ranges::count(matrix, metaopt::infinity) > 0;
  if (!constrained) return;
  double longest = 0;
  for (const double weight : matrix) longest = std::max(longest, weight == metaopt::infinity ? 0 : std::abs(weight));
  // No two cities are further apart than by way of the first, give or take their rounding.
  for (City city = 0; city < points.size(); ++city) longest = std::max(longest, 2 * road(0, city) + (whole ? 2 : 0));
  fault_cost = longest > 0 ? 4 * static_cast<double>(size) * longest : 1;
}

void Places::drop_plain_names() {
  for (City city = 0; city < names.size(); ++city) {
    if (names[city] != std::to_string(city + 1)) return;
  }
  names = {};
}

void Places::use_metric(Metric wanted) {
  metric = wanted;
  whole = metric != Metric::exact && metric != Metric::tenths && metric != Metric::great_circle;
  if (metric == Metric::geographic || metric == Metric::great_circle || metric == Metric::metres) place_on_globe();
  if (metric != Metric::matrix) return;
  whole = std::ranges::all_of(matrix, [](double weight) { return weight == std::floor(weight); });
  for (City from = 0; from < size && symmetric; ++from) {
    for (City to = 0; to < from; ++to) symmetric = symmetric && road(from, to) == road(to, from);
  }
}

void Places::place_on_globe() {
  constexpr double degree = std::numbers::pi / 180;
  if (display.empty()) {
    const auto [south, north] = std::ranges::minmax(points, {}, [](const Point& point) { return point[0]; });
    const double narrowing = std::max(std::cos((south[0] + north[0]) / 2 * degree), 0.1);
    for (const Point& point : points) display.push_back({point[1] * narrowing, point[0], 0});
  }
  for (Point& point : points) {
    const double ring = std::cos(point[0] * degree);
    point = metric == Metric::geographic ? Point{radians(point[0]), radians(point[1]), 0}
                                         : Point{ring * std::cos(point[1] * degree), ring * std::sin(point[1] * degree),
                                                 std::sin(point[0] * degree)};
  }
  constexpr std::size_t most_cached = 2048;
  if (size <= most_cached) cache_distances();
}

void Places::cache_distances() {
  if (!matrix.empty()) return;
  std::vector<double> all(size * size);
  for (City from = 0; from < size; ++from) {
    for (City to = 0; to < from; ++to) all[from * size + to] = all[to * size + from] = road(from, to);
  }
  matrix = std::move(all);
}

void Places::move_to_end(City city) {
  const auto move_in = [&](auto items, std::size_t width) {
    if (items.empty()) return;
    const auto rest = items.subspan(city * width);
    std::ranges::rotate(rest, rest.begin() + static_cast<std::ptrdiff_t>(width));
  };
  move_in(std::span(points), 1);
  move_in(std::span(display), 1);
  move_in(std::span(names), 1);
  move_in(std::span(matrix), size);
  for (std::size_t row = 0; row < size && !matrix.empty(); ++row)
    move_in(std::span(matrix).subspan(row * size, size), 1);
}

}  // namespace shared
