#include "support/in_process.hpp"

namespace grid_test {

TEST(Grid, EveryAlgorithmRunsOnEveryProblemAndEvalAgrees) {
  const support::Folder folder;
  const std::string file = support::quote(folder.path() / "solution");
  for (const std::string& problem : support::names_of("problem")) {
    if (problem == "external" || problem == "minizinc") continue;  // they have no instance of their own
    if (problem == "multiobjective") continue;                     // see fronts_test
    const std::string instance = "--problem " + problem + " --n 7" + (problem == "coloring" ? " --colors 4" : "");
    for (const std::string& algorithm : support::general_algorithms()) {
      const std::string run = instance + " --algo " + algorithm;
      if (problem == "function" && algorithm == "backtracking") {
        EXPECT_TRUE(support::refused(run, "choices that it can list"));
        continue;
      }
      const bool has_numbers = problem == "function" || problem == "knapsack" || problem == "coloring";
      if ((!has_numbers && (algorithm == "cmaes" || algorithm == "de")) ||
          (problem == "function" && algorithm == "lns")) {
        EXPECT_TRUE(support::refused(run, " encoding"));
        continue;
      }
      const int budget = algorithm == "surrogate" ? 25 : 4000;
      const support::Json result =
          in_process::json_of(run + " --seed 1 --max-evals " + std::to_string(budget) + " --output " + file);
      EXPECT_EQ(result["violation"], 0) << run;
      EXPECT_LE(result["evaluations"], budget) << run;
      EXPECT_EQ(in_process::json_of("eval " + instance + " --solution-file " + file)["objective"], result["objective"])
          << run;
    }
  }
}

}  // namespace grid_test
