// What --export writes. tests/toolchain/latex.sh compiles the tables, and tests/pages draws the charts.

#include "cli/compare_fixture.hpp"

namespace compare_export_test {

using support::Json;
using testing::HasSubstr;

TEST_F(Compare, IohanalyzerGetsEveryImprovementAtItsEvaluation) {
  const std::string run = "--problem qap --n 9 --algo random --max-evals 90 --seed 3";
  compare(run + " --runs 1 --export iohanalyzer");
  EXPECT_EQ(shell("metaopt --history all.csv " + run).status, 0);
  const std::vector<std::string> lines = pieces(support::read_file(folder_.path() / "all.csv"), '\n');
  const std::vector<std::string> headings = pieces(lines[0], ',');
  const auto column = std::ranges::find(headings, "objective") - headings.begin();
  std::string expected = "evaluations raw_y\n";
  std::string best;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    const std::string value = pieces(lines[i], ',').at(column);
    const bool improves = best.empty() || std::stod(value) < std::stod(best);
    if (improves) best = value;
    if (improves || i + 1 == lines.size()) expected += std::to_string(i) + " " + best + "\n";
  }
  const Json index = Json::parse(stored("iohanalyzer/1-random/IOHprofiler_f1_n-9.json"));
  EXPECT_EQ(stored("iohanalyzer/1-random/" + index["scenarios"][0]["path"].get<std::string>()), expected);
  EXPECT_EQ(index["scenarios"][0]["runs"][0]["evals"], 90);
  EXPECT_EQ(index["scenarios"][0]["runs"][0]["best"]["y"], std::stod(best));
}

TEST_F(Compare, AFrontsCurveRisesToItsHypervolume) {
  const Json found = compare(
      "--problem multiobjective --n 5 --algo 'nsga2 --population 20' --max-evals 2000 --runs 1 --seed 1 "
      "--reference 2,9 --export iohanalyzer");
  const std::vector<std::string> lines = pieces(shell("cat out/iohanalyzer/*/*/*.dat").out, '\n');
  ASSERT_GT(lines.size(), 10U);
  EXPECT_EQ(std::stod(pieces(lines.back(), ' ')[1]), found["instances"]["n=5"]["contenders"].front()["hypervolume"][2]);
  const std::vector<std::string> earlier = pieces(lines[5], ' ');
  const Json alone = Json::parse(shell("metaopt --json --problem multiobjective --n 5 --algo 'nsga2 --population 20' "
                                       "--seed 1 --reference 2,9 --max-evals " +
                                       earlier[0])
                                     .out);
  EXPECT_EQ(alone["hypervolume"], std::stod(earlier[1]));
}

TEST_F(Compare, ExportsNeverReplaceAnothersTables) {
  const std::string run = "--problem qap --n 9 --algo random --max-evals 9 --runs 1 --export ";
  expect_refusal(run + "latex,svgs", "did you mean svg?");
  compare(run + "LaTeX --export svg");
  EXPECT_THAT(stored("tables.tex"), HasSubstr("\\begin{tabular}"));
  compare(run + "latex");
  folder_.write("out/tables.tex", "mine");
  expect_refusal(run + "latex", "was not written by metaopt");
}

}  // namespace compare_export_test
