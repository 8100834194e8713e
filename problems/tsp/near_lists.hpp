#pragma once

#include <span>
#include <vector>

#include "instance.hpp"

namespace tsp {

/// For each of some cities, a short list of good next stops among them, nearest first. A city is named by its index in
/// `cities`.
class NearLists {
 public:
  NearLists(const Instance& instance, std::span<const City> cities);

  [[nodiscard]] std::size_t length() const { return length_; }
  [[nodiscard]] std::span<const City> of(City from) const { return {near_.data() + from * length_, length_}; }
  [[nodiscard]] const double* distances(City from) const { return distances_.data() + from * length_; }

  /// Where all cities are listed: gives these up to half of a list, in place of its farthest entries.
  void include(const Instance& instance, City from, std::span<const City> wanted);

 private:
  void list_by_coordinates(const Instance& instance, std::span<const City> cities);
  void list_by_matrix(const Instance& instance, std::span<const City> cities);
  /// Stores the nearest of the candidates as a city's list.
  template <class Distance>
  void keep_nearest(City from, std::span<const City> candidates, Distance distance_to);

  std::size_t length_;
  std::vector<City> near_;
  std::vector<double> distances_;
};

}  // namespace tsp
