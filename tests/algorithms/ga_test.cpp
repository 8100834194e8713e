#include "support/in_process.hpp"

namespace ga_test {

using in_process::json_of;
using support::Json;

const std::string queens = "--problem nqueens --algo ga ";

TEST(Genetic, SolvesQueensWithItsDefaults) {
  for (const char* size : {"8", "32", "128"}) {
    for (int seed = 1; seed <= 20; ++seed) {
      EXPECT_EQ(json_of(queens + "--n " + size + " --seed " + std::to_string(seed))["status"], "optimal")
          << size << " " << seed;
    }
  }
}

TEST(Genetic, EverySmallPopulationWorksWithEveryElite) {
  for (const char* replacement : {"generational", "plus", "crowding"}) {
    for (const int population : {2, 3, 5}) {
      for (const int elite : {0, 1, population}) {
        const Json result =
            json_of(queens + "--seed 1 --target=-1 --generations 9 --replacement " + replacement + " --population " +
                    std::to_string(population) + " --elite " + std::to_string(elite));
        EXPECT_EQ(result["iterations"], 9);
        EXPECT_LE(result["evaluations"], 10 * population);
      }
    }
  }
}

TEST(Genetic, TheOperatorsChooseTheEncoding) {
  EXPECT_EQ(json_of(queens + "--generations 1")["config"]["encoding"], "permutation");
  const Json config = json_of(queens + "--generations 1 --crossover one-point")["config"];
  EXPECT_EQ(config["encoding"], "integer");
  EXPECT_EQ(config["mutation"], "reset");
}

TEST(Genetic, APopulationThatCannotChangeStillUsesUpItsBudget) {
  EXPECT_EQ(json_of(queens + "--n 20 --crossover-rate 0 --mutation-rate 0 --max-evals 1000")["evaluations"], 1000);
}

TEST(Genetic, ALocalSearchUsesUpTheBudgetExactly) {
  for (const char* search : {"backtracking", "hillclimb", "'tabu --max-evals 70'"}) {
    for (const int budget : {1, 10, 999, 20'000}) {
      const Json result = json_of(queens + "--n 12 --population 9 --seed 1 --target=-1 --local-search " + search +
                                  " --max-evals " + std::to_string(budget));
      EXPECT_EQ(result["evaluations"], budget) << search;
    }
  }
  // Here a climb scores whole blocks of moves, and so takes more than its share.
  EXPECT_EQ(json_of("--problem knapsack --n 200 --algo ga --local-search hillclimb --population 10 --max-evals 200000 "
                    "--seed 2")["evaluations"],
            200'000);
}

TEST(Genetic, MigrationSpreadsGoodGenomes) {
  double apart = 0;
  double trading = 0;
  for (const char* seed : {"1", "2", "3"}) {
    const std::string run =
        queens + "--n 150 --islands 8 --population 6 --generations 200 --migration-interval 2 --seed " + seed;
    apart += json_of(run + " --migration-size 0")["objective"].get<double>();
    trading += json_of(run + " --topology complete")["objective"].get<double>();
  }
  EXPECT_LT(trading, 0.7 * apart);
}

}  // namespace ga_test
