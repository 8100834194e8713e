#include "support/in_process.hpp"

// What operators are shown. Those of tests/plugins/steps.cpp end the run with an error if it is wrong.

namespace learning_test {

using in_process::json_of;
using support::Json;

const std::string slope = support::plugin("steps") + "--problem slope --seed 1 ";

Json row_of(const Json& result, const std::string& name) {
  for (const Json& row : result["operators"]) {
    if (row["name"] == name) return row;
  }
  return {};
}

TEST(Learning, ATinyStepSucceedsHalfOfTheTimeWhateverTheCrossover) {
  const std::string run = slope + "--algo ga --population 2000 --generations 5 --mutation-rate 1 --mutation ";
  for (const auto& [options, least_measured] :
       {std::pair("tiny --crossover none", 10'000), std::pair("tiny", 800), std::pair("tiny --brood 4", 1600),
        std::pair("tiny-learner --crossover blend --crossover-rate 1", 1000)}) {
    const std::string name(options, std::strcspn(options, " "));
    const Json row = row_of(json_of(run + options), name);
    EXPECT_GE(row["uses"], 10'000) << options;
    EXPECT_GE(row["measured_uses"], least_measured) << options;
    EXPECT_NEAR(row["improvements"].get<double>() / row["measured_uses"].get<double>(), 0.5, 0.06) << options;
  }
}

TEST(Learning, OnlyAMutationThatLearnsCostsEvaluations) {
  const std::string run = slope + "--algo ga --generations 1 --mutation-rate 1 --crossover blend --crossover-rate 1 ";
  EXPECT_EQ(json_of(run + "--mutation tiny")["evaluations"], 200);
  EXPECT_THAT(json_of(run + "--mutation tiny-learner")["evaluations"].get<int>(),
              testing::AllOf(testing::Gt(200), testing::Le(210)));
}

TEST(Learning, AnOperatorSeesTheShareOfTheBudget) {
  const std::string run = slope + "--algo ga --population 10 --mutation clock --mutation-rate 1 --crossover none ";
  EXPECT_EQ(json_of(run + "--generations 20")["solution"][0], -19.0 / 20);
  EXPECT_EQ(json_of(run + "--generations 20 --time-limit 500")["solution"][0], -19.0 / 20);
  EXPECT_EQ(json_of(run + "--max-evals 100")["solution"][0], -0.9);
  // A local search sees the share of the search around it.
  const std::string nested =
      "--algo ils --perturbation tiny --max-iterations 2 --local-search 'ga --population 4 --crossover none --mutation "
      "clock --mutation-rate 1 --generations 50'";
  EXPECT_GE(json_of(slope + nested)["solution"][0], -0.5);
  // With only a time limit, the clock must do.
  EXPECT_EQ(json_of(run + "--time-limit 500 --target=-3.000001")["stop"], "target");
}

TEST(Learning, AnObserverIsShownChildrenWithTheirParentsAndResumesExactly) {
  const support::Folder folder;
  const std::string saved = support::quote(folder.path() / "saved");
  for (const std::string options :
       {"ga --population 9 --mutation witness,polynomial", "ga --population 6 --brood 5 --mutation witness",
        "ga --population 6 --islands 2 --mutation witness", "ga-classroom --population 20 --mutation witness"}) {
    const std::string run = slope + "--algo " + options;
    json_of(run + " --max-evals 333 --overwrite --checkpoint " + saved);
    const Json whole = support::without_config(json_of(run + " --max-evals 2000 --threads 1"));
    EXPECT_EQ(support::without_config(json_of("resume " + saved + " --max-evals 2000 --threads 3")), whole) << options;
  }
  EXPECT_EQ(json_of(slope +
                    "--algo ga --mutation witness --mutation-rate 1 --crossover none --generations 250")["solution"][3],
            -1);
}

TEST(Learning, AReplacementSeesTheChildrenAndTheirDistances) {
  EXPECT_EQ(json_of(slope + "--algo ga --population 7 --replacement reads-children --generations 20")["iterations"],
            20);
}

TEST(Learning, ACrossoverGetsDistinctParentsHoweverFewAreSelected) {
  const std::string run = slope + "--algo ga --crossover four-parents --selection tournament:size=50 --generations 20 ";
  EXPECT_EQ(json_of(run + "--population 4")["iterations"], 20);
  EXPECT_TRUE(support::refused(run + "--population 3", "needs 4 different parents"));
}

TEST(Sequences, TheGaFindsAListOfUnknownLength) {
  for (const char* options : {"", "--algo ga --crossover two-point --mutation insert,delete,reset"}) {
    EXPECT_EQ(json_of(support::plugin("steps") + "--problem digits --seed 1 " + options)["solution"],
              Json({3, 1, 4, 1, 5, 9, 2}));
  }
}

}  // namespace learning_test
