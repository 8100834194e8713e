#include "support/in_process.hpp"

namespace auto_test {

using in_process::json_of;
using support::Json;
using support::refused;

const std::string models = support::plugin("models");

TEST(Auto, IsTheDefaultAndWhatItChoseCanBePastedBack) {
  for (const std::string& problem :
       {models + "--problem halves --max-evals 2000", std::string("--problem nqueens --n 60"),
        std::string("--problem function --max-evals 900"), std::string("--problem qap --n 20 --max-evals 5000")}) {
    const Json result = json_of(problem + " --seed 4");
    EXPECT_EQ(result["algorithm"], "auto");
    const Json pasted = json_of(problem + " --seed 4 --algo '" + result["chosen"].get<std::string>() + "'");
    EXPECT_EQ(pasted["solution"], result["solution"]) << problem;
    EXPECT_EQ(pasted["evaluations"], result["evaluations"]) << problem;
  }
}

TEST(Auto, ProvesTheOptimumOfASmallSpace) {
  for (const std::string& problem : {models + "--problem discrete", std::string("--problem qap --n 7"),
                                     std::string("--problem tsp --n 12"), std::string("--problem knapsack --n 40")}) {
    const Json result = json_of(problem + " --seed 1");
    EXPECT_EQ(result["status"], "optimal") << problem;
    EXPECT_EQ(result["objective"], json_of(problem + " --algo backtracking")["objective"]) << problem;
  }
  EXPECT_EQ(json_of("--problem nqueens --n 3")["status"], "infeasible");
}

TEST(Auto, GivesEachKindOfVariableItsAlgorithm) {
  const Json ordered = json_of(models + "--problem everything --seed 1 --max-evals 20000");
  EXPECT_EQ(ordered["chosen"], Json({"annealing --max-evals 12000", "cmaes --freeze-permutations"}));
  EXPECT_LT(ordered["objective"], 1e-9);
  EXPECT_EQ(json_of(models + "--problem numbers --seed 1 --max-evals 2000")["chosen"],
            Json({"annealing --max-evals 600", "cmaes"}));
}

TEST(Auto, ShowsTheNearestMissOfAModelThatHasNoSolution) {
  const Json result = json_of(models + "--problem discrete --least 10 --seed 1");
  EXPECT_EQ(result["status"], "infeasible");
  EXPECT_EQ(result["feasible"], false);
  EXPECT_GE(result["constraints"]["too_few"], 5);
}

TEST(Auto, ItsStagesKeepTheBudgetExactly) {
  for (const int budget : {1, 2, 3, 100, 4001, 4321}) {
    for (const char* problem : {"function --n 2 --target=-1", "qap --n 12"}) {
      EXPECT_EQ(json_of(std::string("--problem ") + problem + " --seed 1 --max-evals " +
                        std::to_string(budget))["evaluations"],
                budget);
    }
  }
  const Json result = json_of("--problem function --n 2 --target=-1 --seed 1 --max-evals 4000");
  EXPECT_EQ(result["chosen"], Json({"cmaes --max-evals 2000", "de --max-evals 1800", "cmaes --first-sigma 0.001"}));
}

TEST(Auto, ARunThatIsResumedInEveryStageEqualsTheUninterruptedOne) {
  const support::Folder folder;
  const std::string file = support::quote(folder.path() / "run.ckpt");
  const std::string run = "--problem function --n 2 --instance-seed 1 --target=-1 --seed 1 --max-evals 6000 ";
  const Json whole = json_of(run);
  ASSERT_EQ(whole["chosen"].size(), 3U);
  json_of(run + "--max-iterations 3 --checkpoint " + file);
  for (const char* evaluations : {"2999", "3000", "3001", "4444", "5700", "5801"}) {
    json_of("resume " + file + " --max-iterations 1000000 --max-evals " + evaluations);
  }
  EXPECT_EQ(support::without_config(json_of("resume " + file + " --max-evals 6000 --threads 2")),
            support::without_config(whole));
}

const std::string rivalry = support::plugin("awkward_problems") + "--problem qap --algo rivalry --seed 1 --n 60 ";

TEST(Turns, TimeGoesToWhatImprovesAndIsSharedEvenlyOnceNothingDoes) {
  const auto climbs_in = [](const std::string& size, std::uint64_t budget) {
    const Json result = json_of(rivalry + size + " --max-evals " + std::to_string(budget));
    EXPECT_EQ(result["evaluations"], budget);
    return result["operators"][0]["uses"].get<double>() / static_cast<double>(budget);
  };
  EXPECT_GT(climbs_in("--n 60", 3000), 0.75);
  EXPECT_NEAR(climbs_in("--n 5", 200'000), 0.5, 0.05);
}

TEST(Turns, TheDefaultBudgetIsWhatOneAloneWouldSpend) {
  const Json result = json_of(rivalry);
  EXPECT_NEAR(result["evaluations"].get<double>(), 100'000, 3000);
  EXPECT_THAT(support::metaopt(rivalry).out, testing::HasSubstr("the default budget ran out"));
}

TEST(Turns, ItDoesNotMatterWhereARunIsResumed) {
  const support::Folder folder;
  const std::string file = support::quote(folder.path() / "run.ckpt");
  json_of(rivalry + "--max-evals 6000 --max-iterations 3 --checkpoint " + file);
  for (const char* evaluations : {"40", "41", "42", "999", "4444"})
    json_of("resume " + file + " --max-iterations 1000000 --max-evals " + evaluations);
  EXPECT_EQ(support::without_config(json_of("resume " + file + " --max-evals 6000 --threads 2")),
            support::without_config(json_of(rivalry + "--max-evals 6000")));
}

TEST(Auto, RefusesWhatItCannotRunAsAStage) {
  EXPECT_TRUE(refused("--problem qap --heuristic 'ga --islands 2'", "give that to --algo"));
  EXPECT_TRUE(refused("--problem qap --heuristic auto", "give that to --algo"));
  EXPECT_TRUE(refused("--problem qap --heuristic tabbu", "did you mean tabu?"));
  EXPECT_TRUE(refused("--problem qap --algo ils --local-search auto", "cannot run inside one"));
}

TEST(Budgets, ARunSaysWhetherItWasStillImproving) {
  const std::string run = "--problem function --function sphere --algo cmaes --seed 1 --max-evals 600";
  EXPECT_EQ(json_of(run)["still_improving"], true);
  EXPECT_THAT(support::metaopt(run).out, testing::HasSubstr("ran out while it was still improving"));
  EXPECT_EQ(json_of("--problem qap --n 5 --algo tabu --seed 1 --max-evals 5000")["still_improving"], false);
}

TEST(Budgets, TabusDefaultGrowsWithTheProblem) {
  const auto budget_at = [](const std::string& size) {
    return json_of("--problem qap --algo tabu --target 1e15 --n " + size)["config"]["max-evals"].get<std::uint64_t>();
  };
  EXPECT_EQ(budget_at("80"), 4 * budget_at("40"));
}

}  // namespace auto_test
