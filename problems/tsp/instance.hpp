#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace tsp {

using City = std::uint32_t;
using Tour = std::span<const City>;
using Point = std::array<double, 3>;

// Within these limits the length of a tour of whole distances is exact in a double.
inline constexpr std::size_t most_cities = 1'000'000;
inline constexpr std::size_t most_matrix_cities = 10'000;
inline constexpr double greatest_coordinate = 1e9;
inline constexpr double greatest_weight = 1e11;

enum class Metric { matrix, euclidean, ceiling, pseudo_euclidean, geographic, manhattan, maximum };

/// The cities and the distances between them, rounded as TSPLIB defines.
struct Instance {
  std::string name;
  std::size_t size = 0;
  Metric metric = Metric::euclidean;
  bool symmetric = true;
  bool whole = true;           ///< every distance is a whole number
  std::vector<Point> points;   ///< none for a matrix; latitude and longitude in radians if geographic
  std::vector<double> matrix;  ///< row by row; also caches the slow geographic distances of a small instance
  std::vector<Point> display;  ///< where to draw the cities, if not at `points`

  [[nodiscard]] double distance(City from, City to) const {
    if (!matrix.empty()) return matrix[from * size + to];
    const double x = points[from][0] - points[to][0];
    const double y = points[from][1] - points[to][1];
    const double z = points[from][2] - points[to][2];
    if (metric == Metric::euclidean) return truncated(std::sqrt(x * x + y * y + z * z) + 0.5);
    return rarer_distance(from, to);
  }

  [[nodiscard]] double length(Tour tour) const;

  /// Call once `points` holds a file's degrees and minutes.
  void convert_geographic();

 private:
  static double truncated(double value) { return static_cast<double>(static_cast<std::int64_t>(value)); }
  [[nodiscard]] double rarer_distance(City from, City to) const;
};

/// Cities spread evenly over a square.
Instance generate_instance(std::size_t size, std::uint64_t seed);

}  // namespace tsp
