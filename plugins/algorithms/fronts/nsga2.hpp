#pragma once

#include <algorithm>
#include <numeric>

#include "survival.hpp"

namespace pareto {

/// Deb, Pratap, Agarwal and Meyarivan (2002).
struct Nsga2 {
  static constexpr auto name = "nsga2";
  static constexpr auto summary = "For several objectives: keeps the undominated, and of those the least crowded";
  static constexpr auto mutations_for_reals = "polynomial";
  static constexpr bool prefers_room = true;

  static void choose_defaults(metaopt::Recommendations& defaults) { defaults.add("selection", "tournament:size=2"); }
  static void check(std::size_t /*objectives*/, std::size_t /*individuals*/) {}

  static Indices thin(const Ranking& ranking, const Indices& /*taken*/, const Indices& layer, std::size_t room,
                      metaopt::Rng& /*rng*/) {
    const std::vector<double> crowding = metaopt::fronts::crowding_distances(ranking.points.at(layer));
    Indices places(layer.size());
    std::iota(places.begin(), places.end(), 0);
    std::ranges::nth_element(places, places.begin() + static_cast<std::ptrdiff_t>(room), {},
                             [&](std::uint32_t place) { return std::pair(-crowding[place], place); });
    places.resize(room);
    std::ranges::sort(places);
    return members_at(layer, std::move(places));
  }
};

}  // namespace pareto
