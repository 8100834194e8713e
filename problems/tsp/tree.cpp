#include "tree.hpp"

#include <numeric>

namespace tsp {

Tree::Tree(const Map& map, metaopt::TreeOptions options)
    : map_(map), exhaustive_(options.exhaustive), cities_(map.size()), sums_{{0, 0}} {
  std::iota(cities_.begin(), cities_.end(), 0);
  positions_ = cities_;
  for (const City city : cities_) sums_[0].departures += departure(city);
  constexpr std::size_t most_for_quadratic_bounds = 300;
  if (map.size() <= most_for_quadratic_bounds) path_bound_.emplace(map);
}

metaopt::Choice Tree::choice(std::size_t index) {
  const std::size_t city = depth() == 0 ? index : next_city(index);
  return {static_cast<std::uint32_t>(depth()), static_cast<std::int32_t>(city)};
}

City Tree::next_city(std::size_t index) {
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
  const City displaced = cities_[depth()];
  std::swap(cities_[depth()], cities_[positions_[city]]);
  std::swap(positions_[displaced], positions_[city]);
  Sums sums = sums_.back();
  if (depth() > 0) {
    sums.path += map_.distance(cities_[depth() - 1], city);
    sums.departures -= departure(cities_[depth() - 1]);
  }
  sums_.push_back(sums);
}

void Tree::pop(metaopt::Choice /*choice*/) { sums_.pop_back(); }

double Tree::bound() {
  const std::size_t placed = std::max<std::size_t>(depth(), 1);  // at the root, any city can stand for the start
  const City last = cities_[placed - 1];
  const Sums& sums = sums_.back();
  if (placed == map_.size()) return map_.instance().length(cities_);
  double rest = sums.departures;
  if (path_bound_) {
    const double tighter = (*path_bound_)(last, Tour(cities_).subspan(placed), cities_[0]);
    rest = std::max(rest, tighter - 1e-12 * std::abs(tighter));  // lowered by its rounding error
  }
  return map_.instance().whole ? std::ceil(sums.path + rest - 1e-6) : sums.path + rest;
}

}  // namespace tsp
