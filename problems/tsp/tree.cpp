#include "tree.hpp"

#include <numeric>

namespace tsp {

Tree::Tree(const Map& map, metaopt::TreeOptions options)
    : map_(map), exhaustive_(options.exhaustive), cities_(map.size()), nodes_(1) {
  std::iota(cities_.begin(), cities_.end(), 0);
  positions_ = cities_;
  for (const City city : cities_) nodes_[0].departures += departure(city);
  // Each fixed edge that the path takes gives this back.
  nodes_[0].path = static_cast<double>(map.instance().fixed_count) * map.instance().fault_cost;
  constexpr std::size_t most_for_strong_bound = 120;
  if (map.size() <= most_for_strong_bound && !exhaustive_) path_bound_.emplace(map);
}

std::size_t Tree::branch() {
  if (depth() == 0 && !exhaustive_) return 1;  // a round trip may as well start at the first city
  if (path_bound_) {
    Ranked children;
    for (City city = 0; city < map_.size(); ++city) {
      if (positions_[city] < depth()) continue;
      push({0, static_cast<std::int32_t>(city)});
      children.emplace_back(bound(), city);
      pop({});
    }
    std::sort(children.begin(), children.end());
    const Instance& instance = map_.instance();
    while (instance.constrained && !children.empty() && children.back().first > instance.fault_cost / 2) {
      children.pop_back();  // no tour without a fault is that long
    }
    nodes_.back().children = std::move(children);
    return nodes_.back().children.size();
  }
  return map_.size() - depth();
}

metaopt::Choice Tree::choice(std::size_t index) {
  std::size_t city = index;
  if (depth() > 0) city = path_bound_ ? nodes_.back().children[index].second : next_by_distance(index);
  return {static_cast<std::uint32_t>(depth()), static_cast<std::int32_t>(city)};
}

City Tree::next_by_distance(std::size_t index) {
  const City last = cities_[depth() - 1];
  const std::span near(map_.near(last), map_.near_count());
  for (const City city : near) {
    if (positions_[city] >= depth() && index-- == 0) return city;
  }
  far_.clear();
  for (const City city : Tour(cities_).subspan(depth())) {
    if (std::ranges::find(near, city) == near.end()) far_.emplace_back(map_.distance(last, city), city);
  }
  std::nth_element(far_.begin(), far_.begin() + static_cast<std::ptrdiff_t>(index), far_.end());
  return far_[index].second;
}

void Tree::push(metaopt::Choice choice) {
  const auto city = static_cast<City>(choice.value);
  Node node{nodes_.back().path, nodes_.back().departures, positions_[city]};
  exchange(depth(), node.came_from);
  if (depth() > 0) {
    node.path += map_.distance(cities_[depth() - 1], city);
    node.departures -= departure(cities_[depth() - 1]);
  }
  nodes_.push_back(std::move(node));
}

/// The others go back to their order too, on which the last digits of a bound depend.
void Tree::pop(metaopt::Choice /*choice*/) {
  exchange(depth() - 1, nodes_.back().came_from);
  nodes_.pop_back();
}

void Tree::exchange(std::size_t one, std::size_t other) {
  std::swap(positions_[cities_[one]], positions_[cities_[other]]);
  std::swap(cities_[one], cities_[other]);
}

double Tree::bound() {
  const std::size_t placed = std::max<std::size_t>(depth(), 1);  // at the root, any city can stand for the start
  const City last = cities_[placed - 1];
  if (placed == map_.size()) {
    return map_.instance().length(cities_) + map_.instance().fault_cost * map_.instance().violation(cities_);
  }
  for (const auto& [known, city] : nodes_[placed - 1].children) {
    if (city == last) return known;
  }
  double rest = nodes_.back().departures;
  if (path_bound_) rest = std::max(rest, (*path_bound_)(last, Tour(cities_).subspan(placed), cities_[0]));
  return nodes_.back().path + (map_.instance().whole ? std::ceil(rest) : rest);
}

}  // namespace tsp
