#pragma once

#include <span>
#include <vector>

#include "map.hpp"

namespace tsp {

/// Held and Karp's lower bound on the shortest path between two cities through all of some others, in quadratic time.
class PathBound {
 public:
  explicit PathBound(const Map& map);

  /// `through` is not empty, and holds neither end. The ends may be the same city.
  double operator()(City from, std::span<const City> through, City to);

 private:
  /// A figure for the edges that leave a city, and one for those that enter it.
  struct Sides {
    double out = 0;
    double in = 0;
  };

  struct Edge {
    City from;
    City to;
    double length;  ///< with penalties
  };

  /// A city that the growing tree has not reached, and its shortest edge from or to the tree.
  struct Outsider {
    City city;
    Edge edge;
  };

  [[nodiscard]] Edge edge(City from, City to) const {
    return {from, to, map_.distance(from, to) + penalties_[from].out + penalties_[to].in};
  }
  void choose_penalties();
  void take(const Edge& edge);
  void span(std::span<const City> cities);

  const Map& map_;
  std::vector<Sides> penalties_;
  std::vector<Sides> degrees_;  ///< in the last tree
  double length_ = 0;           ///< of the last tree
  double magnitude_ = 0;        ///< of the terms in that sum, which limits its rounding error
  std::vector<Outsider> outsiders_;
};

}  // namespace tsp
