#pragma once

#include <vector>

#include "near_lists.hpp"

namespace tsp {

/// What joining the cities by their shortest edges first (single linkage) shows of an instance.
struct Linkage {
  struct Edge {
    double length;
    City one;
    City other;
  };

  /// `near` lists all the cities.
  Linkage(const Instance& instance, const NearLists& near);

  std::vector<Edge> tree;  ///< a spanning tree, shortest edge first
  /// For each city, the one that leads its smallest and its largest cluster; itself if it is in none. A cluster lies
  /// much farther from all other cities than its own lie from each other.
  std::vector<City> finest;
  std::vector<City> coarsest;
};

}  // namespace tsp
