// What counts as success: targets, proved optima and mere bounds.

#include "cli/compare_fixture.hpp"

namespace compare_goal_test {

using support::Json;
using testing::HasSubstr;

/// The best packing is worth 295, and Dantzig's bound is 312.
constexpr auto ten_items = "10 269\n55 95\n10 4\n47 60\n5 32\n4 23\n50 72\n8 80\n61 62\n85 65\n87 46\n";

TEST_F(Compare, AProvedOptimumIsEverybodysGoal) {
  // Backtracking comes last, so that its proof changes rows that are written already.
  const std::string common = "--problem knapsack --instance " + folder_.write("ten", ten_items);
  const std::string arguments =
      common + " --algo random --algo ils --algo backtracking --max-evals 400 --seed 1 --threads 1";
  const Json first = compare(arguments + " --runs 4");
  const Json& found = first["instances"]["ten"];
  EXPECT_THAT(found["goal"].get<std::string>(), HasSubstr("reaching 295, which backtracking proved optimal"));
  EXPECT_EQ(found["contenders"]["ils"]["successes"], 4);
  for (const Row& row : rows()) EXPECT_EQ(row.at("success"), row.at("objective") == "295" ? "1" : "0");

  // The same runs stop at 295 if they are told of it.
  const Json told = Json::parse(shell("metaopt compare --json --out told --runs 4 --target 295 " + arguments).out);
  for (const char* name : {"random", "ils", "backtracking"}) {
    const Json& exact = told["instances"]["ten"]["contenders"][name];
    const Json& seen = found["contenders"][name];
    EXPECT_EQ(seen["successes"], exact["successes"]) << name;
    EXPECT_EQ(seen["expected_effort"], exact["expected_effort"]) << name;
  }

  EXPECT_EQ(compare(arguments), first);
  EXPECT_EQ(attempt(arguments + " --runs 5").err, "");
  EXPECT_EQ(rows().size(), 15U);
}

TEST_F(Compare, ARunCountsOnlyUntilItsTargetEvenInsideAGeneration) {
  const std::string tours = "--problem tsp --n 50 --target 1e7 --algo ga --runs 2 --seed 1 --max-evals ";
  const auto effort = [&](const std::string& budget) {
    return Json::parse(shell("metaopt compare --json --out " + budget + " " + tours + budget)
                           .out)["instances"]["n=50"]["contenders"]["ga"]["expected_effort"];
  };
  EXPECT_LT(effort("9000"), 2000);
  EXPECT_EQ(effort("9000"), effort("5000"));
}

TEST_F(Compare, ABoundIsNoGoal) {
  const std::string arguments =
      "--problem knapsack --algo ils --max-evals 1 --runs 1 --instance " + folder_.write("ten", ten_items);
  const std::string text = attempt(arguments).out;
  EXPECT_THAT(text, HasSubstr("No solution can beat 312, but no run reached that"));
  EXPECT_THAT(text, HasSubstr("A run may take 1 evaluation."));
  EXPECT_THAT(text, testing::Not(HasSubstr("0/1 (")));
  EXPECT_THAT(
      shell("metaopt compare --out high --algo backtracking --target 300 " + arguments + " --max-evals 999").out,
      HasSubstr("the target, 300. But no solution can beat 295."));
}

TEST_F(Compare, EachInstanceCanHaveItsTarget) {
  const std::string tours = "--problem tsp --algo random --max-evals 5 --runs 2 ";
  expect_refusal(tours + "--n 40,50 --target 1,2,3",
                 "--target has 3 values for 2 instances; give one for all, or one for each in this order: n=40, n=50");
  expect_refusal(tours + "--n 40,50 --target 1,x", "--target must be");
  const Json found = compare(tours + "--n 40,50 --target 1,1e9")["instances"];
  EXPECT_EQ(found["n=40"]["contenders"]["random"]["successes"], 0);
  EXPECT_EQ(found["n=50"]["contenders"]["random"]["successes"], 2);
  EXPECT_THAT(found["n=50"]["goal"].get<std::string>(), HasSubstr("the target, 1000000000."));
  EXPECT_EQ(compare(tours + "--n 50 --target 1000000000 --n 40 --target 1")["instances"], found);
  expect_refusal(tours + "--n 40,50 --target 2,1e9", "for the instance n=40, --target was 1 and is now 2");
}

TEST_F(Compare, ARealParameterTakesAList) {
  const Json found =
      compare("--problem knapsack --algo backtracking --runs 1 --max-evals 99 --capacity 4.5,6 --instance " +
              folder_.write("two", "2 5\n3 4\n2 2\n"))["instances"];
  EXPECT_EQ(found.at("two capacity=4.5")["contenders"]["backtracking"]["objective"][2], 3);
  EXPECT_EQ(found.at("two capacity=6")["contenders"]["backtracking"]["objective"][2], 5);
}

}  // namespace compare_goal_test
