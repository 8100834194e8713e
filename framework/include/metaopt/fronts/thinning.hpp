#pragma once

#include <algorithm>
#include <functional>
#include <numeric>
#include <queue>
#include <utility>
#include <vector>

#include <metaopt/fronts/hypervolume.hpp>
#include <metaopt/fronts/scaling.hpp>

// Choosing `count` points to stand for a front that has more. The points are finite, distinct and in lexicographic
// order, and none dominates another. The answer is their indices, ascending.

namespace metaopt::fronts {

/// For each objective, the point that is best in it; of equals, the one with the least sum. The points are scaled.
inline Indices extremes_of(const Points& points) {
  Indices extremes(points.objective_count());
  for (std::size_t i = 0; i < extremes.size(); ++i) {
    const auto key = [&](std::size_t index) {
      return std::pair(points[index][i], std::accumulate(points[index].begin(), points[index].end(), 0.0));
    };
    for (std::uint32_t index = 1; index < points.size(); ++index) {
      if (points[index][i] <= points[extremes[i]][i] && key(index) < key(extremes[i])) extremes[i] = index;
    }
  }
  return extremes;
}

namespace detail {

/// The points that are left of a front, and the volume that each alone dominates.
class Contributions {
 public:
  explicit Contributions(const Points& points)
      : points_(points), reference_(points.objective_count(), scaled_reference), links_(points.size() + 1) {
    for (std::uint32_t i = 0; i <= end(); ++i) links_[i] = {i > 0 ? i - 1 : end(), i < end() ? i + 1 : 0};
  }

  [[nodiscard]] double of(std::uint32_t index) {
    if (points_.objective_count() == 2) {
      const auto edge = [&](std::uint32_t other, std::size_t i) {
        return other == end() ? scaled_reference : points_[other][i];
      };
      return (edge(links_[index].next, 0) - points_[index][0]) * (edge(links_[index].previous, 1) - points_[index][1]);
    }
    // Those beside it come first, since they hide most of the others.
    others_.clear();
    for (Link around = links_[index]; around.previous != end() || around.next != end();) {
      if (around.previous != end()) others_.push_back(std::exchange(around.previous, links_[around.previous].previous));
      if (around.next != end()) others_.push_back(std::exchange(around.next, links_[around.next].next));
    }
    const auto other_at = [&](std::size_t i) { return points_[others_[i]]; };
    return exclusive_volume(points_[index], others_.size(), other_at, reference_);
  }

  void remove(std::uint32_t index) {
    links_[links_[index].previous].next = links_[index].next;
    links_[links_[index].next].previous = links_[index].previous;
  }

  [[nodiscard]] Indices left() const {
    Indices all;
    for (std::uint32_t index = links_[end()].next; index != end(); index = links_[index].next) all.push_back(index);
    return all;
  }

 private:
  struct Link {
    std::uint32_t previous;
    std::uint32_t next;
  };

  [[nodiscard]] std::uint32_t end() const { return static_cast<std::uint32_t>(points_.size()); }

  const Points& points_;
  std::vector<double> reference_;
  std::vector<Link> links_;  ///< a ring, closed by the last
  Indices others_;
};

}  // namespace detail

/// Drops the point that adds the least hypervolume, again and again. The extremes go last, and those `spared` just
/// before. The time grows as n log n for two objectives, and as n^2 or faster for more.
inline Indices thin_by_hypervolume(const Points& front, std::size_t count, const Indices& spared = {}) {
  const Points points = scaled(front);
  const Indices extremes = extremes_of(points);
  detail::Contributions contributions(points);
  const auto worth = [&](std::uint32_t index) {
    if (std::ranges::count(extremes, index) > 0) return std::pair(infinity, index);
    return std::pair(std::ranges::count(spared, index) > 0 ? Extent::largest : contributions.of(index), index);
  };
  std::vector<std::pair<double, std::uint32_t>> all(points.size());
  for (std::uint32_t index = 0; index < all.size(); ++index) all[index] = worth(index);
  std::priority_queue least_first(std::greater<>(), std::move(all));
  // A contribution only grows as others go, so an old one needs a second look only when it seems to be the least.
  while (least_first.size() > count) {
    const auto now = worth(least_first.top().second);
    least_first.pop();
    least_first.empty() || now < least_first.top() ? contributions.remove(now.second) : least_first.push(now);
  }
  return contributions.left();
}

/// Takes the extremes, and then again and again the point that is farthest from all that are taken.
inline Indices thin_by_distance(const Points& front, std::size_t count) {
  const Points points = scaled(front);
  const std::size_t size = points.size();
  std::vector<float> columns(size * points.objective_count());  // so that the loops below run on vectors
  for (std::size_t at = 0; at < columns.size(); ++at) columns[at] = static_cast<float>(points[at % size][at / size]);
  std::vector<float> nearest(size, 1e30F);  // the squared distance to a taken point; -1 once it is taken itself
  std::vector<float> squares(size);
  Indices taken;
  const auto take = [&](std::size_t index) {
    if (taken.size() == count || nearest[index] < 0) return;
    taken.push_back(static_cast<std::uint32_t>(index));
    std::ranges::fill(squares, 0);
    for (std::size_t start = 0; start < columns.size(); start += size) {
      const float own = columns[start + index];
      for (std::size_t i = 0; i < size; ++i) squares[i] += (columns[start + i] - own) * (columns[start + i] - own);
    }
    for (std::size_t i = 0; i < size; ++i) nearest[i] = std::min(nearest[i], squares[i]);
    nearest[index] = -1;
  };
  for (const std::uint32_t extreme : extremes_of(points)) take(extreme);
  while (taken.size() < std::min(count, size)) take(std::ranges::max_element(nearest) - nearest.begin());
  std::ranges::sort(taken);
  return taken;
}

}  // namespace metaopt::fronts
