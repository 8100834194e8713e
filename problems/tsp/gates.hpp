#pragma once

#include <array>
#include <span>
#include <vector>

#include "clusters.hpp"

namespace tsp {

/// The cities at which a tour enters and leaves each cluster. Only moves between them reorder the clusters, and no
/// fixed list can hold them, since any member may be one. They are looked up when asked for, and kept until they
/// change.
class Gates {
 public:
  using Cluster = Clusters::Cluster;

  explicit Gates(const Clusters& clusters) : clusters_(clusters), known_(clusters.size()) {}

  /// Call when any of the tour's edges may have changed, or one of this city's has.
  void forget_all() { ++era_; }
  void forget_around(City city) { known_[clusters_.of(city)].era = 0; }

  /// Calls `visit` with the gates of the city's cluster and of the clusters near it, as far as `reach` may get.
  /// `beside(city, side)` is the tour's city before (false) or after (true) one, and is outside on `side` of each gate.
  template <class Beside, class Visit>
  void visit_near(City city, double reach, bool side, Beside beside, Visit visit) {
    const Cluster home = clusters_.of(city);
    const NearLists& near = clusters_.near();
    const auto visit_gates = [&](Cluster cluster) {
      const Known& known = look_up(cluster, beside);
      for (const City gate : std::span(known.gates).first(known.count)) {
        if (clusters_.of(beside(gate, side)) != cluster) visit(gate);
      }
    };
    // The distances are between leaders, and two gates may be closer.
    const bool alone = clusters_.members(home).size() == 1;
    for (std::size_t rank = 0; rank < near.length() && near.distances(home)[rank] < 1.5 * reach; ++rank) {
      if (rank == 0 && !alone) visit_gates(home);
      const Cluster other = near.of(home)[rank];
      if (!alone || clusters_.members(other).size() > 1) visit_gates(other);
    }
  }

 private:
  static constexpr std::size_t most = 6;  ///< a good tour seldom comes to a cluster more than three times

  struct Known {
    std::uint64_t era = 0;
    std::array<City, most> gates = {};
    std::size_t count = 0;
  };

  template <class Beside>
  const Known& look_up(Cluster cluster, Beside beside) {
    Known& known = known_[cluster];
    if (known.era == era_) return known;
    known = {.era = era_};
    for (const City city : clusters_.members(cluster)) {
      if (clusters_.of(beside(city, false)) == cluster && clusters_.of(beside(city, true)) == cluster) continue;
      known.gates[known.count++] = city;
      if (known.count == most) break;
    }
    return known;
  }

  const Clusters& clusters_;
  std::vector<Known> known_;
  std::uint64_t era_ = 1;
};

}  // namespace tsp
