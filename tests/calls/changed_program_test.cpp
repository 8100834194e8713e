#include "model_fixture.hpp"

namespace changed_program_test {

using testing::HasSubstr;

TEST_F(ExternalModel, ResumeAndCompareRefuseAChangedProgram) {
  const std::string compare =
      "metaopt compare --problem external --instance model.toml --algo random --max-evals 4 --out out --runs ";
  for (const std::string settings : {"constraints = [\"small\"]", "constraints = [\"small\"]\nnoisy = true"}) {
    for (const char* answer : {"echo $((x + 1000)) -1", "echo $x -2"}) {
      write_model("echo $x -1", settings);
      ASSERT_EQ(shell("rm -rf saved out; " + run("--max-evals 12 --checkpoint saved && ") + compare + "1").status, 0);
      const std::string saved = shell("cksum saved out/*").out;
      write_model(answer, settings);
      for (const std::string& command : {std::string("metaopt resume saved --max-evals 20"), compare + "2"}) {
        const support::Outcome outcome = shell(command);
        EXPECT_EQ(outcome.status, 2) << command << settings << answer;
        EXPECT_THAT(outcome.err, HasSubstr("--allow-changes"));
      }
      EXPECT_EQ(shell("cksum saved out/*").out, saved);
    }
    EXPECT_EQ(result_of("metaopt resume saved --max-evals 20 --allow-changes")["evaluations"], 20);
  }
}

TEST_F(ExternalModel, AnEditedModelFileKeepsItsCallsIfTheyStillFit) {
  write_model(bowl);
  solve("--algo random --max-evals 10 --checkpoint saved");
  write_model(bowl, "timeout = 100");
  EXPECT_THAT(shell("metaopt resume saved").err, HasSubstr("--allow-changes"));
  EXPECT_EQ(result_of("metaopt resume saved --max-evals 12 --allow-changes")["calls"], 12);
  EXPECT_EQ(repeated_calls(), 0U);
  write_model(bowl, "", "\nx = { type = 'integer', min = 0, max = 1 }\ny = { type = 'integer', min = 0, max = 1 }");
  EXPECT_THAT(shell("metaopt resume saved --allow-changes").err, HasSubstr("outside the bounds"));
}

TEST_F(ExternalModel, AFinishedNoisyRunRepeatsItsResultUnderASmallerBudget) {
  write_model("echo $((x + seed % 7))", "noisy = true");
  const support::Json first = solve("--algo random --max-evals 60 --checkpoint saved");
  EXPECT_EQ(support::without_config(result_of("metaopt resume saved --max-evals 30")), support::without_config(first));
}

}  // namespace changed_program_test
