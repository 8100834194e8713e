#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <metaopt/tree.hpp>

#include "bound.hpp"

namespace tsp {

/// Extends a path by one city at a time, near cities first. Its memory is linear in the cities.
class Tree {
 public:
  Tree(const Map& map, metaopt::TreeOptions options);

  [[nodiscard]] bool complete() const { return depth() == map_.size(); }
  /// A round trip may as well start at the first city.
  [[nodiscard]] std::size_t branch() const { return depth() == 0 && !exhaustive_ ? 1 : map_.size() - depth(); }
  metaopt::Choice choice(std::size_t index);
  void push(metaopt::Choice choice);
  void pop(metaopt::Choice choice);
  void write(std::span<City> tour) const { std::ranges::copy(cities_, tour.begin()); }
  double bound();

 private:
  struct Sums {
    double path;
    double departures;  ///< the cheapest way out of each city that is still to be left
  };

  [[nodiscard]] std::size_t depth() const { return sums_.size() - 1; }
  [[nodiscard]] double departure(City city) const { return map_.size() > 1 ? map_.near_distances(city)[0] : 0; }
  City next_city(std::size_t index);

  const Map& map_;
  bool exhaustive_;
  std::vector<City> cities_;  ///< the path, and then the others
  std::vector<std::uint32_t> positions_;
  std::vector<Sums> sums_;  ///< by depth
  std::vector<std::pair<double, City>> far_;
  std::optional<PathBound> path_bound_;
};

}  // namespace tsp
