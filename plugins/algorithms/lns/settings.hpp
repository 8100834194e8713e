#pragma once

#include <algorithm>
#include <metaopt/abi/rules.hpp>
#include <metaopt/acceptance.hpp>
#include <metaopt/drafts/make_draft.hpp>
#include <metaopt/plugin.hpp>
#include <optional>

namespace lns {

using namespace metaopt;

struct Settings {
  void declare(Parameters& parameters) {
    parameters.slot("ruin", ruin, "Removes items");
    parameters.slot("recreate", recreate, "Puts them back");
    parameters.number("removals", removals, {1, 1'000'000}, "The most items that a ruin is asked to remove");
    acceptance.declare(parameters);
    parameters.number("accept-share", first_share, {1e-9, 1},
                      "The share of worse steps that the first temperature lets pass");
    parameters.number("final-accept-share", last_share, {1e-9, 1}, "That share as a cooling ends");
    parameters.number("cooling-steps", cooling_steps, {1, 1e15}, "The steps of the first cooling");
    parameters.number("late-memory", late_memory, {1, 100'000'000},
                      "How many steps an acceptance rule should look back");
  }

  static void choose_defaults(const abi::Problem& problem, Recommendations& defaults) {
    if (!drafts::routes_in(problem.encoding())) return defaults.add("ruin", "random,segment,related");
    if (problem.view<abi::Presolved>() != nullptr && drafts::is_priced(problem)) {
      // A model's routes start from a cruder plan than a problem's own, so more must change at once. But where no
      // items are near each other, large ruins hardly ever succeed.
      if (!drafts::make_draft(problem)->related(0).empty()) return defaults.add("ruin", "string:length=25");
      defaults.add("ruin", "random,string:length=4");
      return defaults.add("removals", "6");
    }
    if (Routes::of(problem.encoding()) == nullptr) defaults.add("ruin", "string");
  }

  void settle(const Search& search, std::size_t items) {
    if (!removals)
      removals = drafts::routes_in(search.problem().encoding()) && drafts::is_priced(search.problem()) ? 12 : 6;
    removals = std::min(*removals, items);
    if (!cooling_steps) cooling_steps = 5 * items;
  }

  /// A few seconds' worth.
  static std::uint64_t usual_evaluations(const Search& search) {
    const auto genes = static_cast<double>(search.length());
    const double most = drafts::is_priced(search.problem()) ? 1e8 : std::min(2e6, 1e9 / genes);
    return static_cast<std::uint64_t>(std::min(most, 1000 * genes * genes * genes + 1000));
  }

  Slot<abi::Ruin> ruin;
  Slot<abi::Recreate> recreate;
  std::optional<std::size_t> removals;
  AcceptanceRules acceptance{"metropolis"};
  double first_share = 0.25;
  double last_share = 0.02;
  std::optional<std::uint64_t> cooling_steps;
  std::size_t late_memory = 2000;
};

}  // namespace lns
