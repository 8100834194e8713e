#pragma once

#include <algorithm>
#include <metaopt/general_operators.hpp>
#include <metaopt/plugin.hpp>
#include <optional>

namespace hillclimb {

using namespace metaopt;

enum class Strategy { automatic, steepest, first, min_conflicts };

struct Settings {
  void declare(Parameters& parameters) {
    parameters.choice("strategy", strategy, {"auto", "steepest", "first", "min-conflicts"},
                      "Take the best of all moves, the first that improves, or the best at one position in conflict");
    parameters.slot("neighborhood", neighborhoods, "The moves; several are searched as one");
    parameters.number("sideways", sideways, {0, infinity},
                      "Equal moves allowed in a row; 100 for min-conflicts, else 0");
    parameters.number("restarts", restarts, {0, infinity},
                      "New starts from local optima; unlimited, but 0 inside another algorithm");
  }

  static void choose_defaults(const abi::Problem& problem, Recommendations& defaults) {
    if (const std::string all = general_neighborhoods(problem); !all.empty()) defaults.add("neighborhood", all.c_str());
  }

  /// Fills in what the user has left open.
  void settle(const Search& search, abi::State::Abilities abilities) {
    if (strategy == Strategy::automatic)
      strategy = abilities.focus && !abilities.rest ? Strategy::min_conflicts : Strategy::first;
    if (!sideways) sideways = strategy == Strategy::min_conflicts ? 100 : 0;
    if (!restarts && search.run().nested) restarts = 0;
  }

  static Budget default_budget(const Search& search) {
    const std::uint64_t length = search.length();
    const std::uint64_t squared =
        std::min<std::uint64_t>(1000 * length * std::min<std::uint64_t>(length, 1000), 20'000'000);
    return {.evaluations = 100'000 + squared + 1000 * length};
  }

  Strategy strategy = Strategy::automatic;
  Slot<abi::Neighborhood> neighborhoods;
  std::optional<std::uint64_t> sideways;
  std::optional<std::uint64_t> restarts;
};

}  // namespace hillclimb
