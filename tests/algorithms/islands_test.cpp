// Walks that run as islands.

#include "support/in_process.hpp"

namespace islands_test {

using in_process::json_of;
using support::Json;
using support::without_config;

TEST(WalkingIslands, ASeedGivesOneAnswerOnAnyThreadsWithinTheBudget) {
  for (const std::string algorithm : {"annealing", "constraint-weighting", "tabu", "ils", "lns", "hillclimb", "auto"}) {
    const std::string run =
        "--problem flowshop --n 9 --init random --islands 3 --seed 1 --target 0 --max-evals 9001 --algo " + algorithm;
    const Json alone = without_config(json_of(run + " --threads 1"));
    EXPECT_EQ(without_config(json_of(run + " --threads 3")), alone) << algorithm;
    EXPECT_LE(alone["evaluations"], 9001) << algorithm;
    EXPECT_GT(alone["evaluations"], 7500) << algorithm;
  }
}

// On many cores, `auto` may choose such a stage, and what it chose can be given to --algo.
TEST(WalkingIslands, TheyMayOutnumberTheEvaluations) {
  for (const std::string algorithm : {"annealing", "constraint-weighting", "tabu", "ils", "lns", "hillclimb"}) {
    const Json result = json_of("--problem tsp --n 9 --islands 8 --seed 1 --max-evals 5 --algo " + algorithm);
    EXPECT_EQ(result["evaluations"], 5) << algorithm;
    EXPECT_EQ(result["feasible"], true) << algorithm;
  }
}

TEST(WalkingIslands, ARaisedBudgetEndsAsIfItHadBeenGivenAtFirst) {
  const support::Folder folder;
  for (const std::string algorithm : {"tabu", "ils", "lns", "hillclimb"}) {
    const std::string saved = support::quote(folder.path() / algorithm);
    const std::string run = "--problem tsp --n 60 --islands 2 --seed 1 --algo " + algorithm;
    json_of(run + " --max-evals 50000 --checkpoint " + saved);
    EXPECT_EQ(without_config(json_of("resume " + saved + " --max-evals 150000")),
              without_config(json_of(run + " --max-evals 150000")))
        << algorithm;
  }
}

TEST(WalkingIslands, TheyTakeUpEachOthersBest) {
  const support::Folder folder;
  for (const std::string algorithm : {"annealing", "tabu", "ils", "lns"}) {
    const support::Path page = folder.path() / "replay.html";
    json_of("--problem qap --n 14 --islands 8 --seed 1 --max-evals 80000 --report " + support::quote(page) +
            " --algo " + algorithm);
    EXPECT_THAT(support::read_file(page), testing::HasSubstr("another island has done better")) << algorithm;
  }
}

TEST(WalkingIslands, EachCoolsWithinItsShare) {
  EXPECT_EQ(json_of("--problem qap --algo annealing --islands 4 --max-evals 1000")["config"]["cooling-evals"], 250);
}

TEST(WalkingIslands, AutoTakesOneForEachThreadOnlyUnderATimeLimitAlone) {
  const std::string run = "--problem cvrp --n 30 --threads 3 ";
  EXPECT_EQ(json_of(run + "--time-limit 0.01")["chosen"], "lns --islands 3");
  EXPECT_EQ(json_of(run + "--time-limit 0.01 --islands 1")["chosen"], "lns");
  EXPECT_EQ(json_of(run + "--time-limit 9 --max-evals 500")["chosen"], "lns");
  EXPECT_EQ(json_of("--problem nqueens --n 100 --threads 3 --time-limit 99")["status"], "optimal");
}

TEST(WalkingIslands, AReplayOfAutoSaysThatItShowsOnlyOne) {
  const support::Folder folder;
  const support::Path page = folder.path() / "page.html";
  for (const std::string islands : {"1", "2"}) {
    json_of("--problem cvrp --n 30 --max-evals 5000 --seed 1 --islands " + islands + " --report " +
            support::quote(page));
    EXPECT_EQ(support::read_file(page).find("Of several islands") != std::string::npos, islands == "2");
  }
}

}  // namespace islands_test
