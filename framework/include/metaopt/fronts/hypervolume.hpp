#pragma once

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include <metaopt/fronts/points.hpp>
#include <metaopt/score.hpp>

// The hypervolume of points is the size of the region that they dominate, up to a reference point.

namespace metaopt::fronts {
namespace detail {

/// The region that points cover in their first two objectives.
class Staircase {
 public:
  explicit Staircase(Point reference) : steps_{{-infinity, reference[1]}, {reference[0], -infinity}} {}

  [[nodiscard]] double area() const { return area_; }

  void add(double x, double y) {
    const auto first = std::ranges::lower_bound(steps_, x, {}, &Step::x);
    if (first[-1].y <= y || (first->x == x && first->y <= y)) return;
    auto last = first;
    for (double left = x;; left = last++->x) {
      area_ += (last->x - left) * (last[-1].y - y);
      if (last->y < y) break;
    }
    steps_.insert(steps_.erase(first, last), {x, y});
  }

 private:
  struct Step {
    double x;
    double y;
  };

  std::vector<Step> steps_;  ///< y falls as x rises
  double area_ = 0;
};

inline double box_volume(Point point, Point reference) {
  double volume = 1;
  for (std::size_t i = 0; i < point.size(); ++i) volume *= reference[i] - point[i];
  return volume;
}

/// The region that points cover in their first three objectives.
class Solid {
 public:
  explicit Solid(Point reference) : reference_(reference) {}

  /// Returns the volume that it adds. That takes one pass, since the points are kept in the order of the third.
  double add(Point point) {
    const double base = box_volume(point.first(2), reference_);
    Staircase hidden(reference_);
    double volume = 0;
    double height = point[2];
    double top = reference_[2];
    for (const auto& [z, x, y] : points_) {
      if (x <= point[0] && y <= point[1]) {
        top = z;
        break;
      }
      if (z > height) volume += (base - hidden.area()) * (z - std::exchange(height, z));
      hidden.add(std::max(x, point[0]), std::max(y, point[1]));
    }
    if (top <= point[2]) return 0;
    const std::array own{point[2], point[0], point[1]};
    points_.insert(std::ranges::lower_bound(points_, own), own);
    return volume + (base - hidden.area()) * (top - height);
  }

 private:
  Point reference_;
  std::vector<std::array<double, 3>> points_;
};

inline double volume_inside(const Points& points, Point reference);

/// What `point` dominates and none of the others: its box, less what they cover of it (While et al., 2012).
/// other_at(i) gives a point for each i below `count`. Only as many objectives count as `point` has.
template <class OtherAt>
double exclusive_volume(Point point, std::size_t count, OtherAt other_at, Point reference) {
  Points overlaps(point.size());
  std::vector<double> corner(point.size());
  for (std::size_t index = 0; index < count; ++index) {
    const Point other = other_at(index);
    for (std::size_t i = 0; i < corner.size(); ++i) corner[i] = std::max(point[i], other[i]);
    add_undominated(overlaps, corner);
  }
  return box_volume(point, reference) - volume_inside(overlaps, reference);
}

/// Sweeps along the last objective. The points are finite, and better than the reference in every objective.
inline double volume_inside(const Points& points, Point reference) {
  if (points.size() <= 1) return points.size() == 0 ? 0 : box_volume(points[0], reference);
  const std::size_t last = points.objective_count() - 1;
  const Indices order = points.order_by(last);
  if (last == 0) return box_volume(points[order.front()], reference);
  double volume = 0;
  double least = reference[0];
  Staircase stairs(reference);
  Solid solid(reference);
  for (std::size_t place = 0; place < order.size(); ++place) {
    const Point point = points[order[place]];
    double added = 0;  // to the cross-section
    if (last == 1) {
      added = least - std::min(least, point[0]);
      least = std::min(least, point[0]);
    } else if (last == 2) {
      added = -stairs.area();
      stairs.add(point[0], point[1]);
      added += stairs.area();
    } else if (last == 3) {
      added = solid.add(point);
    } else {
      added = exclusive_volume(point.first(last), place, [&](std::size_t i) { return points[order[i]]; }, reference);
    }
    volume += added * (reference[last] - point[last]);
  }
  return volume;
}

}  // namespace detail

/// Whether `hypervolume` takes a second or so at the most. Its time grows steeply with the objectives.
inline bool is_measurable(std::size_t objectives, std::size_t points) {
  return objectives <= 4 || (objectives <= 6 && points <= 1000) || (objectives <= 8 && points <= 100);
}

/// Exact, for any points. Those that are not better than the finite reference in every objective add nothing.
inline double hypervolume(const Points& points, Point reference) {
  Points inside(points.objective_count());
  for (std::size_t index = 0; index < points.size(); ++index) {
    if (!std::ranges::equal(points[index], reference, std::less())) continue;
    if (!is_finite(points[index])) return infinity;
    inside.add(points[index]);
  }
  return detail::volume_inside(inside, reference);
}

}  // namespace metaopt::fronts
