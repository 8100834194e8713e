#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <span>
#include <vector>

namespace pareto {

/// How each of a few functions changes with each coordinate of a point in the unit cube.
class Slopes {
 public:
  using Numbers = std::vector<double>;

  Slopes(std::size_t functions, std::size_t coordinates) : rows_(functions, Numbers(coordinates)) {}

  /// Broyden's update: the least change by which they explain what a step has done.
  void learn(const Numbers& from, const Numbers& to, std::span<const double> before, std::span<const double> after) {
    Numbers step = to;
    add(step, -1, from);
    const double squared_length = dot(step, step);
    for (std::size_t function = 0; function < rows_.size(); ++function) {
      const double factor = (after[function] - before[function] - dot(rows_[function], step)) / squared_length;
      if (std::isfinite(factor)) add(rows_[function], factor, step);
    }
  }

  /// A near point at which they foretell 0 for all functions. A coordinate that would leave the cube stays on its face.
  [[nodiscard]] Numbers root_near(Numbers point, Numbers values) const {
    std::vector<bool> is_held(point.size());
    for (bool has_left = true; has_left;) {
      has_left = false;
      Numbers step = shortest_step(values, is_held);
      for (std::size_t i = 0; i < point.size(); ++i) {
        const double inside = std::clamp(point[i] + step[i], 0.0, 1.0);
        if (inside != point[i] + step[i]) is_held[i] = has_left = true;
        step[i] = inside - point[i];
        point[i] = inside;
      }
      for (std::size_t function = 0; function < rows_.size(); ++function)
        values[function] += dot(rows_[function], step);
    }
    return point;
  }

 private:
  static double dot(const Numbers& one, const Numbers& other) {
    return std::inner_product(one.begin(), one.end(), other.begin(), 0.0);
  }
  static void add(Numbers& sum, double factor, const Numbers& more) {
    for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += factor * more[i];
  }

  /// By Gram and Schmidt: each function is mended in a direction that leaves the earlier ones as they are.
  [[nodiscard]] Numbers shortest_step(const Numbers& values, const std::vector<bool>& is_held) const {
    Numbers step(is_held.size());
    std::vector<Numbers> directions;
    for (std::size_t function = 0; function < rows_.size(); ++function) {
      const Numbers& row = rows_[function];
      Numbers own = row;
      for (std::size_t i = 0; i < own.size(); ++i) own[i] = is_held[i] ? 0 : own[i];
      for (const Numbers& earlier : directions) add(own, -dot(own, earlier) / dot(earlier, earlier), earlier);
      const double factor = -(values[function] + dot(row, step)) / dot(own, own);
      if (dot(own, own) <= 1e-10 * dot(row, row) || !std::isfinite(factor)) continue;
      add(step, factor, own);
      directions.push_back(std::move(own));
    }
    return step;
  }

  std::vector<Numbers> rows_;
};

}  // namespace pareto
