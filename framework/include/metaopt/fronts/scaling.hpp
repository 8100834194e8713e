#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <vector>

#include <metaopt/fronts/points.hpp>

// Objectives have different units, so points are scaled before their distances or volumes are compared.

namespace metaopt::fronts {
namespace detail {

/// The share of the way from `low` to `high`. Halves do not overflow.
inline double share_of(double cost, double low, double high) {
  return high / 2 > low / 2 ? (cost / 2 - low / 2) / (high / 2 - low / 2) : 0;
}

/// Whether another point is so much better in some objectives that what it loses in the others is of no account.
inline bool is_poor_trade(const Points& scaled, std::size_t index) {
  constexpr double least_return = 0.02;
  constexpr double most_gain = 3;  // an objective that has hardly varied so far would make any gain look huge
  const Point point = scaled[index];
  for (std::size_t other = 0; other < scaled.size(); ++other) {
    double gain = 0;
    double loss = 0;
    for (std::size_t i = 0; i < point.size(); ++i) {
      gain += point[i] - scaled[other][i];
      loss = std::max(loss, scaled[other][i] - point[i]);
    }
    if (loss < least_return * std::min(gain, most_gain)) return true;
  }
  return false;
}

}  // namespace detail

/// The corners of the box in which a front lies.
struct Extent {
  /// The points are finite, and there is at least one. With three objectives or more, a point that is best by a hair in
  /// one and terrible in another is rarely dominated. The box leaves out up to a tenth of the points as such strays.
  explicit Extent(const Points& points) : best(points.objective_count()), worst(points.objective_count()) {
    const std::size_t tenth = points.objective_count() > 2 ? points.size() / 10 : 0;
    std::vector<Indices> orders(points.objective_count());
    Points scaled = points;
    for (std::size_t i = 0; i < orders.size(); ++i) {
      orders[i] = points.order_by(i);
      best[i] = points[orders[i].front()][i];
      double usual = points[orders[i].rbegin()[static_cast<std::ptrdiff_t>(tenth)]][i];
      if (usual == best[i]) usual = points[orders[i].back()][i];
      for (const std::uint32_t index : orders[i]) scaled[index][i] = detail::share_of(points[index][i], best[i], usual);
    }
    for (std::size_t i = 0; i < orders.size(); ++i) {
      auto edge = orders[i].rbegin();
      for (std::size_t strays = 0; strays < std::min(tenth, most_strays) && points[edge[1]][i] > best[i] &&
                                   detail::is_poor_trade(scaled, *edge);
           ++strays) {
        ++edge;
      }
      worst[i] = points[*edge][i];
    }
  }

  /// A tenth of each range beyond the worst. Where there is no range, a tenth of the value, and at least 0.1.
  [[nodiscard]] std::vector<double> reference() const {
    std::vector<double> point = worst;
    for (std::size_t i = 0; i < point.size(); ++i) {
      const double margin = worst[i] > best[i] ? worst[i] / 10 - best[i] / 10 : std::max(std::abs(worst[i]), 1.0) / 10;
      point[i] = std::min(std::max(worst[i] + margin, std::nextafter(worst[i], largest)), largest);
    }
    return point;
  }

  static constexpr double largest = std::numeric_limits<double>::max();
  static constexpr std::size_t most_strays = 200;

  std::vector<double> best;
  std::vector<double> worst;
};

/// Scaled points lie below this in every objective.
inline constexpr double scaled_reference = 1.1;

/// The points from 0 to 1 within the extent. What lies beyond is squeezed in behind that, in the same order.
inline Points scaled(Points points, const Extent& extent) {
  for (std::size_t index = 0; index < points.size(); ++index) {
    for (std::size_t i = 0; i < points.objective_count(); ++i) {
      const double share = detail::share_of(points[index][i], extent.best[i], extent.worst[i]);
      points[index][i] = share <= 1 ? share : 1 + 0.9 * (scaled_reference - 1) * (1 - 1 / share);
    }
  }
  return points;
}

inline Points scaled(const Points& points) { return scaled(points, Extent(points)); }

/// Of scaled points, the one whose worst cost is least; of equals, the one with the least sum.
inline std::size_t most_balanced(const Points& points) {
  const auto key = [&](std::size_t index) {
    return std::pair(std::ranges::max(points[index]), std::accumulate(points[index].begin(), points[index].end(), 0.0));
  };
  std::size_t balanced = 0;
  for (std::size_t index = 1; index < points.size(); ++index) {
    if (key(index) < key(balanced)) balanced = index;
  }
  return balanced;
}

}  // namespace metaopt::fronts
