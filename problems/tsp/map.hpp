#pragma once

#include <span>
#include <vector>

#include <metaopt/views.hpp>

#include "clusters.hpp"

namespace tsp {

/// An instance with each city's short list of good next stops, which always starts with the nearest.
class Map final : public metaopt::Distances {
 public:
  explicit Map(Instance instance);

  [[nodiscard]] const Instance& instance() const { return instance_; }
  [[nodiscard]] std::size_t size() const { return instance_.size; }
  [[nodiscard]] bool symmetric() const override { return instance_.symmetric; }
  [[nodiscard]] double distance(City from, City to) const override { return instance_.distance(from, to); }
  [[nodiscard]] std::size_t near_count() const override { return near_.length(); }
  [[nodiscard]] const City* near(City from) const override { return near_.of(from).data(); }
  [[nodiscard]] const double* near_distances(City from) const { return near_.distances(from); }
  /// The smallest clusters and the largest, as far as the instance has any.
  [[nodiscard]] std::span<const Clusters> clusterings() const { return clusterings_; }

 private:
  /// Has each cluster's members list one near cluster each, as the quadrants do where there are coordinates.
  void share_out_exits(std::span<std::vector<City>> wanted) const;

  Instance instance_;
  NearLists near_;
  std::vector<Clusters> clusterings_;
};

}  // namespace tsp
