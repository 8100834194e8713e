#pragma once

#include <algorithm>
#include <metaopt/fronts/scaling.hpp>
#include <tuple>
#include <unordered_map>

#include "directions.hpp"
#include "survival.hpp"

namespace pareto {

/// Deb and Jain (2014). The scale comes from the first layer's extent, not from a plane through its extremes, which
/// often does not exist.
struct Nsga3 {
  static constexpr auto name = "nsga3";
  static constexpr auto summary = "For three or more objectives: keeps the undominated, spread along fixed directions";
  static constexpr auto mutations_for_reals = "polynomial";
  static constexpr bool prefers_room = false;

  /// As in the paper, mates are drawn at random and always crossed.
  static void choose_defaults(metaopt::Recommendations& defaults) {
    defaults.add("selection", "uniform");
    defaults.add("crossover-rate", "1");
    defaults.add("mutation-rate", "0.4");
  }
  static void check(std::size_t /*objectives*/, std::size_t /*individuals*/) {}

  /// The direction with the fewest survivors gets the next: the nearest point if it has none, and else any of its own.
  static Indices thin(const Ranking& ranking, const Indices& taken, const Indices& layer, std::size_t room,
                      metaopt::Rng& rng) {
    const Points points = scaled(ranking.points, extent_of(ranking, taken, layer));
    Directions directions(points.objective_count(), taken.size() + room);
    std::unordered_map<std::uint64_t, std::uint32_t> members;
    for (const std::uint32_t point : taken) ++members[directions.nearest(points[point]).direction];

    std::vector<std::tuple<double, std::uint64_t, std::uint32_t>> by_distance(layer.size());
    for (std::uint32_t place = 0; place < layer.size(); ++place) {
      const auto [direction, distance] = directions.nearest(points[layer[place]]);
      by_distance[place] = {distance, direction, place};
    }
    std::ranges::sort(by_distance);

    // A point's turn is the number of survivors that its direction would have before it.
    std::vector<std::tuple<std::uint32_t, std::uint64_t, std::uint32_t>> turns;
    std::vector<std::pair<std::uint64_t, std::uint32_t>> others;
    for (const auto& [distance, direction, place] : by_distance) {
      if (members.emplace(direction, 1).second) {
        turns.emplace_back(0, rng.bits(), place);
      } else {
        others.emplace_back(direction, place);
      }
    }
    rng.shuffle(others);
    for (const auto& [direction, place] : others) turns.emplace_back(members[direction]++, rng.bits(), place);
    std::ranges::sort(turns);

    Indices places(room);
    for (std::size_t i = 0; i < room; ++i) places[i] = std::get<2>(turns[i]);
    std::ranges::sort(places);
    return members_at(layer, std::move(places));
  }

 private:
  /// An objective in which the first layer is flat gets its range from the others that may survive.
  static metaopt::fronts::Extent extent_of(const Ranking& ranking, const Indices& taken, const Indices& layer) {
    metaopt::fronts::Extent extent(ranking.points.at(ranking.layers.front()));
    for (std::size_t i = 0; i < extent.best.size(); ++i) {
      if (extent.worst[i] > extent.best[i]) continue;
      for (const Indices* group : {&taken, &layer}) {
        for (const std::uint32_t point : *group) extent.worst[i] = std::max(extent.worst[i], ranking.points[point][i]);
      }
    }
    return extent;
  }
};

}  // namespace pareto
