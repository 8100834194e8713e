#pragma once

#include <span>
#include <vector>

#include <metaopt/views.hpp>

#include "instance.hpp"

namespace tsp {

/// An instance with each city's short list of good next stops, which always starts with the nearest.
class Map final : public metaopt::Distances {
 public:
  explicit Map(Instance instance);

  [[nodiscard]] const Instance& instance() const { return instance_; }
  [[nodiscard]] std::size_t size() const { return instance_.size; }
  [[nodiscard]] bool symmetric() const override { return instance_.symmetric; }
  [[nodiscard]] double distance(City from, City to) const override { return instance_.distance(from, to); }
  [[nodiscard]] std::size_t near_count() const override { return near_count_; }
  [[nodiscard]] const City* near(City from) const override { return near_.data() + from * near_count_; }
  [[nodiscard]] const double* near_distances(City from) const { return near_distances_.data() + from * near_count_; }

 private:
  void list_by_coordinates();
  void list_by_matrix();
  /// Stores the nearest of the candidates as a city's list.
  void keep_nearest(City from, std::span<const City> candidates);

  Instance instance_;
  std::size_t near_count_;
  std::vector<City> near_;
  std::vector<double> near_distances_;
};

}  // namespace tsp
