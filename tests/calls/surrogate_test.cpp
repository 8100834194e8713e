#include <algorithm>
#include <metaopt/score.hpp>

#include "support/in_process.hpp"

namespace surrogate_test {

using in_process::json_of;
using support::Json;

/// Of three seeds; infinite where the result is not feasible.
double median_objective(const std::string& run) {
  std::vector<double> objectives;
  for (const char* seed : {" --seed 1", " --seed 2", " --seed 3"}) {
    const Json result = json_of(run + seed);
    objectives.push_back(result["feasible"] == true ? result["objective"].get<double>() : metaopt::infinity);
  }
  std::ranges::sort(objectives);
  return objectives[1];
}

TEST(Surrogate, BeatsRandomSearchByFarInFewEvaluations) {
  const std::string run = "--problem function --function sphere --n 4 --instance-seed 1 --max-evals 40 --algo ";
  const double random = median_objective(run + "random");
  EXPECT_LT(median_objective(run + "surrogate"), random / 100);
  EXPECT_LT(median_objective(run + "surrogate --batch 4"), random / 30);
}

TEST(Surrogate, AutoPicksItOrASmallPopulationFromTheBudget) {
  const auto chosen = [](const std::string& run) { return json_of(run + " --seed 1 --max-iterations 0")["config"]; };
  const std::string fragile = support::plugin("calls") + "--problem fragile ";
  EXPECT_EQ(json_of(fragile + "--seed 1 --max-evals 12")["chosen"], "surrogate");
  EXPECT_EQ(json_of("--problem function --n 3 --max-evals 12")["chosen"], "surrogate");
  EXPECT_THAT(json_of("--problem function --n 3 --max-evals 1000")["chosen"].dump(), testing::HasSubstr("cmaes"));
  EXPECT_EQ(chosen(fragile + "--algo ga")["population"], 16);
}

TEST(Surrogate, ResumesExactlyOnAMixedModelWithConstraints) {
  const support::Folder folder;
  const std::string file = support::quote(folder.path() / "saved");
  const std::string run = support::plugin("models") + "--problem everything --algo surrogate --batch 3 --seed 1 ";
  json_of(run + "--max-evals 5 --checkpoint " + file);
  json_of("resume " + file + " --max-evals 25");
  EXPECT_EQ(support::without_config(json_of("resume " + file + " --max-evals 33")),
            support::without_config(json_of(run + "--max-evals 33")));
}

TEST(Surrogate, TakesPlateausAndInfinities) {
  const std::string ones = support::plugin("awkward") + "--problem ones --algo surrogate --seed 1 --max-evals 30 ";
  EXPECT_EQ(json_of(ones + "--n 8 --trouble infinite")["objective"], 7);
  for (const char* length : {"1", "9"}) EXPECT_EQ(json_of(ones + "--trouble flat --n " + length)["objective"], 0);
}

TEST(Surrogate, EndsWhenNothingIsLeftToEvaluate) {
  const Json result = json_of("--problem qap --n 4 --algo surrogate --max-evals 100 --seed 1");
  EXPECT_EQ(result["evaluations"], 24);
  EXPECT_EQ(result["objective"], json_of("--problem qap --n 4 --algo backtracking")["objective"]);
}

}  // namespace surrogate_test
