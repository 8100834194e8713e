#include "kd_tree.hpp"

#include <tuple>

namespace shared {
namespace {

/// Chords through a globe are in the same order as the arcs over it.
Point on_globe(const Point& angles) {
  const double ring = std::cos(angles[0]);
  return {ring * std::cos(angles[1]), ring * std::sin(angles[1]), std::sin(angles[0])};
}

/// Whether a box reaches into a quadrant around a point. Each quadrant owns one half-axis, and none the point.
bool reaches(const Point& from, int quadrant, const Point& low, const Point& high) {
  switch (quadrant) {
    case 0:
      return high[0] > from[0] && high[1] >= from[1];
    case 1:
      return low[0] <= from[0] && high[1] > from[1];
    case 2:
      return low[0] < from[0] && low[1] <= from[1];
    case 3:
      return high[0] >= from[0] && low[1] < from[1];
    default:
      return true;
  }
}

}  // namespace

KdTree::KdTree(const Places& places, std::span<const City> cities) : metric_(places.metric), slots_(places.size) {
  items_.reserve(cities.size());
  for (const City city : cities) {
    const Point& point = places.points[city];
    items_.push_back({metric_ == Metric::geographic ? on_globe(point) : point, city, true});
  }
  build(0, 0, static_cast<std::uint32_t>(items_.size()));
  for (std::uint32_t slot = 0; slot < items_.size(); ++slot) slots_[items_[slot].city] = slot;
}

void KdTree::build(std::size_t index, std::uint32_t begin, std::uint32_t end) {
  Node node{items_[begin].point, items_[begin].point, begin, end, end - begin};
  std::size_t widest = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    for (std::uint32_t slot = begin; slot < end; ++slot) {
      node.low[axis] = std::min(node.low[axis], items_[slot].point[axis]);
      node.high[axis] = std::max(node.high[axis], items_[slot].point[axis]);
    }
    if (node.high[axis] - node.low[axis] > node.high[widest] - node.low[widest]) widest = axis;
  }
  if (index >= nodes_.size()) nodes_.resize(index + 1);
  nodes_[index] = node;

  // A total order, and sorted leaves, so that every standard library builds the same tree.
  const auto before = [widest](const Item& one, const Item& other) {
    return std::tie(one.point[widest], one.city) < std::tie(other.point[widest], other.city);
  };
  if (node.is_leaf()) return std::sort(items_.begin() + begin, items_.begin() + end, before);
  const std::uint32_t middle = (begin + end) / 2;
  std::nth_element(items_.begin() + begin, items_.begin() + middle, items_.begin() + end, before);
  build(2 * index + 1, begin, middle);
  build(2 * index + 2, middle, end);
}

double KdTree::remoteness(const Point& from, const Point& low, const Point& high) const {
  const auto gap = [&](std::size_t axis) {
    return std::abs(from[axis] - std::min(std::max(from[axis], low[axis]), high[axis]));
  };
  const double x = gap(0);
  const double y = gap(1);
  const double z = gap(2);
  if (metric_ == Metric::manhattan) return x + y + z;
  return metric_ == Metric::maximum ? std::max({x, y, z}) : x * x + y * y + z * z;
}

void KdTree::search(std::size_t index, const Query& query) const {
  const Node& node = nodes_[index];
  const Point& from = query.from.point;
  if (node.present == 0 || !reaches(from, query.quadrant, node.low, node.high)) return;
  if (node.is_leaf()) {
    for (std::uint32_t slot = node.begin; slot < node.end; ++slot) {
      const Item& item = items_[slot];
      const double far = remoteness(from, item.point, item.point);
      if (!query.wants(far) || !item.present || &item == &query.from) continue;
      if (!reaches(from, query.quadrant, item.point, item.point)) continue;
      std::vector<Found>& found = query.found;
      if (found.size() < query.count) found.emplace_back();
      std::size_t rank = found.size() - 1;
      for (; rank > 0 && far < found[rank - 1].remoteness; --rank) found[rank] = found[rank - 1];
      found[rank] = {far, item.city};
    }
    return;
  }
  const std::size_t left = 2 * index + 1;
  const double far[2] = {remoteness(from, nodes_[left].low, nodes_[left].high),
                         remoteness(from, nodes_[left + 1].low, nodes_[left + 1].high)};
  // On a tie its own half goes first, so that coincident cities do not all find the same few.
  const bool right_first = far[0] == far[1] ? slots_[query.from.city] >= nodes_[left].end : far[1] < far[0];
  for (const bool right : {right_first, !right_first}) {
    if (query.wants(far[right])) search(left + right, query);
  }
}

void KdTree::find_nearest(City from, std::size_t count, int quadrant, std::vector<Found>& found) const {
  found.clear();
  if (count > 0) search(0, {items_[slots_[from]], count, quadrant, found});
}

int KdTree::quadrant_of(City from, City to) const {
  const Point& point = items_[slots_[to]].point;
  int quadrant = 3;
  while (!reaches(items_[slots_[from]].point, quadrant, point, point)) --quadrant;
  return quadrant;
}

void KdTree::remove(City city) {
  const std::uint32_t slot = slots_[city];
  items_[slot].present = false;
  for (std::size_t index = 0;; index = 2 * index + (slot < nodes_[2 * index + 1].end ? 1 : 2)) {
    --nodes_[index].present;
    if (nodes_[index].is_leaf()) return;
  }
}

}  // namespace shared
