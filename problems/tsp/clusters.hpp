#pragma once

#include <span>
#include <vector>

#include "near_lists.hpp"

namespace tsp {

/// A division of the cities into clusters, of which some may be single cities, with the clusters near each.
class Clusters {
 public:
  using Cluster = std::uint32_t;

  /// `leader_of` names for each city the one that stands for its cluster.
  Clusters(const Instance& instance, std::span<const City> leader_of);

  [[nodiscard]] std::size_t size() const { return leaders_.size(); }
  [[nodiscard]] Cluster of(City city) const { return cluster_of_[city]; }
  [[nodiscard]] City leader(Cluster cluster) const { return leaders_[cluster]; }
  [[nodiscard]] std::span<const City> members(Cluster cluster) const {
    return {members_.data() + starts_[cluster], members_.data() + starts_[cluster + 1]};
  }
  /// By the distances between leaders.
  [[nodiscard]] const NearLists& near() const { return near_; }

 private:
  std::vector<City> leaders_;
  NearLists near_;
  std::vector<Cluster> cluster_of_;
  std::vector<City> members_;
  std::vector<std::uint32_t> starts_;  ///< of each cluster's members
};

}  // namespace tsp
