// Several problems in one experiment, and what the summary says of ranks and settings.

#include <set>

#include "cli/compare_fixture.hpp"

namespace compare_report_test {

using support::Json;
using testing::HasSubstr;

constexpr auto briefly = " --algo random --algo hillclimb --max-evals 300 --runs 2 --seed 1";

TEST_F(Compare, EachProblemTakesTheOptionsThatFollowIt) {
  const Json found = compare(
      std::string(
          "--problem tsp --n 20,30 --problem qap --problem nqueens --n 9 --problem 'function --function sphere'") +
      briefly);
  std::vector<std::string> labels;
  for (const Row& row : rows()) labels.push_back(row.at("instance"));
  EXPECT_THAT(std::set(labels.begin(), labels.end()),
              testing::ElementsAre("function function=sphere", "nqueens n=9", "qap n=9", "tsp n=20", "tsp n=30"));
  const Json alone =
      Json::parse(shell(std::string("metaopt compare --json --out alone --problem qap --n 9") + briefly).out);
  EXPECT_EQ(found["instances"]["qap n=9"]["contenders"]["random"]["objective"],
            alone["instances"]["n=9"]["contenders"]["random"]["objective"]);
  EXPECT_EQ(compare(std::string("--problem 'qap --n 9' --problem 'nqueens --n 9' --problem function --function sphere "
                                "--problem tsp --n 30,20") +
                    briefly)["ranking"],
            found["ranking"]);
  EXPECT_EQ(rows().size(), 20U);
  EXPECT_EQ(found["friedman"]["pairs"].size(), 1U);
}

TEST_F(Compare, RefusesAnOptionWhoseProblemIsUnclear) {
  expect_refusal(std::string("--problem function --n 3 --problem tsp --function sphere") + briefly,
                 "put it after --problem function");
  expect_refusal(std::string("--problem 'tsp --max-evals 5' --problem qap") + briefly,
                 "is no option of the problem 'tsp'");
  expect_refusal(std::string("--problem tsp --target 5 --problem qap") + briefly,
                 "give one for each in this order: tsp, qap");
  expect_refusal(std::string("--problem tsp --history all.csv") + briefly, "--history is for a single run");
}

TEST_F(Compare, NoRankContradictsAVerdict) {
  const Json found = compare(
      "--problem knapsack --n 25 --algo backtracking --algo hillclimb --algo tabu --algo ga "
      "--algo annealing --runs 12 --max-evals 9000 --seed 1")["instances"]["n=25"];
  int decided = 0;
  for (const Json& pair : found["pairs"]) {
    EXPECT_EQ(pair["by"], "evaluations");
    if (pair.value("corrected_p", 1.0) >= 0.05) continue;
    ++decided;
    const auto rank = [&](const char* which) { return found["contenders"][pair[which].get<std::string>()]["rank"]; };
    EXPECT_EQ(rank("first") < rank("second"), pair["effect"] > 0.5) << pair;
  }
  EXPECT_GT(decided, 0);
}

TEST_F(Compare, ListsOnlySettingsThatDiffer) {
  const std::string common =
      "--max-evals 50 --runs 1 --json --algo hillclimb --algo tabu --algo backtracking --algo 'ga --population 9,11' ";
  for (const std::string problem : {"--problem qap --n 8,9", "--problem function --n 8,9"}) {
    const Json differences =
        Json::parse(shell("rm -rf out; metaopt compare --out out " + common + problem).out)["differences"];
    EXPECT_TRUE(differences.contains("population")) << problem;
    for (const char* equal : {"n", "seed", "max-evals", "neighborhood", "tenure"})
      EXPECT_FALSE(differences.contains(equal)) << equal;
  }
}

TEST_F(Compare, TheHeadingNamesTheFunctionOrTheInstances) {
  const auto heading = [&](const std::string& problem) {
    return pieces(shell("rm -rf out; metaopt compare --out out " + problem + briefly).out, ':').at(0);
  };
  EXPECT_EQ(heading("--problem function"), "function (rastrigin)");
  EXPECT_EQ(heading("--problem function --function ackley --n 3,4"), "function (ackley, n=3, n=4)");
  EXPECT_THAT(stored("report.html"), HasSubstr("<h1>A comparison on function (ackley, n=3, n=4)</h1>"));
  EXPECT_EQ(heading("--problem qap --subject wards"), "wards");
}

}  // namespace compare_report_test
