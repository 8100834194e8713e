#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace shared {

using City = std::uint32_t;
using Tour = std::span<const City>;
using Point = std::array<double, 3>;

// Within these limits the length of a tour of whole distances is exact in a double.
inline constexpr std::size_t most_cities = 1'000'000;
inline constexpr std::size_t most_matrix_cities = 10'000;
inline constexpr double greatest_coordinate = 1e9;
inline constexpr double greatest_weight = 1e11;
inline constexpr double greatest_amount = 1e12;  ///< of a demand or a time

/// `exact` and `great_circle` are not rounded, and `tenths` are cut down to one decimal. The others are rounded as
/// TSPLIB defines, and `metres` is its GEOM.
enum class Metric {
  matrix,
  euclidean,
  exact,
  tenths,
  ceiling,
  pseudo_euclidean,
  geographic,
  great_circle,
  metres,
  manhattan,
  maximum
};

/// The cities, the distances between them, and the edges that a tour must or must not use.
struct Places {
  static constexpr City nobody = ~City{0};

  std::string name;
  std::size_t size = 0;
  Metric metric = Metric::euclidean;
  bool symmetric = true;
  bool whole = true;         ///< every distance is a whole number
  bool constrained = false;  ///< it has missing roads or fixed edges
  /// None for a matrix. If geographic, latitude and longitude in radians; for the other two on a globe, unit vectors.
  std::vector<Point> points;
  /// Row by row, with infinity for a missing road. Also caches the distances between few points.
  std::vector<double> matrix;
  std::vector<Point> display;      ///< where to draw the cities, if not at `points`
  std::vector<std::string> names;  ///< none if the cities have only their numbers from 1
  std::string layout;              ///< what the reader has to say of the file
  /// By city, where its fixed edges lead; empty if there are none.
  std::vector<std::array<City, 2>> fixed;
  std::size_t fixed_count = 0;
  double fault_cost = 0;  ///< more than any two tours differ in length

  /// What guides the search: the length of a leg, with a prohibitive cost for its fault.
  [[nodiscard]] double distance(City from, City to) const {
    return constrained ? weighed_distance(from, to) : road(from, to);
  }

  /// Infinite if there is none.
  [[nodiscard]] double road(City from, City to) const {
    if (!matrix.empty()) return matrix[from * size + to];
    const double x = points[from][0] - points[to][0];
    const double y = points[from][1] - points[to][1];
    const double z = points[from][2] - points[to][2];
    if (metric == Metric::euclidean) return truncated(std::sqrt(x * x + y * y + z * z) + 0.5);
    return metric == Metric::exact ? std::sqrt(x * x + y * y + z * z) : rarer_distance(from, to);
  }

  /// What going from one city to the next adds to a tour's length. A missing road adds to its violation instead.
  [[nodiscard]] double leg(City from, City to) const;
  /// 1 for a missing road, -1 for a fixed edge, and otherwise 0.
  [[nodiscard]] double fault(City from, City to) const;

  [[nodiscard]] double length(Tour tour) const;
  /// The missing roads that the tour uses, and the fixed edges that it does not.
  [[nodiscard]] double violation(Tour tour) const;

  /// Which metric, and what else was read.
  [[nodiscard]] std::string description() const;

  // For the readers.

  /// Call once `points` or `matrix` holds the file's numbers.
  void use_metric(Metric wanted);
  /// False if no tour could have this edge beside those fixed before.
  bool fix_edge(City from, City to);
  /// Call last.
  void settle_constraints();
  /// Forgets the names if they are just the numbers from 1.
  void drop_plain_names();
  /// Keeps every distance in `matrix`, which is quicker for few cities.
  void cache_distances();
  /// The cities after it move up by one.
  void move_to_end(City city);

 private:
  static double truncated(double value) { return static_cast<double>(static_cast<std::int64_t>(value)); }
  [[nodiscard]] double rarer_distance(City from, City to) const;
  [[nodiscard]] double weighed_distance(City from, City to) const;
  void place_on_globe();
};

/// Whether a point can be a latitude and a longitude in degrees.
inline bool is_on_globe(const Point& point) { return std::abs(point[0]) <= 90 && std::abs(point[1]) <= 360; }

inline constexpr auto beyond_globe =
    "a latitude is beyond 90 degrees, or a longitude beyond 360; a table's --columns can say which comes first";

}  // namespace shared
