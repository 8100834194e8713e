#include "support/in_process.hpp"

namespace ils_test {

using in_process::json_of;
using support::Json;

Json optimum_of(const std::string& problem) { return json_of(problem + " --algo backtracking")["objective"]; }

TEST(Ils, ReachesTheProvedOptimumOfEachKindOfProblem) {
  for (const std::string problem : {"--problem tsp --n 22", "--problem knapsack --n 20", "--problem nqueens --n 12"}) {
    EXPECT_EQ(json_of(problem + " --algo ils --seed 1 --max-iterations 2000")["objective"], optimum_of(problem))
        << problem;
  }
  EXPECT_LT(json_of("--problem function --n 4 --algo ils --seed 1 --max-iterations 200")["objective"], 0.001);
}

TEST(Ils, ImprovesOnItsFirstLocalOptimum) {
  const std::string run = "--problem tsp --n 200 --algo ils --seed 1 --max-iterations ";
  const Json longer = json_of(run + "1000");
  EXPECT_EQ(longer["iterations"], 1000);
  EXPECT_LT(longer["objective"].get<double>(), 0.99 * json_of(run + "1")["objective"].get<double>());
}

TEST(Ils, KeepsWhatADescentFoundBeforeTheBudgetEnded) {
  const std::string run = "--problem tsp --n 300 --algo ils --init random --seed 1 --max-evals ";
  const Json cut = json_of(run + "3000");
  EXPECT_LE(cut["evaluations"], 3000);
  EXPECT_EQ(cut["stop"], "evaluations");
  EXPECT_EQ(cut["iterations"], 0);
  EXPECT_LT(cut["objective"], json_of(run + "1")["objective"]);
}

TEST(Ils, TheKindOfBudgetDoesNotChangeThePath) {
  const std::string run = "--problem tsp --n 150 --algo ils --seed 2 ";
  const Json by_iterations = json_of(run + "--max-iterations 300");
  EXPECT_EQ(json_of(run + "--max-evals " + by_iterations["evaluations"].dump())["solution"], by_iterations["solution"]);
}

TEST(Ils, ARunResumedInMidDescentEqualsTheUninterruptedOne) {
  const support::Folder folder;
  const std::string run = "--problem tsp --n 150 --algo ils --seed 3 --max-evals ";
  const Json whole = json_of(run + "100000");
  for (const std::string cut : {"50", "40001"}) {  // in the first descent, and in a later one
    const std::string checkpoint = support::quote(folder.path() / cut);
    json_of(run + cut + (" --checkpoint " + checkpoint));
    const Json resumed = json_of("resume " + checkpoint + " --max-evals 100000");
    for (const char* key : {"solution", "iterations", "evaluations"}) EXPECT_EQ(resumed[key], whole[key]) << cut;
  }
}

TEST(Ils, WorksOnTheSmallestTours) {
  for (const char* size : {"1", "2", "3", "4", "5"}) {
    const std::string problem = std::string("--problem tsp --n ") + size;
    for (const char* algorithm : {" --algo ils", " --algo ga --crossover eax"}) {
      EXPECT_EQ(json_of(problem + algorithm + " --seed 1 --max-iterations 9")["objective"], optimum_of(problem))
          << size;
    }
  }
}

TEST(Eax, BeatsLocalSearchAndRepeatsOnAnyNumberOfThreads) {
  const std::string run = "--problem tsp --n 120 --algo ga --crossover eax --population 20 --seed 1 --generations ";
  const Json result = json_of(run + "20 --threads 1");
  EXPECT_LT(result["objective"], json_of(run + "1")["objective"]);
  EXPECT_EQ(support::repeatable(result), support::repeatable(json_of(run + "20 --threads 2")));
}

TEST(Eax, IsRefusedWithoutDistances) {
  EXPECT_TRUE(support::refused("--problem nqueens --algo ga --crossover eax", "offers the distances"));
}

TEST(Random, DrawsOneGenomePerEvaluationAndKeepsTheBest) {
  const std::string problem = "--problem tsp --n 6";
  const Json result = json_of(problem + " --algo random --seed 1 --max-evals 1000");
  EXPECT_EQ(result["evaluations"], 1000);
  EXPECT_EQ(result["iterations"], 999);
  EXPECT_EQ(result["objective"], optimum_of(problem));
}

}  // namespace ils_test
