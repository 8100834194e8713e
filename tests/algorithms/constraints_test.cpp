#include <metaopt/penalty.hpp>

#include "support/in_process.hpp"

namespace constraints_test {

using metaopt::Score;

TEST(Penalty, StartsWhereATypicalViolationCostsAsMuchAsATypicalChange) {
  metaopt::Penalty penalty;
  penalty.observe({0, 5}, {0, 9});
  penalty.adapt(2);
  EXPECT_EQ(penalty.weigh({3, 1}), (Score{3, 1})) << "no violation has been seen";
  penalty.observe({0, 100}, {2, 40});
  penalty.adapt(2);
  EXPECT_DOUBLE_EQ(penalty.weight(), 30);
  penalty.adapt(2);
  EXPECT_DOUBLE_EQ(penalty.weigh({3, 1}).cost, 181);
  EXPECT_LT(penalty.weigh({1e300, 0}), penalty.weigh({metaopt::infinity, 0}));
}

// No flip leads from one solution to another, so a search that never lets the violation rise stays where it first
// arrives, at about 390. The optimum is the sum of 0 to 19.
TEST(Constraints, SearchesCrossInfeasibleGroundAndReportTheBestFeasibleSeen) {
  for (const char* algorithm : {"annealing --neighborhood flip", "tabu --neighborhood flip",
                                "ils --local-search 'hillclimb --neighborhood flip'", "ga", "de", "cmaes"}) {
    for (const char* seed : {"1", "2"}) {
      const support::Json result = in_process::json_of(
          support::plugin("models") + "--problem halves --max-evals 15000 --algo " + algorithm + " --seed " + seed);
      EXPECT_EQ(result["feasible"], true) << algorithm;
      EXPECT_LE(result["objective"], 260) << algorithm;
      EXPECT_EQ(result["objective"], result["least_seen"]) << algorithm;
    }
  }
}

TEST(Constraints, AnInfiniteObjectiveDoesNotHideTheViolation) {
  for (const char* algorithm : {"annealing", "tabu", "ga", "de", "cmaes"}) {
    const support::Json result = in_process::json_of(
        support::plugin("models") + "--problem plants --hidden --seed 1 --max-evals 5000 --algo " + algorithm);
    EXPECT_EQ(result["feasible"], true) << algorithm;
  }
  metaopt::Penalty penalty;
  penalty.observe({0, 1}, {1, 2});
  penalty.adapt(1);
  EXPECT_LT(penalty.weigh({1, metaopt::infinity}), penalty.weigh({2, metaopt::infinity}));
  EXPECT_LT(penalty.weigh_against_best({1, 1000}, {2, 0}), penalty.weigh_against_best({3, -1000}, {2, 0}))
      << "a new best goes first";
}

TEST(Constraints, AnOptimumExactlyOnABoundIsHit) {
  for (const char* algorithm : {"auto", "de", "cmaes"}) {
    const support::Json result = in_process::json_of(support::plugin("models") +
                                                     "--problem plants --seed 1 --max-evals 30000 --algo " + algorithm);
    EXPECT_LT(result["objective"], 200) << algorithm << " has more than one plant open";
  }
}

}  // namespace constraints_test
