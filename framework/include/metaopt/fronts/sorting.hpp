#pragma once

#include <algorithm>
#include <iterator>
#include <map>
#include <numeric>
#include <vector>

#include <metaopt/fronts/points.hpp>
#include <metaopt/score.hpp>

namespace metaopt::fronts {
namespace detail {

/// Gives each point, in lexicographic order, to the first layer in which nothing dominates it. Only earlier points can
/// dominate it, and they are no worse in the first objective. The layer is found by bisection, as by Zhang et al.
/// (2015).
template <class Dominated, class Join>
std::vector<Indices> fill_layers(const Points& points, Dominated is_dominated_in, Join join) {
  std::vector<Indices> layers;
  std::size_t layer = 0;
  Point previous;
  for (const std::uint32_t index : points.order_by(0)) {
    const Point point = points[index];
    if (!std::ranges::equal(point, previous)) {
      layer = 0;
      for (std::size_t end = layers.size(); layer < end;) {
        const std::size_t middle = (layer + end) / 2;
        is_dominated_in(middle, layers[middle], point) ? layer = middle + 1 : end = middle;
      }
      if (layer == layers.size()) layers.emplace_back();
      join(layer, point);
    }
    layers[layer].push_back(index);
    previous = point;
  }
  return layers;
}

/// Each layer keeps the points that are undominated in the last two objectives, so the third falls as the second rises.
inline std::vector<Indices> layers_of_three(const Points& points) {
  std::vector<std::map<double, double>> stairs;
  const auto is_dominated_in = [&](std::size_t layer, const Indices& /*members*/, Point point) {
    const auto above = stairs[layer].upper_bound(point[1]);
    return above != stairs[layer].begin() && std::prev(above)->second <= point[2];
  };
  return fill_layers(points, is_dominated_in, [&](std::size_t layer, Point point) {
    std::map<double, double>& steps = layer < stairs.size() ? stairs[layer] : stairs.emplace_back();
    auto next = steps.lower_bound(point[1]);
    while (next != steps.end() && next->second >= point[2]) next = steps.erase(next);
    steps.emplace_hint(next, point[1], point[2]);
  });
}

}  // namespace detail

/// Non-dominated sorting. The first layer has the points that no other dominates, the second those that only the first
/// layer's dominate, and so on. Each is in lexicographic order, with equal points side by side.
/// The time grows nearly as n log n for up to three objectives, and as n^2 for more.
inline std::vector<Indices> layers_of(const Points& points) {
  if (points.objective_count() == 3) return detail::layers_of_three(points);
  const auto is_dominated_in = [&](std::size_t /*layer*/, const Indices& members, Point point) {
    if (points.objective_count() <= 2) return points[members.back()].back() <= point.back();
    return std::any_of(members.rbegin(), members.rend(),
                       [&](std::uint32_t member) { return covers(points[member], point); });
  };
  return detail::fill_layers(points, is_dominated_in, [](std::size_t /*layer*/, Point /*point*/) {});
}

/// Deb et al. (2002): for each point of a layer, the gaps between its two neighbours, as shares of each objective's
/// range and added up. A point at an end gets infinity. The points are finite, distinct and in lexicographic order.
inline std::vector<double> crowding_distances(const Points& layer) {
  std::vector<double> distances(layer.size());
  Indices order(layer.size());
  std::iota(order.begin(), order.end(), 0);
  for (std::size_t objective = 0; objective < layer.objective_count() && !order.empty(); ++objective) {
    if (layer.objective_count() > 2) order = layer.order_by(objective);  // with two, one order is the other's reverse
    const auto half = [&](std::size_t place) { return layer[order[place]][objective] / 2; };  // no range overflows
    const double range = half(order.size() - 1) - half(0);
    if (range == 0 && order.size() > 1) continue;
    distances[order.front()] = distances[order.back()] = infinity;
    for (std::size_t place = 1; place + 1 < order.size(); ++place) {
      distances[order[place]] += (half(place + 1) - half(place - 1)) / range;
    }
  }
  return distances;
}

}  // namespace metaopt::fronts
