#include "support/support.hpp"

namespace watch_test {

using support::Json;
using testing::HasSubstr;

/// The mutation `edited` sets every gene to its edition, so only the edition -1 reaches the target.
struct Watch : testing::Test {
  Watch() {
    const std::string library = support::read_file(support::build_folder() / "tests/steps.so");
    const auto bytes_of = [](double number) { return std::string(reinterpret_cast<char*>(&number), sizeof number); };
    const std::size_t place = library.find(bytes_of(0.123456789));
    for (const auto& [name, edition] :
         {std::pair("first", 0.123456789), {"good", -1}, {"invalid", 5}, {"crashing", 7}, {"learning", 0.5}})
      folder.write(name + std::string(".so"), std::string(library).replace(place, sizeof(double), bytes_of(edition)));
    folder.write("cut.so", library.substr(0, library.size() / 2));
    folder.write("other.so", support::read_file(support::build_folder() / "tests/rotate.so"));
  }

  /// Puts each build in place once the run has answered the one before.
  [[nodiscard]] support::Outcome run(const std::string& options, const std::string& builds) const {
    return support::shell(
        "cd " + support::quote(folder.path()) +
        "; rm -f saved; cp first.so mine.so; : >said\n"
        "metaopt --plugin mine.so --watch --problem slope --seed 1 --target=-4 --time-limit 200 --json --checkpoint "
        "saved " +
        options +
        " 2>said &\n"
        "until [ -f saved ] || ! kill -0 $!; do sleep 0.01; done; answers=0\n"
        "for build in " +
        builds +
        "; do cp $build.so next.so; mv next.so mine.so; answers=$((answers + 1))\n"
        "  until [ $(grep -c 'at iteration' said) -ge $answers ] || ! kill -0 $!; do sleep 0.01; done\n"
        "done; wait $!; status=$?; cat said >&2; exit $status");
  }

  support::Folder folder;
};

TEST_F(Watch, BrokenBuildsLeaveTheOldOneAndAGoodOneIsTakenUp) {
  const support::Outcome outcome =
      run("--algo ga --crossover none --mutation edited", "cut other invalid crashing learning good");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const Json result = Json::parse(outcome.out);
  EXPECT_EQ(result["stop"], "target");
  EXPECT_GT(result["iterations"], 1);
  for (const char* told : {"truncated or damaged", "lacks the mutation 'edited'", "mutate makes an invalid genome",
                           "took up the new build", ": mutation 'edited'; the problem 'slope' stays as it was"})
    EXPECT_THAT(outcome.err, HasSubstr(told));
  EXPECT_THAT(outcome.err, testing::ContainsRegex("mutate (crashes|ends the process)"));
  EXPECT_THAT(outcome.err, testing::ContainsRegex("learn (crashes|ends the process)"));
  EXPECT_EQ(support::json_of("resume " + support::quote(folder.path() / "saved"))["objective"], -4);
}

TEST_F(Watch, ReachesIslandsLocalSearchesAndStages) {
  for (const char* options : {"--algo ga --crossover none --mutation edited --islands 3 --population 4",
                              "--algo ils --perturbation tiny --local-search 'ga --population 4 --crossover none "
                              "--mutation edited --generations 3'",
                              "--heuristic 'ga --crossover none --mutation edited'"}) {
    const support::Outcome outcome = run(options, "good");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(Json::parse(outcome.out)["stop"], "target") << options;
  }
}

TEST_F(Watch, NeedsAPlugin) { EXPECT_TRUE(support::refused("--problem nqueens --watch", "--watch needs a plugin")); }

}  // namespace watch_test
