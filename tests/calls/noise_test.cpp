#include <cmath>

#include "model_fixture.hpp"
#include "support/in_process.hpp"

namespace noise_test {

using in_process::json_of;
using support::Json;
using support::without_config;

const std::string problem = support::plugin("calls") + "--problem ";

double true_value(const Json& result) {
  double sum = 0;
  for (const double value : result["variables"]["x"]) sum += (value - 1) * (value - 1);
  return sum;
}

TEST(Noise, TheTrueValueIsMostlyWithinTwoStandardErrors) {
  constexpr int seeds = 60;
  int within = 0;
  double bias = 0;
  for (int seed = 1; seed <= seeds; ++seed) {
    const Json result = json_of(problem + "noisy-bowl --algo cmaes --max-evals 600 --seed " + std::to_string(seed));
    ASSERT_EQ(result["evaluations"], 600);
    ASSERT_GE(result["samples"], 30);
    const double off =
        (result["objective"].get<double>() - true_value(result)) / result["standard_error"].get<double>();
    within += std::abs(off) < 2 ? 1 : 0;
    bias += off / seeds;
  }
  EXPECT_GE(within, 53);
  EXPECT_LT(within, seeds);
  EXPECT_LT(std::abs(bias), 0.4);
}

TEST(Noise, ATargetIsReachedOnlyWhenFreshSamplesConfirmIt) {
  for (int seed = 1; seed <= 5; ++seed) {
    const std::string run = problem + "noisy-bowl --algo cmaes --max-evals 4000 --seed " + std::to_string(seed);
    const Json reached = json_of(run + " --target 1");
    EXPECT_EQ(reached["stop"], "target") << seed;
    EXPECT_LE(true_value(reached), 1) << seed;
    EXPECT_GE(reached["samples"], 10);
    const Json impossible = json_of(run + " --target=-0.5");
    EXPECT_EQ(impossible["stop"], "evaluations") << "though a third of the draws near the optimum are below it";
    EXPECT_EQ(impossible["evaluations"], 4000);
  }
}

TEST(Noise, OneSeedGivesOneAnswerAlsoWhenResumed) {
  const support::Folder folder;
  const std::string file = support::quote(folder.path() / "saved");
  for (const std::string algorithm : {"ga", "ga --islands 3 --population 8", "ga-classroom", "de", "cmaes", "hillclimb",
                                      "tabu", "ils", "annealing --cooling-evals 500", "random"}) {
    const std::string run = problem + "noisy-ones --seed 4 --algo " + algorithm;
    const Json whole = json_of(run + " --max-evals 2000 --threads 1");
    EXPECT_EQ(whole["status"], "best-found") << algorithm;
    EXPECT_EQ(whole["evaluations"], 2000) << algorithm;
    json_of(run + " --max-evals 333 --overwrite --checkpoint " + file);
    Json resumed = json_of("resume " + file + " --max-evals 2000 --threads 3");
    resumed["calls"] = whole["calls"];  // the first job took samples too
    EXPECT_EQ(without_config(resumed), without_config(whole)) << algorithm;
  }
}

TEST(Noise, ALuckyScoreIsNotTrustedForEver) {
  const support::Folder folder;
  const std::string log = support::quote(folder.path() / "log");
  for (const std::string algorithm :
       {"ga", "ga --replacement plus", "ga-classroom", "de", "annealing", "ils --accept-worse 0"}) {
    const Json result =
        json_of(problem + "lucky-start --seed 1 --max-evals 3000 --log " + log + " --algo " + algorithm);
    EXPECT_EQ(result["objective"], 12) << algorithm;
    EXPECT_EQ(support::shell("grep -E '^(generation|move)' " + log + " | tail -1 | grep -cv ' 10[01][0-9]'").out, "1\n")
        << algorithm;
  }
}

TEST_F(ExternalModel, ANoisyModelGetsANewSeedForEachCallAndIsSampledAtTheEnd) {
  write_model("echo $seed >>seeds; echo $((seed % 100)) $((seed % 2 * 3 - 2))",
              "noisy = true\nsamples = 8\nconstraints = [\"slack\"]");
  const Json result = solve("--algo random --max-evals 12");
  EXPECT_EQ(shell("sort -u seeds | wc -l").out, "12\n");
  const std::vector<std::string> seeds = lines("seeds");
  const auto samples = result["samples"].get<std::size_t>();
  ASSERT_GE(samples, 8U);
  double sum = 0;
  double squares = 0;
  for (std::size_t i = seeds.size() - samples; i < seeds.size(); ++i) {
    sum += std::stoi(seeds[i]) % 100;
    squares += std::pow(std::stoi(seeds[i]) % 100, 2);
  }
  const auto count = static_cast<double>(samples);
  EXPECT_NEAR(result["objective"], sum / count, 1e-9);
  EXPECT_NEAR(result["standard_error"], std::sqrt((squares - sum * sum / count) / (count - 1) / count), 1e-9);
  EXPECT_EQ(result["feasible"], result["constraints"]["slack"] <= 0);
}

TEST(Noise, CheckAcceptsIt) {
  const support::Outcome outcome =
      support::metaopt("check " + support::quote(support::build_folder() / "tests/calls.so") + " --only noisy-bowl");
  EXPECT_THAT(outcome.out, testing::HasSubstr("1 passed"));
}

TEST(Noise, TheResultKeepsAMarginFromANoisyConstraint) {
  for (const std::string options : {"--algo cmaes --max-evals 150", "--algo ga --max-evals 3000"}) {
    int good = 0;
    for (int seed = 1; seed <= 10; ++seed) {
      const Json result = json_of(problem + "noisy-limit " + options + " --seed " + std::to_string(seed));
      good += result["feasible"] == true && result["objective"] > 0 && result["objective"] < 1.5 ? 1 : 0;
    }
    EXPECT_GE(good, 8) << options;
  }
}

}  // namespace noise_test
