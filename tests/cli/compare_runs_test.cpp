// What a comparison runs, and what it makes of the runs.

#include "cli/compare_fixture.hpp"

namespace compare_runs_test {

using support::Json;
using testing::HasSubstr;

TEST_F(Compare, EveryRowIsTheRunThatItsSeedGivesAlone) {
  const std::string common = "--problem nqueens --max-evals 600 --init random" + plugin();
  compare(common +
          " --n 6,12 --runs 2 --seed 41 --threads 3 --algo backtracking --algo annealing"
          " --algo 'ga --population 10 --islands 2' --algo 'ga --population 10 --mutation wayward'");
  const std::vector<Row> all = rows();
  ASSERT_EQ(all.size(), 16U);
  for (const Row& row : all) {
    EXPECT_THAT(row.at("seed"), testing::AnyOf("41", "42"));
    const std::string run =
        " --" + row.at("instance") + " --algo '" + row.at("algorithm") + "' --seed " + row.at("seed");
    const Json alone =
        Json::parse(shell("metaopt --json --threads 1 " + common + run + " | sed 's/wayward is here//'").out);
    for (const char* name : {"objective", "evaluations", "iterations"})
      EXPECT_EQ(row.at(name), alone[name].dump()) << run;
    for (const char* name : {"status", "stop"}) EXPECT_EQ(row.at(name), alone[name].get<std::string>()) << run;
    EXPECT_EQ(row.at("success"), alone["objective"] == 0 ? "1" : "0");
    EXPECT_EQ(row.at("nodes"), alone.contains("nodes") ? alone["nodes"].dump() : "");
  }
}

TEST_F(Compare, RefusesBeforeItMakesAnything) {
  const std::string queens = "--problem nqueens --algo hillclimb ";
  expect_refusal(queens + "--algo gaa", "did you mean ga?");
  expect_refusal(queens + "--algo 'ga --populaton 5'", "did you mean --population?");
  expect_refusal(queens + "--algo 'ga --population 0'", "--population must be");
  expect_refusal(queens + "--algo 'ga --mutation gaussian'", "does not fit");
  expect_refusal(queens + "--algo 'ga --max-evals 5' --max-evals 9", "equal budgets");
  expect_refusal(queens + "--algo 'ga --generations 5'", "equal budgets");
  expect_refusal(queens + "--algo 'ga --n 9'", "--n holds for all contenders");
  expect_refusal(queens + "--algo 'ga --seed 9'", "--seed holds for all contenders");
  expect_refusal(queens + "--algo 'ga --target 1'", "--target holds for all contenders");
  expect_refusal(queens + "--algo hillclimb", "given twice");
  expect_refusal(queens + "--n 8,x", "--n must be");
  expect_refusal(queens + "--instance absent.txt", "cannot read absent.txt");
  expect_refusal(queens + "--n 8,9 --runs 1000000", "at most 1,000,000 runs");
  expect_refusal("--problem tsp --algo ils --instance " + folder_.write("bad.tsp", "DIMENSION: x\n"), "bad.tsp:1");
  EXPECT_TRUE(support::refused("compare " + queens, "--out is missing"));
}

TEST_F(Compare, AFailureIsARowAndTheRestGoOn) {
  std::string arguments = "--problem nqueens --n 40 --runs 2 --max-evals 500 --algo hillclimb" + plugin();
  for (const char* how : {"throws", "crashes", "exits"})
    arguments += std::string(" --algo 'ga --mutation wayward:how=") + how + "'";
  const support::Outcome outcome = attempt(arguments);
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "wayward is here\n");
  EXPECT_THAT(outcome.out, HasSubstr("how=crashes failed on n=40 in 2 of 2 runs"));
  const std::vector<Row> all = rows();
  ASSERT_EQ(all.size(), 8U);
  EXPECT_EQ(all[0].at("error"), "it crashed (Aborted)");
  EXPECT_EQ(all[2].at("error"), "it ended its process with exit status 0");
  EXPECT_THAT(all[4].at("error"), HasSubstr(R"(=1+1, ""<b>bold</b>"" and more")"));
  for (const Row& row : all) EXPECT_EQ(row.at("status") == "error", row.at("algorithm") != "hillclimb");
}

TEST_F(Compare, AHangIsKilledAndDeletingItsRowTriesAgain) {
  const std::string arguments =
      "--problem nqueens --n 40 --runs 1 --time-limit 0.5 --max-evals 50 --algo 'ga --population 4 --mutation-rate 1 "
      "--mutation wayward:how=waits'" +
      plugin();
  folder_.write("hold", "");
  EXPECT_EQ(attempt(arguments + " --grace 0.2").status, 1);
  EXPECT_THAT(rows().at(0).at("error"), HasSubstr("killed 0.2 s after its time limit"));
  EXPECT_EQ(shell("rm hold; sed -i /killed/d out/runs.csv").status, 0);
  compare(arguments);
  ASSERT_EQ(rows().size(), 1U);
  EXPECT_EQ(rows()[0].at("status"), "best-found");
}

TEST_F(Compare, AContenderThatDoesNotSuitTheProblemIsARow) {
  const Json summary = compare("--problem function --n 40 --algo backtracking --algo random --max-evals 9 --runs 2");
  const Json& contenders = summary["instances"]["n=40"]["contenders"];
  EXPECT_EQ(contenders["backtracking"]["failures"], 2);
  EXPECT_EQ(contenders["random"]["failures"], 0);
}

TEST_F(Compare, OrdersMaximaInfinitiesAndInfeasibleBests) {
  const Json found = compare(
      "--problem lottery --algo 'hillclimb --init greedy' --algo random --max-evals 1 --runs 41 "
      "--seed 1 --target=-2" +
      plugin())["instances"]["lottery"];
  std::vector<double> prizes;
  std::map<std::string, int> counts;
  for (const Row& row : rows()) {
    if (row.at("algorithm") != "random") continue;
    ++counts[row.at("objective")];
    prizes.push_back(std::stod(row.at("feasible") == "1" ? row.at("objective") : "-inf"));
  }
  ASSERT_THAT(counts, testing::IsSupersetOf({testing::Key("-inf"), testing::Key("-1"), testing::Key("100")}));
  std::ranges::sort(prizes);
  const Json& random = found["contenders"]["random"];
  EXPECT_EQ(random["successes"], counts["-1"] + counts["-2"]);
  EXPECT_EQ(random["objective"][0], nullptr);
  EXPECT_EQ(random["objective"][2], prizes[20]);
  EXPECT_EQ(random["objective"][4], -1);
  EXPECT_DOUBLE_EQ(random["expected_effort"], 41.0 / (counts["-1"] + counts["-2"]));
  EXPECT_EQ(found["contenders"]["hillclimb --init greedy"]["successes"], 0);
  // The greedy start's 100 only ties with itself, and loses even to minus infinity.
  EXPECT_DOUBLE_EQ(found["pairs"][0]["effect"], 0.5 * counts["100"] / 41);
}

TEST_F(Compare, TestsOnlyWhatDependsOnTheSeed) {
  const Json found = compare(
      "--problem nqueens --n 33 --algo 'backtracking --prune constraint' --algo random --algo hillclimb "
      "--algo 'backtracking --prune none' --max-evals 1500 --runs 8 --seed 1")["instances"]["n=33"];
  EXPECT_EQ(found["contenders"]["backtracking --prune constraint"]["runs_alike"], true);
  EXPECT_EQ(found["contenders"]["backtracking --prune constraint"]["unit"], "nodes");
  EXPECT_EQ(found["contenders"]["random"]["runs_alike"], false);
  const Json& pairs = found["pairs"];
  for (const std::size_t with_backtracking : {0, 1, 2, 4, 5}) EXPECT_FALSE(pairs[with_backtracking].contains("p"));
  EXPECT_EQ(pairs[0]["effect"], 0) << "each of 8 random boards beats having none";
  EXPECT_EQ(pairs[4]["effect"], 1);
  EXPECT_EQ(pairs[3]["by"], "evaluations");
  EXPECT_DOUBLE_EQ(pairs[3]["corrected_p"], pairs[3]["p"].get<double>());
  EXPECT_EQ(pairs[3]["verdict"], "hillclimb does better than random; the effect is large.");
}

TEST_F(Compare, CorrectsForEveryTestThatItMakes) {
  const Json pairs = compare(
      "--problem nqueens --n 33 --algo backtracking --algo random --algo hillclimb --algo ga "
      "--max-evals 1500 --runs 8 --seed 1")["instances"]["n=33"]["pairs"];
  double least = 1;
  double least_corrected = 1;
  for (const Json& pair : pairs) {
    least = std::min(least, pair.value("p", 1.0));
    least_corrected = std::min(least_corrected, pair.value("corrected_p", 1.0));
  }
  EXPECT_DOUBLE_EQ(least_corrected, 3 * least);
}

TEST_F(Compare, TestsAContenderThatFindsTheOptimumAtOnce) {
  const Json pair =
      compare("--problem tsp --n 12 --runs 10 --seed 1 --max-evals 20000 --algo ga --algo random")["instances"]["n=12"]
                                                                                                  ["pairs"][0];
  EXPECT_LT(pair.at("p"), 0.01);
  EXPECT_THAT(pair["verdict"].get<std::string>(), testing::StartsWith("ga finds better solutions than random; "));
}

TEST_F(Compare, DoesNotTestTwoRepeatedResults) {
  const Json pair = compare(
      "--problem nqueens --n 33 --runs 8 --max-evals 9999 --algo backtracking --algo 'backtracking --prune none'")
      ["instances"]["n=33"]["pairs"][0];
  EXPECT_FALSE(pair.contains("p"));
  EXPECT_THAT(pair["verdict"].get<std::string>(), HasSubstr("No test: the runs of each all look alike."));
}

TEST_F(Compare, AProofIsASuccess) {
  const Json found = compare("--problem nqueens --n 3,4 --algo backtracking --algo random --max-evals 500 --runs 2");
  EXPECT_EQ(found["instances"]["n=3"]["contenders"]["backtracking"]["successes"], 2);
  EXPECT_EQ(found["instances"]["n=3"]["contenders"]["random"]["successes"], 0);
  EXPECT_THAT(shell("metaopt compare --problem tsp --n 40 --algo random --max-evals 5 --runs 1 --out tours").out,
              HasSubstr("there is no success to count"));
}

TEST_F(Compare, RanksGiveTheSameRows) {
  if (!std::filesystem::exists(support::build_folder() / "lib/metaopt/mpi/transport.so")) GTEST_SKIP() << "no MPI";
  const std::string arguments =
      " --problem nqueens --n 10,20 --algo 'ga --islands 2' --algo hillclimb --runs 5 --seed 3 "
      "--algo 'ga --mutation wayward:how=crashes' --max-evals 2000 --threads 1" +
      plugin();
  compare(arguments);
  const std::vector<Row> alone = rows();
  const support::Outcome outcome = shell("rm -r out; " + support::mpirun(3, "compare --json --out out" + arguments));
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(Json::parse(outcome.out)["complete"], true);
  EXPECT_EQ(rows(), alone);
}

}  // namespace compare_runs_test
