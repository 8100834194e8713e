#pragma once

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include <metaopt/score.hpp>

namespace declared {

using metaopt::infinity;

inline bool is_whole(double number) { return number == std::floor(number); }

/// The numbers from `low` to `high`, both included.
struct Range {
  static Range around(std::initializer_list<double> numbers) { return {std::min(numbers), std::max(numbers)}; }
  static Range at_most(double high) { return {-infinity, high}; }
  static Range at_least(double low) { return {low, infinity}; }

  [[nodiscard]] bool is_fixed() const { return low == high; }
  [[nodiscard]] double width() const { return high - low; }
  [[nodiscard]] double magnitude() const { return std::max(-low, high); }
  [[nodiscard]] bool contains(double number) const { return low <= number && number <= high; }
  [[nodiscard]] bool contains(Range other) const { return low <= other.low && other.high <= high; }
  [[nodiscard]] bool meets(Range other) const { return low <= other.high && other.low <= high; }

  [[nodiscard]] Range joined(Range other) const { return {std::min(low, other.low), std::max(high, other.high)}; }
  [[nodiscard]] Range scaled(double weight, double offset = 0) const {
    const double one = offset + weight * low;
    const double other = offset + weight * high;
    return {std::min(one, other), std::max(one, other)};
  }
  /// To hold what rounding may have cut off a calculation with numbers of this size.
  [[nodiscard]] Range widened(double size) const { return {low - 0x1p-46 * size, high + 0x1p-46 * size}; }

  friend bool operator==(const Range&, const Range&) = default;

  double low = infinity;
  double high = -infinity;
};

}  // namespace declared
