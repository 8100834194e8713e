#include "model_fixture.hpp"

namespace outage_test {

using support::Json;
using testing::HasSubstr;

constexpr auto hundred_points = R"(
x = { type = "integer", min = 25, max = 34 }
y = { type = "integer", min = 67, max = 76 })";

TEST_F(ExternalModel, AnOutageStopsTheRunAndItsDesignsAreTriedAgain) {
  for (const std::string algorithm : {"auto", "ga --population 10", "random --workers 3", "de"}) {
    write_model("[ -e down ] && [ $(wc -l <calls) -gt 5 ] && exit 1\n" + std::string(bowl), "retries = 0",
                hundred_points);
    const std::string options = "--max-evals 600 --algo " + algorithm;
    const support::Outcome stopped = shell("rm -f calls saved; touch down; " + run(options + " --checkpoint saved"));
    EXPECT_EQ(stopped.status, 1) << algorithm;
    EXPECT_THAT(stopped.err, HasSubstr("calls in a row have failed")) << algorithm;
    EXPECT_LT(lines("calls").size(), 35U) << algorithm;
    const Json resumed = result_of("rm down; metaopt resume saved");
    EXPECT_EQ(resumed["failures"], 0) << algorithm;
    EXPECT_EQ(support::without_config(resumed), support::without_config(solve(options))) << algorithm;
  }
}

TEST_F(ExternalModel, ASlowCallThatBeganBeforeAnOutageCondemnsNoDesign) {
  write_model(
      "if [ -e down ]; then mkdir first || exit 1; until [ $(wc -l <calls) -gt 10 ]; do sleep 0.01; done; fi\n" +
          std::string(bowl),
      "retries = 0\nworkers = 2");
  solve("--algo ga --population 30 --max-evals 2 --checkpoint saved");
  const std::string on = "metaopt resume saved --max-evals 60 --allow-changes";
  EXPECT_EQ(shell("touch down; " + on).status, 1);
  EXPECT_EQ(result_of("rm down; " + on)["failures"], 0);
}

TEST_F(ExternalModel, ARunThatEndsDuringAnOutageHasFailed) {
  for (const char* settings : {"retries = 0", "retries = 0\nnoisy = true"}) {
    write_model("[ -e down ] && [ $(wc -l <calls) -gt 20 ] && exit 1\n" + std::string(bowl), settings);
    const std::string options = "--algo random --max-evals 30";
    EXPECT_EQ(shell("rm -f calls saved; touch down; " + run(options + " --checkpoint saved")).status, 1) << settings;
    const Json resumed = result_of("rm down; metaopt resume saved");
    EXPECT_EQ(support::without_config(resumed), support::without_config(solve(options)));
  }
}

TEST_F(ExternalModel, ARegionWhereAllDesignsFailIsNoOutage) {
  write_model("[ \"$x $y\" = '30 70' ] && echo 0", "retries = 0");
  folder_.write("designs.csv", "x,y\n30,70\n1,1\n");
  const Json result = solve("--algo random --max-evals 50 --init-file designs.csv");
  EXPECT_EQ(result["failures"], result["calls"].get<int>() - 1);
  EXPECT_EQ(result["evaluations"], 50);
  EXPECT_EQ(result["objective"], 0);
}

}  // namespace outage_test
