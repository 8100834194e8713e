#pragma once

#include <metaopt/tree.hpp>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "bound.hpp"

namespace tsp {

/// Extends a path by one city at a time. An instance small enough to be solved gets a strong bound, and the cities in
/// its order; a larger one gets a quick bound, near cities first, and memory linear in the cities.
class Tree {
 public:
  Tree(const Map& map, metaopt::TreeOptions options);

  [[nodiscard]] bool complete() const { return depth() == map_.size(); }
  std::size_t branch();
  metaopt::Choice choice(std::size_t index);
  [[nodiscard]] bool allows(metaopt::Choice choice) const {
    return depth() == 0 || map_.instance().fault(cities_[depth() - 1], static_cast<City>(choice.value)) <= 0;
  }
  void push(metaopt::Choice choice);
  void pop(metaopt::Choice choice);
  void write(std::span<City> tour) const { std::ranges::copy(cities_, tour.begin()); }
  double bound();

 private:
  using Ranked = std::vector<std::pair<double, City>>;

  struct Node {
    double path = 0;
    double departures = 0;        ///< the cheapest way out of each city that is still to be left
    std::uint32_t came_from = 0;  ///< where its city stood among the others
    Ranked children = {};         ///< by their bounds, once they are known
  };

  [[nodiscard]] std::size_t depth() const { return nodes_.size() - 1; }
  [[nodiscard]] double departure(City city) const { return map_.size() > 1 ? map_.near_distances(city)[0] : 0; }
  City next_by_distance(std::size_t index);
  void exchange(std::size_t one, std::size_t other);

  const Map& map_;
  bool exhaustive_;
  std::vector<City> cities_;  ///< the path, and then the others
  std::vector<std::uint32_t> positions_;
  std::vector<Node> nodes_;  ///< from the root to here
  Ranked far_;
  std::optional<PathBound> path_bound_;
};

}  // namespace tsp
