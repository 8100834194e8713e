#pragma once

#include <metaopt/general_operators.hpp>
#include <metaopt/plugin.hpp>
#include <metaopt/population.hpp>
#include <optional>
#include <string>

namespace pareto {

using namespace metaopt;

struct Settings {
  void declare(Parameters& parameters) {
    parameters.number("population", population, {2, 1'000'000'000}, "Individuals, on each island");
    parameters.number("offspring", offspring, {1, 1'000'000'000},
                      "Children in each generation; by default as many as the population");
    parameters.slot("selection", selection, "Chooses who mates");
    parameters.slot("crossover", crossover, "Makes children from parents");
    parameters.number("crossover-rate", crossover_rate, {0, 1}, "The chance that a pair is crossed, not copied");
    parameters.slot("mutation", mutation, "Changes a child");
    parameters.number("mutation-rate", mutation_rate, {0, 1}, "The chance that a child is mutated");
    islands.declare(parameters);
  }

  /// `for_reals` are the mutations for real genes.
  static void choose_defaults(const abi::Problem& problem, const char* for_reals, Recommendations& defaults) {
    constexpr std::string_view usual_for_reals = "polynomial";
    if (const abi::CallPolicy policy = problem.traits().calls; policy.expensive) {
      defaults.add("population", std::to_string(metaopt::detail::small_population(policy.workers)).c_str());
    }
    std::string mutations = general_mutations(problem);
    if (const std::size_t at = mutations.find(usual_for_reals); at != std::string::npos) {
      mutations.replace(at, usual_for_reals.size(), for_reals);
    } else if (!mutations.empty()) {
      // Discrete parents from different parts of a front have little in common, so crossing them seldom pays.
      defaults.add("crossover-rate", "0.3");
      defaults.add("mutation-rate", "1");
    }
    if (!mutations.empty()) defaults.add("mutation", mutations.c_str());
  }

  std::size_t population = 100;
  std::optional<std::size_t> offspring;
  Slot<abi::Selection> selection;
  Slot<abi::Crossover> crossover{Need::optional};
  double crossover_rate = 0.9;
  Slot<abi::Mutation> mutation{Need::optional};
  double mutation_rate = 0.5;
  Islands islands;
};

}  // namespace pareto
