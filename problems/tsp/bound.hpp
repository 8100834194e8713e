#pragma once

#include <span>
#include <vector>

#include "map.hpp"

namespace tsp {

/// Lower bounds on the shortest path between two cities through all of some others. Each takes quadratic time.
class PathBound {
 public:
  explicit PathBound(const Map& map);

  /// `through` is not empty, and holds neither end. The ends may be the same city.
  double operator()(City from, std::span<const City> through, City to);

 private:
  void choose_penalties();
  [[nodiscard]] double penalized(City from, City to) const {
    return map_.distance(from, to) + penalties_[from] + penalties_[to];
  }
  double spanning_tree(City from, std::span<const City> through, City to);
  double reduction(City from, std::span<const City> through, City to);

  /// A city that the growing tree has not reached, and its shortest edge to the tree.
  struct Outsider {
    City city;
    City anchor;
    double length;
  };

  const Map& map_;
  std::vector<double> penalties_;
  std::vector<int> degrees_;  ///< in the last spanning tree
  std::vector<Outsider> outsiders_;
  std::vector<double> arrivals_;
};

}  // namespace tsp
