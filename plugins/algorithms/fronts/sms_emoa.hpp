#pragma once

#include <metaopt/fronts/thinning.hpp>
#include <string>

#include "survival.hpp"

namespace pareto {

/// Beume, Naujoks and Emmerich (2007). They make one child at a time, which --offspring 1 does.
struct SmsEmoa {
  static constexpr auto name = "sms-emoa";
  static constexpr auto summary =
      "For a few objectives: keeps the undominated, and of those what adds most hypervolume";
  /// Long steps find the far parts of a front.
  static constexpr auto mutations_for_reals = "polynomial,polynomial:eta=1";
  static constexpr bool prefers_room = false;

  static void choose_defaults(metaopt::Recommendations& defaults) { defaults.add("selection", "uniform"); }

  /// Beyond these limits one generation would take many seconds.
  static void check(std::size_t objectives, std::size_t individuals) {
    const std::size_t most = objectives == 3 ? 10'000 : objectives == 4 ? 4000 : objectives <= 6 ? 400 : 0;
    if (objectives <= 2 || individuals <= most) return;
    throw metaopt::InputError("sms-emoa takes up to " +
                              (most == 0 ? "6 objectives"
                                         : std::to_string(most) + " parents and children with " +
                                               std::to_string(objectives) + " objectives") +
                              ", since hypervolumes take long; use --algo nsga3");
  }

  static Indices thin(const Ranking& ranking, const Indices& /*taken*/, const Indices& layer, std::size_t room,
                      metaopt::Rng& /*rng*/) {
    // The worst point in an objective adds little, but it is the only way into parts of the front that are not found
    // yet.
    const Points points = ranking.points.at(layer);
    Indices outermost(points.objective_count());
    for (std::size_t i = 0; i < outermost.size(); ++i) {
      for (std::uint32_t point = 0; point < points.size(); ++point) {
        if (points[point][i] > points[outermost[i]][i]) outermost[i] = point;
      }
    }
    return members_at(layer, metaopt::fronts::thin_by_hypervolume(points, room, outermost));
  }
};

}  // namespace pareto
