#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <metaopt/detail/standard.hpp>

// A point is the costs of one solution, one for each objective. Less is better in all of them, and none is NaN.

namespace metaopt::fronts {

using Point = std::span<const double>;
using Indices = std::vector<std::uint32_t>;

/// Points with the same number of objectives.
class Points {
 public:
  explicit Points(std::size_t objectives = 1) : objectives_(objectives) {}

  [[nodiscard]] std::size_t objective_count() const { return objectives_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Point operator[](std::size_t index) const { return {&costs_[index * objectives_], objectives_}; }
  [[nodiscard]] std::span<double> operator[](std::size_t index) { return {&costs_[index * objectives_], objectives_}; }

  /// `point` is not one of its own. Only its first `objective_count()` costs are read.
  void add(Point point) {
    if (++size_ * objectives_ > costs_.size()) costs_.resize(2 * size_ * objectives_ + 32);
    std::copy_n(point.begin(), objectives_, (*this)[size_ - 1].begin());
  }
  /// The last point takes its place.
  void remove(std::size_t index) {
    if (index != --size_) std::ranges::copy((*this)[size_], (*this)[index].begin());
  }
  void clear() { size_ = 0; }

  [[nodiscard]] Points at(std::span<const std::uint32_t> indices) const {
    Points chosen(objectives_);
    chosen.costs_.resize(indices.size() * objectives_);
    for (const std::uint32_t index : indices) chosen.add((*this)[index]);
    return chosen;
  }

  /// By one objective; of equals, by all in turn, and then by index.
  [[nodiscard]] Indices order_by(std::size_t objective) const {
    std::vector<std::pair<double, std::uint32_t>> keyed(size_);
    for (std::uint32_t i = 0; i < size_; ++i) keyed[i] = {(*this)[i][objective], i};
    std::sort(keyed.begin(), keyed.end(), [&](const auto& one, const auto& other) {
      if (one.first != other.first) return one.first < other.first;
      const Point first = (*this)[one.second];
      const auto [left, right] = std::ranges::mismatch(first, (*this)[other.second]);
      return left != first.end() ? *left < *right : one.second < other.second;
    });
    Indices order(size_);
    for (std::size_t i = 0; i < size_; ++i) order[i] = keyed[i].second;
    return order;
  }

 private:
  std::size_t objectives_;
  std::size_t size_ = 0;
  std::vector<double> costs_;
};

/// Whether `one` is at least as good in every objective.
inline bool covers(Point one, Point other) {
  for (std::size_t i = 0; i < one.size(); ++i) {
    if (one[i] > other[i]) return false;
  }
  return true;
}

/// Whether `one` is at least as good in every objective, and better in some.
inline bool dominates(Point one, Point other) { return covers(one, other) && !covers(other, one); }

inline bool is_finite(Point point) {
  return std::ranges::all_of(point, [](double cost) { return std::isfinite(cost); });
}

/// Adds the point unless another covers it, and removes those that it covers.
inline void add_undominated(Points& points, Point point) {
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (covers(points[i], point)) return;
  }
  for (std::size_t i = points.size(); i-- > 0;) {
    if (covers(point, points[i])) points.remove(i);
  }
  points.add(point);
}

}  // namespace metaopt::fronts
