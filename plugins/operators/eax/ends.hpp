#pragma once

#include <cstdint>
#include <span>
#include <vector>

// Within one crossover a city is known by its place in the base parent. It has two ends, at each of which one edge is
// attached: the even end faces the city before it and the odd end the city after it. In a directed tour every edge
// goes from an odd end to an even one.

namespace eax {

using Tour = std::span<const std::uint32_t>;
using Place = std::uint32_t;
using End = std::uint32_t;

constexpr End end_of(Place place, std::uint32_t side) { return 2 * place + side; }
constexpr Place place_of(End end) { return end / 2; }
constexpr End opposite(End end) { return end ^ 1; }

/// The tour that a child takes after.
struct Base {
  explicit Base(Tour tour) : cities(tour), size(static_cast<Place>(tour.size())), places(size) {
    for (Place place = 0; place < size; ++place) places[cities[place]] = place;
  }

  /// The end to which this one is joined.
  [[nodiscard]] End mate(End end) const {
    if (end % 2 == 1) return end + 1 == 2 * size ? 0 : end + 1;
    return (end == 0 ? 2 * size : end) - 1;
  }

  Tour cities;
  Place size;
  std::vector<Place> places;  ///< by city
};

}  // namespace eax
