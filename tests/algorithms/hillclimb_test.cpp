#include "support/in_process.hpp"

namespace hillclimb_test {

using in_process::json_of;
using support::Json;

const std::string queens = "--problem nqueens --algo hillclimb ";

/// A climb that fails is followed by a restart, so the climbs per success give the rate of single climbs.
double share_solved(const std::string& options, int successes) {
  double climbs = 0;
  for (int seed = 1; seed <= successes; ++seed) {
    const Json result = json_of(queens + "--encoding integer --strategy steepest --init random --seed " +
                                std::to_string(seed) + options);
    EXPECT_EQ(result["status"], "optimal");
    climbs += result["restarts"].get<double>() + 1;
  }
  return successes / climbs;
}

TEST(HillClimb, SteepestAscentHasRussellAndNorvigsSuccessRates) {
  EXPECT_NEAR(share_solved("", 120), 0.14, 0.03);
  EXPECT_NEAR(share_solved(" --sideways 100", 120), 0.94, 0.05);
}

TEST(HillClimb, SteepestClimbsAsThePlainClimberOfTheLessonsDoes) {
  for (const char* problem : {"tsp --n 30 --neighborhood 2-opt", "tsp --n 12 --neighborhood swap"}) {
    const support::Folder folder;
    const std::string start = support::quote(folder.path() / "start");
    json_of("--problem " + std::string(problem) + " --algo hillclimb --init random --max-evals 1 --seed 1 --output " +
            start);
    const std::string run = support::plugin("my_climber") + "--problem " + problem + " --init-file " + start;
    const Json tuned = json_of(run + " --seed 1 --algo hillclimb --strategy steepest --restarts 0");
    const Json plain = json_of(run + " --seed 1 --algo my-climber --max-iterations " + tuned["iterations"].dump());
    EXPECT_GT(tuned["iterations"], 3);
    EXPECT_EQ(tuned["objective"], plain["objective"]) << problem;
  }
}

TEST(HillClimb, WithoutRestartsItEndsWhereNoNeighbourIsBetter) {
  for (const char* strategy : {"steepest", "first", "min-conflicts"}) {
    const support::Folder folder;
    const std::string file = support::quote(folder.path() / "optimum");
    const std::string climb =
        queens + "--n 20 --encoding integer --sideways 0 --restarts 0 --seed 2 --target=-1 --strategy ";
    const Json stuck = json_of(climb + strategy + " --init random --output " + file);
    EXPECT_EQ(stuck["stop"], "local-optimum");
    const Json again = json_of(climb + "steepest --init-file " + file);
    EXPECT_EQ(again["iterations"], 0) << strategy;
    EXPECT_EQ(again["evaluations"], 1 + 20 * 19);
  }
}

TEST(HillClimb, SolvesALargeBoardBySearch) {
  for (const char* how : {"--n 100000", "--n 3000 --init random", "--n 2000 --encoding integer"}) {
    const Json one = json_of(queens + how + " --seed 1");
    EXPECT_EQ(one["status"], "optimal") << how;
    EXPECT_TRUE(one["solution"] != json_of(queens + how + " --seed 2")["solution"]) << how;
  }
}

TEST(HillClimb, CopesWithAllQueensOnOneDiagonal) {
  std::string diagonal;
  for (int row = 1; row <= 3000; ++row) diagonal += std::to_string(row) + " ";
  const support::Folder folder;
  const std::string file = folder.write("diagonal", diagonal);
  EXPECT_EQ(json_of("eval --problem nqueens --n 3000 --solution-file " + file)["objective"], 3000 * 2999 / 2);
  EXPECT_EQ(json_of(queens + "--n 3000 --seed 1 --init-file " + file)["status"], "optimal");
}

}  // namespace hillclimb_test
