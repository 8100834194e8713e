#include "compare_fixture.hpp"

namespace rebuilt_plugin_test {

using testing::HasSubstr;

struct RebuiltPlugin : Compare {
  RebuiltPlugin() {
    std::string library = support::read_file(support::build_folder() / "tests/edition.so");
    folder_.write("first.so", library);
    const auto bytes_of = [](double number) { return std::string(reinterpret_cast<char*>(&number), sizeof number); };
    folder_.write("second.so", library.replace(library.find(bytes_of(1234.56789)), sizeof(double), bytes_of(2000)));
  }
};

TEST_F(RebuiltPlugin, ARunGoesOnWithTheCodeThatItHasLoaded) {
  for (const std::string change : {"cat second.so >mine.so", ": >mine.so", "rm mine.so"}) {
    const support::Outcome outcome = shell(
        "rm -f saved; cp first.so mine.so\n"
        "metaopt --plugin mine.so --problem edition --algo ga --time-limit 500 --checkpoint saved --json &\n"
        "until [ -f saved ]; do sleep 0.01; done; " +
        change + "; sleep 0.05; kill $!; wait $!");
    ASSERT_EQ(outcome.status, 130) << change << outcome.err;
    EXPECT_LT(support::Json::parse(outcome.out)["objective"], 2000) << change;
  }
}

TEST_F(RebuiltPlugin, ResumeRefusesOtherScoresAndTakesTheSame) {
  const std::string start = "metaopt --plugin mine.so --problem edition --algo ga --max-evals 300 --checkpoint saved";
  ASSERT_EQ(shell("cp first.so mine.so; " + start).status, 0);
  const support::Outcome changed = shell("cp second.so mine.so; metaopt resume saved --max-evals 400");
  EXPECT_EQ(changed.status, 2);
  EXPECT_THAT(changed.err, HasSubstr("no longer gives the saved best its saved score"));
  EXPECT_EQ(shell("cp first.so mine.so; echo >>mine.so; metaopt resume saved --max-evals 400").status, 0);
}

TEST_F(RebuiltPlugin, CompareNoticesAnInstalledOne) {
  const std::string build = support::quote(support::build_folder());
  const std::string run = "; bin/metaopt compare --out out --problem edition --algo random --max-evals 9 --runs ";
  const support::Outcome first = shell("mkdir -p bin lib/metaopt; cp " + build + "/bin/metaopt bin; ln -s " + build +
                                       "/lib/metaopt/*.so lib/metaopt; cp first.so lib/metaopt/mine.so" + run + "1");
  ASSERT_EQ(first.status, 0) << first.err;
  const support::Outcome changed = shell("cp second.so lib/metaopt/mine.so" + run + "2");
  EXPECT_EQ(changed.status, 2);
  EXPECT_THAT(changed.err, HasSubstr("choose another --out"));
  EXPECT_EQ(rows().size(), 1U);
  EXPECT_EQ(shell(":" + run + "2 --allow-changes").status, 0);
  EXPECT_EQ(rows().size(), 2U);
}

TEST_F(RebuiltPlugin, AFolderOfAnEarlierBoundaryOpensAndAsksBeforeItGrows) {
  const std::string experiment = "--plugin mine.so --problem edition --algo random --max-evals 9 --runs ";
  ASSERT_EQ(shell("cp first.so mine.so").status, 0);
  compare(experiment + "1");
  support::Json manifest = support::Json::parse(stored("experiment.json"));
  for (const char* later_field : {"abi", "probes"}) manifest.erase(later_field);
  folder_.write("out/experiment.json", manifest.dump());
  ASSERT_EQ(shell("cp second.so mine.so").status, 0);
  compare(experiment + "1");
  expect_refusal(experiment + "2", "--allow-changes");
  compare(experiment + "2 --allow-changes");
  compare(experiment + "3");
  EXPECT_EQ(rows().size(), 3U);
}

}  // namespace rebuilt_plugin_test
