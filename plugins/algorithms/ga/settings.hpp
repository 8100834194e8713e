#pragma once

#include <metaopt/general_operators.hpp>
#include <metaopt/plugin.hpp>
#include <metaopt/population.hpp>
#include <string>

namespace ga {

using namespace metaopt;

struct Settings {
  enum class Improved { children, first };
  static constexpr std::uint64_t late_restart = 1000;

  void declare(Parameters& parameters) {
    parameters.number("population", population, {2, 1'000'000'000}, "Individuals, on each island");
    parameters.number("elite", elite, {0, infinity}, "How many of the best always survive");
    parameters.slot("selection", selection, "Chooses who mates");
    parameters.slot("crossover", crossover, "Makes children from parents");
    parameters.number("crossover-rate", crossover_rate, {0, 1}, "The chance that a pair is crossed, not copied");
    parameters.slot("mutation", mutation, "Changes a child");
    parameters.number("mutation-rate", mutation_rate, {0, 1}, "The chance that a child is mutated");
    parameters.slot("replacement", replacement, "Chooses who survives, of parents and children");
    parameters.number("brood", brood, {1, 1'000'000},
                      "Children tried per pair, of which the best two go on; never fewer than two");
    parameters.search("local-search", local_search, "Improves individuals, such as \"hillclimb --max-evals 1000\"");
    parameters.choice("improve", improved, {"children", "first"},
                      "Whom the local search improves: everyone, or the first population only");
    parameters.number("restart-after", restart, {0, infinity},
                      "Generations without improvement before a new population; 0 is never");
    islands.declare(parameters);
  }

  /// For a problem that has only `evaluate`. Most populations are stuck long before such a restart.
  static void choose_defaults(const abi::Problem& problem, Recommendations& defaults) {
    if (const abi::CallPolicy policy = problem.traits().calls; policy.expensive) {
      defaults.add("population", std::to_string(metaopt::detail::small_population(policy.workers)).c_str());
    }
    const std::string mutations = general_mutations(problem);
    if (mutations.empty()) return;
    defaults.add("mutation", mutations.c_str());
    defaults.add("restart-after", std::to_string(late_restart).c_str());
  }

  void check(const Search& search) const {
    if (elite > population) {
      throw InputError("--elite " + std::to_string(elite) + " is more than --population " + std::to_string(population) +
                       "; lower it");
    }
    islands.check(search, population, brood > 2 ? 3 : 2);
  }

  /// A population that is improved by local search, or that is expected to need restarts, converges in few, dear steps.
  [[nodiscard]] Budget default_budget(const Search& search) const {
    const bool awaits_restarts = restart > 0 && (!local_search || restart != late_restart);
    const std::uint64_t stall = awaits_restarts ? 2 * restart : local_search ? 100 : 5000;
    return {.iterations = search.run().nested ? 50U : 10'000U, .stall = stall};
  }

  [[nodiscard]] LocalSearch search_for_children() const {
    return improved == Improved::children ? local_search : LocalSearch();
  }

  std::size_t population = 100;
  std::size_t elite = 1;
  Slot<abi::Selection> selection;
  Slot<abi::Crossover> crossover{Need::optional};
  double crossover_rate = 0.9;
  Slot<abi::Mutation> mutation{Need::optional};
  double mutation_rate = 0.5;
  Slot<abi::Replacement> replacement;
  std::size_t brood = 2;
  LocalSearch local_search{Need::optional, "none"};
  Improved improved = Improved::children;
  std::uint64_t restart = 0;
  Islands islands;
};

}  // namespace ga
