#include "clusters.hpp"

#include <numeric>

namespace tsp {
namespace {

std::vector<City> leaders_among(std::span<const City> leader_of) {
  std::vector<City> leaders;
  for (City city = 0; city < leader_of.size(); ++city) {
    if (leader_of[city] == city) leaders.push_back(city);
  }
  return leaders;
}

}  // namespace

Clusters::Clusters(const Instance& instance, std::span<const City> leader_of)
    : leaders_(leaders_among(leader_of)),
      near_(instance, leaders_),
      cluster_of_(instance.size),
      members_(instance.size),
      starts_(size() + 1) {
  for (Cluster cluster = 0; cluster < size(); ++cluster) cluster_of_[leaders_[cluster]] = cluster;
  for (City city = 0; city < instance.size; ++city) {
    cluster_of_[city] = cluster_of_[leader_of[city]];
    ++starts_[of(city)];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (City city = 0; city < instance.size; ++city) members_[--starts_[of(city)]] = city;
}

}  // namespace tsp
