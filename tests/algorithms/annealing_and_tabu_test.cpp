#include <cmath>

#include "support/support.hpp"

namespace annealing_and_tabu_test {

using namespace support;

std::string awkward(const std::string& problem) {
  return "--plugin " + quote(build_folder() / "tests" / "awkward_problems.so") + " --problem " + problem;
}

/// What both promise.
struct Walk : testing::TestWithParam<std::string> {
  static Json run(const std::string& arguments) { return json_of(arguments + " --seed 1 --algo " + GetParam()); }
};

INSTANTIATE_TEST_SUITE_P(Both, Walk, testing::Values("annealing", "tabu"), [](const auto& test) { return test.param; });

TEST_P(Walk, DefaultsReachTheOptimumInEveryEncoding) {
  EXPECT_EQ(run("--problem nqueens --n 60 --init random")["status"], "optimal");
  EXPECT_EQ(run("--problem nqueens --n 20 --init random --encoding integer")["status"], "optimal");
  EXPECT_EQ(run("--problem nqueens --n 20000 --max-evals 200000")["status"], "optimal");
  EXPECT_EQ(run("--problem function --function rastrigin --n 5 --target 1e-9")["stop"], "target");
  for (const std::string problem : {"--problem qap --n 9", "--problem tsp --n 11", "--problem knapsack --n 12"}) {
    const std::string optimum = json_of(problem + " --algo backtracking")["objective"].dump();
    const std::string from_random = " --init random --target " + optimum;
    EXPECT_EQ(run(problem + from_random)["objective"].dump(), optimum) << problem;
  }
}

TEST_P(Walk, CrossesInfiniteAndInfeasibleGround) {
  EXPECT_EQ(run(awkward("walled") + " --target 6")["objective"], 6);
  EXPECT_EQ(run(awkward("scattered") + " --target 21")["objective"], 21);
}

TEST_P(Walk, WorksOnOneGene) {
  EXPECT_EQ(run(awkward("single") + " --upper 5 --max-evals 300")["objective"], 0);
  EXPECT_LT(run(awkward("single") + " --upper 2000000000 --max-evals 20000")["objective"], 2'000'000);
}

TEST_P(Walk, KeepsEachBudgetExactlyEvenWithNoMoveToMake) {
  for (const std::string& problem : {std::string("--problem qap --n 7"), std::string("--problem qap --n 1 --target=-1"),
                                     awkward("single --upper 0")}) {
    SCOPED_TRACE(problem);
    for (const int budget : {1, 2, 777})
      EXPECT_EQ(run(problem + " --max-evals " + std::to_string(budget))["evaluations"], budget);
    EXPECT_EQ(run(problem + " --max-iterations 333")["iterations"], 333);
    EXPECT_EQ(run(problem + " --stall 50")["stop"], "stall");
    EXPECT_EQ(run(problem + " --time-limit 0.01")["stop"], "time");
  }
}

TEST_P(Walk, AResumedRunEqualsAnUninterruptedOne) {
  for (std::string problem : {"qap --n 14", "tsp --n 40 --init random", "coloring --n 60 --degree 20 --colors 4",
                              "function --n 4", "nqueens --n 600 --init random --target=-1"}) {
    problem.insert(0, GetParam() == "annealing" ? "--cooling-evals 9000 --problem " : "--problem ");
    const Folder folder;
    const std::string file = quote(folder.path() / "run");
    const std::string first_part = " --max-evals 301 --checkpoint " + file;
    run(problem + first_part);
    json_of("resume " + file + " --max-evals 10007");
    const Json resumed = json_of("resume " + file + " --max-evals 40000");
    const Json whole = run(problem + " --max-evals 40000");
    for (const char* key : {"solution", "objective", "evaluations", "iterations", "operators"}) {
      EXPECT_EQ(resumed[key], whole[key]) << problem << ": " << key;
    }
  }
}

TEST_P(Walk, SharesItsMovesAmongAPortfolioAndTakesASwap) {
  for (const char* operators : {"--neighborhood swap,insert", "--neighborhood swap --swap 101:neighborhood=insert"}) {
    const Json result = run(std::string("--problem qap --n 8 --max-iterations 600 ") + operators);
    ASSERT_EQ(result["operators"].at(1)["kind"], "neighborhood");
    const int first = result["operators"][0]["uses"];
    EXPECT_THAT(first, testing::AllOf(testing::Gt(0), testing::Lt(600)));
    EXPECT_EQ(result["operators"][1]["uses"], 600 - first);
  }
}

TEST_P(Walk, ServesAsALocalSearchWithASmallBudget) {
  const Json result =
      json_of("--problem qap --n 8 --seed 1 --algo ils --max-iterations 10 --local-search " + GetParam());
  EXPECT_EQ(result["objective"], json_of("--problem qap --n 8 --algo backtracking")["objective"]);
  EXPECT_LT(result["evaluations"], 20'000);
}

TEST(Annealing, AcceptsRisesByTheMetropolisRule) {
  // With costs 0 and 1, the walk is at 1 for a share p / (1 + p) of the time, and each visit ends in an improvement.
  for (const double temperature : {0.0, 0.5, 2.0}) {
    std::string search = awkward("single") + " --algo annealing --seed 1 --max-evals 100000";
    for (const char* end : {" --temperature ", " --final-temperature "}) search += end + std::to_string(temperature);
    const Json result = json_of(search);
    const double chance = temperature > 0 ? std::exp(-1 / temperature) : 0;
    EXPECT_NEAR(result["operators"][0]["improvements"].get<double>() / 100'000, chance / (1 + chance), 0.006);
  }
}

TEST(Annealing, CoolsOverTheBudgetOfEvaluations) {
  const std::string search = "--problem qap --algo annealing --seed 1 ";
  EXPECT_EQ(json_of(search + "--max-evals 5000")["config"]["cooling-evals"], 5000);
  EXPECT_EQ(json_of(search + "--max-iterations 5000")["config"]["cooling-evals"], 0);
  EXPECT_EQ(json_of(search + "--cooling-evals 4000")["evaluations"], 4000);
}

TEST(Annealing, EstimatesOnlyTheTemperaturesThatAreMissing) {
  const std::string search = "--problem qap --algo annealing --seed 1 --max-evals 5000 ";
  const Json cold = json_of(search + "--temperature 0.5");
  EXPECT_EQ(cold["temperature"], 0.5);
  EXPECT_LT(cold["final_temperature"], 0.5);
  EXPECT_EQ(json_of(search + "--final-temperature 1e6")["temperature"], 1e6);
  EXPECT_TRUE(refused(search + "--temperature 1 --final-temperature 2", "above --temperature"));
}

TEST(Tabu, TheTenureKeepsItFromFallingBackIntoALocalOptimum) {
  const auto best = [](const std::string& tenure) {
    return json_of("--problem qap --n 20 --algo tabu --seed 1 --patience 0 --max-iterations 400 --tenure " +
                   tenure)["objective"];
  };
  EXPECT_LT(best("10"), best("0"));
}

TEST(Tabu, ScansASmallNeighborhoodWholeAndSamplesALargeOne) {
  const auto weighed = [](const std::string& size) {
    return json_of("--problem qap --algo tabu --seed 1 --max-iterations 3 --n " + size)["evaluations"];
  };
  EXPECT_EQ(weighed("20"), 1 + 3 * 190);
  EXPECT_EQ(weighed("300"), 1 + 3 * 2048);
}

}  // namespace annealing_and_tabu_test
