#include "framework/replay/bounded_sample.hpp"
#include "support/support.hpp"

namespace replay_test {

using support::Json;
using support::json_of;
using testing::HasSubstr;

struct Recorded {
  explicit Recorded(const std::string& arguments) {
    const support::Folder folder;
    const support::Path page = folder.path() / "run.html";
    result = json_of(arguments + " --report " + support::quote(page) + " --log /dev/null");
    const std::string html = support::read_file(page);
    const std::string opening = "id=\"trace\">";
    const std::size_t begin = html.find(opening) + opening.size();
    bytes = html.size();
    json = html.substr(begin, html.find("</script>", begin) - begin);
  }

  /// The first stage without its frames, which take long to parse.
  [[nodiscard]] Json head() const {
    return Json::parse(json.substr(0, json.find(",\"frames\":")) + "}]}")["stages"][0];
  }

  Json result;
  std::size_t bytes;
  std::string json;
};

TEST(Replay, RecordingNeverChangesTheResult) {
  for (const std::string run :
       {"nqueens --n 7 --algo backtracking --count --unique", "nqueens --n 6 --algo backtracking --all",
        "knapsack --n 12 --algo backtracking", "nqueens --algo ga-classroom --generations 20",
        "tsp --n 12 --algo ga --islands 2 --generations 30", "function --n 3 --algo ga --generations 20",
        "nqueens --n 30 --algo hillclimb --init random", "tsp --n 12 --algo annealing --max-evals 3000",
        "coloring --n 12 --colors 2 --algo tabu --max-evals 2000", "tsp --n 12 --algo ils --max-evals 2000",
        "qap --n 5 --algo random --max-evals 50"}) {
    const std::string arguments = "--seed 5 --problem " + run;
    const Recorded recorded(arguments);
    EXPECT_EQ(support::repeatable(recorded.result), support::repeatable(json_of(arguments))) << run;
    EXPECT_GT(recorded.head()["steps"], 0) << run;
  }
}

TEST(Replay, ACountSaysThatItsStepsAreAnotherSearchs) {
  const Json trace = Json::parse(Recorded("--problem nqueens --n 6 --algo backtracking --count").json);
  EXPECT_THAT(trace["notes"].dump(), HasSubstr("second, plain search"));
  EXPECT_THAT(trace["stages"][0]["frames"].back()["text"].get<std::string>(), HasSubstr("count 4"));
  EXPECT_EQ(std::ranges::count_if(trace["stages"][0]["frames"],
                                  [](const Json& frame) { return frame["kind"] == "solution"; }),
            4);
}

TEST(Replay, StaysUnderFiveMegabytesAndSaysWhatItLeftOut) {
  for (const auto& [run, note] : {std::pair("nqueens --n 30 --prune constraint --algo backtracking", "leaves out"),
                                  std::pair("tsp --n 3000 --algo hillclimb", "leaves out"),
                                  std::pair("nqueens --n 300000 --algo hillclimb", "too large to keep")}) {
    const Recorded recorded(std::string("--seed 1 --max-evals 30000 --problem ") + run);
    EXPECT_LT(recorded.bytes, 5'000'000U) << run;
    EXPECT_THAT(recorded.head()["notes"].dump(), HasSubstr(note)) << run;
  }
}

TEST(Replay, DiversityFallsAsARealPopulationConverges) {
  const Json curve =
      Recorded("--problem function --function sphere --n 4 --algo ga --generations 40 --seed 1").head()["curve"];
  EXPECT_GT(curve.front()[5], 0.2);
  EXPECT_LT(curve.back()[5], 0.1);
}

struct Step {
  std::uint64_t step = 0;
  bool landmark = false;
};

TEST(BoundedSample, KeepsTheOpeningTheLandmarksAndAnEvenSampleOfAnyStream) {
  for (const std::uint64_t length : {80, 1000, 100'000}) {
    metaopt::replay::BoundedSample<Step> sample(100);
    std::size_t made = 0;
    for (std::uint64_t step = 0; step < length; ++step) {
      sample.offer(step == 77, [&] {
        ++made;
        return Step{step, step == 77};
      });
    }
    EXPECT_LT(made, 400U);
    for (const std::size_t count : {1000, 30}) {
      std::vector<std::uint64_t> steps;
      for (const Step* kept : sample.pick(count)) steps.push_back(kept->step);
      EXPECT_LE(steps.size(), std::min<std::size_t>(count, 100));
      EXPECT_EQ(steps.size() == length, length == 80 && count == 1000);
      EXPECT_EQ(steps[11], 11U);
      EXPECT_THAT(steps, testing::Contains(77));
      steps.push_back(length);
      for (std::size_t i = 1; i < steps.size(); ++i) EXPECT_LE(steps[i] - steps[i - 1], length / 8);
    }
  }
}

}  // namespace replay_test
