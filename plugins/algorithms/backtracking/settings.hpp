#pragma once

#include <metaopt/plugin.hpp>

namespace backtracking {

using namespace metaopt;

struct Settings {
  void declare(Parameters& parameters) {
    parameters.flag("count", count, "Count the feasible solutions");
    parameters.flag("unique", unique, "Count, or list, solutions up to the problem's symmetries");
    parameters.flag("all", all, "Print every feasible solution as it is found");
    parameters.choice("prune", pruning, {"auto", "none", "constraint", "forward"},
                      "Test only complete solutions (none), each choice (constraint), or look ahead too (forward)");
    parameters.flag("no-bound", no_bound, "Do not prune by the problem's bound");
  }

  void settle(const Search& search) {
    if (unique && search.problem().traits().symmetries == 0) {
      throw InputError("--unique needs symmetries, and this problem or instance declares none");
    }
    count = count || (unique && !all);
    if (search.run().nested && exhaustive()) throw InputError("a local search cannot count or list");
  }

  /// Every feasible solution is wanted, not only the best.
  [[nodiscard]] bool exhaustive() const { return count || all; }
  [[nodiscard]] TreeOptions tree_options() const { return {pruning, exhaustive()}; }

  bool count = false;
  bool unique = false;
  bool all = false;
  Pruning pruning = Pruning::automatic;
  bool no_bound = false;
};

}  // namespace backtracking
