#include "support/support.hpp"

namespace solve_test {

using support::Json;
using support::json_of;
using support::refused;
using support::repeatable;
using support::shell;
using testing::HasSubstr;
using testing::Not;

const std::string ga = "--problem nqueens --algo ga ";

TEST(Solve, DrawsASolvedBoardAndPrintsItsSeed) {
  const support::Outcome outcome = support::metaopt(ga);
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
  EXPECT_EQ(std::ranges::count(outcome.out, 'Q'), 8);
  EXPECT_THAT(outcome.out, testing::ContainsRegex("status +optimal\n(.|\n)*seed +[0-9]+\n"));
}

TEST(Solve, ADrawnSeedRepeatsTheRun) {
  const Json first = json_of(ga + "--n 20");
  EXPECT_LT(first["seed"].get<std::uint64_t>(), 1ULL << 53);
  EXPECT_EQ(repeatable(json_of(ga + "--n 20 --seed " + first["seed"].dump())), repeatable(first));
}

TEST(Solve, TheConfigRecordRepeatsTheRun) {
  const Json first =
      json_of(ga + "--n 20 --local-search 'hillclimb --max-evals 50' --mutation swap,insert --population 9");
  std::string ini;
  for (const auto& [name, value] : first["config"].items()) {
    if (!value.is_null() && !value.is_array()) ini += name + " = " + value.dump() + "\n";
  }
  const support::Folder folder;
  EXPECT_EQ(json_of("--config " + folder.write("run.ini", ini))["solution"], first["solution"]);
}

TEST(Solve, TheConfigRecordSaysWhatAutoChose) {
  EXPECT_EQ(json_of("--problem nqueens --algo hillclimb")["config"]["strategy"], "min-conflicts");
}

TEST(Solve, EachBudgetEndsTheRunAndSaysSo) {
  const std::string endless = ga + "--seed 1 --target=-1 ";
  const Json evaluations = json_of(endless + "--max-evals 1234");
  EXPECT_EQ(evaluations["stop"], "evaluations");
  EXPECT_EQ(evaluations["evaluations"], 1234);
  const Json generations = json_of(endless + "--generations 17");
  EXPECT_EQ(generations["stop"], "iterations");
  EXPECT_EQ(generations["iterations"], 17);
  EXPECT_EQ(json_of(endless + "--stall 5")["stop"], "stall");
  const Json timed = json_of(endless + "--time-limit 0.05");
  EXPECT_EQ(timed["stop"], "time");
  EXPECT_TRUE(timed["config"]["max-iterations"].is_null()) << "no default applies beside a given budget";
  EXPECT_EQ(json_of(ga + "--n 50 --seed 1 --target 9")["stop"], "target");
  EXPECT_THAT(support::metaopt(ga + "--n 3 --population 4").out, HasSubstr("default budget"));
}

TEST(Solve, AConfigFileReadsAsPeopleSaveItAndTheCommandLineWins) {
  const support::Folder folder;
  const std::string file = folder.write("run.ini",
                                        "\xEF\xBB\xBF; a comment\r\nProblem = nqueens\r\n\r\nalgo=\"ga\" # why "
                                        "not\r\nn = 9\r\n[algo]\r\npopulation = 14");
  const Json result = json_of("--config " + file + " --n 10");
  EXPECT_EQ(result["config"]["n"], 10);
  EXPECT_EQ(result["config"]["population"], 14);
  EXPECT_EQ(json_of("--problem nqueens --algo 'ga --population 5' --population 6")["config"]["population"], 6);
  EXPECT_EQ(json_of("--config " + file + " --algo 'ga --population 5'")["config"]["population"], 5);
  EXPECT_TRUE(refused("--config " + file + " --output " + file, "would overwrite"));
  EXPECT_TRUE(refused("--config " + folder.write("bad.ini", "n = 8\nwhat is this\n"), "bad.ini:2:"));
}

TEST(Solve, OutputIsReadBackByEvalAndByInitFile) {
  const support::Folder folder;
  const std::string file = support::quote(folder.path() / "board.txt");
  const Json solved = json_of("--problem nqueens --n 5000 --algo hillclimb --output " + file);
  EXPECT_EQ(solved["solution"].size(), 5000U);
  EXPECT_EQ(json_of("eval --problem nqueens --n 5000 --solution-file " + file)["objective"], 0);
  EXPECT_EQ(json_of(ga + "--n 5000 --population 2 --init-file " + file)["solution"], solved["solution"]);
}

TEST(Solve, TextAbbreviatesALongSolution) {
  const std::string text = support::metaopt("--problem nqueens --n 5000 --algo hillclimb").out;
  EXPECT_THAT(text, HasSubstr("... (5,000 genes"));
  EXPECT_LT(text.size(), 1000U);
}

TEST(Solve, AnInterruptPrintsTheBestSoFar) {
  const support::Outcome outcome =
      shell("timeout --preserve-status -s INT 2 metaopt " + ga + "--target=-1 --time-limit 100 --json");
  EXPECT_EQ(outcome.status, 130);
  const Json result = Json::parse(outcome.out);
  EXPECT_EQ(result["stop"], "interrupted");
  EXPECT_EQ(result["solution"].size(), 8U);
}

TEST(Solve, AClosedPipeEndsItQuietly) {
  const support::Outcome outcome =
      shell("trap '' PIPE; metaopt --problem nqueens --n 20 --algo backtracking --all | head -n 1");
  EXPECT_EQ(outcome.err, "");
  EXPECT_EQ(std::ranges::count(outcome.out, ' '), 19);
}

TEST(Solve, AFailedWriteIsAnError) {
  for (const char* target : {"> /dev/full", "--output /dev/full"}) {
    const support::Outcome outcome = support::metaopt(ga + target);
    EXPECT_EQ(outcome.status, 1) << target;
    EXPECT_THAT(outcome.err, HasSubstr("No space left"));
  }
}

TEST(Solve, ProgressAndColourAreOnlyForATerminal) {
  const std::string run = "metaopt " + ga + "--target=-1 --time-limit 0.7";
  const std::string terminal = shell("unset NO_COLOR; TERM=xterm script -qec '" + run + "' /dev/null").out;
  EXPECT_THAT(terminal, testing::ContainsRegex("evals/s.* left"));
  EXPECT_THAT(terminal, HasSubstr("\x1b[1;3"));
  EXPECT_THAT(shell("NO_COLOR=1 TERM=xterm script -qec 'metaopt " + ga + "' /dev/null").out, Not(HasSubstr("\x1b")));
}

TEST(Commands, HelpVersionListAndDescribe) {
  EXPECT_THAT(support::metaopt("--help").out, HasSubstr("metaopt --problem nqueens --algo ga"));
  EXPECT_THAT(support::metaopt("eval --help").out, HasSubstr("--solution-file"));
  EXPECT_THAT(support::metaopt("--version").out, testing::StartsWith("metaopt "));
  EXPECT_THAT(support::metaopt("describe ga").out, testing::ContainsRegex("--population.*\n.*from 2 .*default 100"));
  EXPECT_THAT(support::metaopt("describe mutation/swap").out, Not(HasSubstr("neighborhood")));
  const Json all = json_of("list");
  const auto pmx = std::ranges::find(all, Json("pmx"), [](const Json& row) { return row["name"]; });
  ASSERT_NE(pmx, all.end());
  EXPECT_EQ((*pmx)["kind"], "crossover");
  EXPECT_EQ((*pmx)["encoding"], "permutation");
  EXPECT_TRUE(std::filesystem::exists((*pmx)["library"].get<std::string>()));
}

TEST(BadInput, GetsOneClearMessage) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "--help"},
      {"lsit", "did you mean list?"},
      {"--problem nqueen --algo ga", "did you mean nqueens?"},
      {"--problem nqueens --algo hilclimb", "did you mean hillclimb?"},
      {"--problem nqueens --algorithm ga", "did you mean --algo?"},
      {"--problem nqueens --population 9", "'auto' has no --population, which belongs to: "},
      {"--problme nqueens --algo ga", "did you mean --problem?"},
      {ga + "--populaton 5", "did you mean --population?"},
      {ga + "--pop 5", "unknown option --pop"},
      {ga + "--pop 5", "did you mean --population?"},
      {ga + "--sed 5", "did you mean --seed?"},
      {ga + "--count", "'ga' has no --count, which belongs to: backtracking"},
      {ga + "--population 1", "--population must be a whole number from 2"},
      {ga + "--population", "--population needs a value"},
      {ga + "--population 2.5", "not '2.5'"},
      {ga + "--population 4 --elite 5", "--elite 5"},
      {ga + "--mutation-rate 9.0", "--mutation-rate must be a finite number from 0 to 1, not '9.0'"},
      {ga + "--mutation-rate nan", "not 'nan'"},
      {ga + "--time-limit inf", "not 'inf'"},
      {ga + "--seed 9007199254740993", "--seed must be"},
      {ga + "--n -4", "--n must be a whole number from 1"},
      {ga + "--n eight", "not 'eight'"},
      {ga + "--n 8 9", "unexpected '9'"},
      {ga + "--init gredy", "did you mean greedy?"},
      {ga + "--encoding real", "it has: integer, permutation"},
      {ga + "--encoding integer --crossover pmx", "those that fit: one-point, two-point, uniform"},
      {ga + "--mutation swpa", "did you mean swap?"},
      {ga + "--selection tournament:size=0", "tournament:size must be"},
      {ga + "--selection tournament:sise=2", "did you mean size?"},
      {ga + "--swap mutation=swap", "--swap takes"},
      {ga + "--swap 5:mutaton=swap", "did you mean mutation?"},
      {ga + "--swap 5:mutation=nothing", "unknown mutation"},
      {ga + "--local-search 'hillclimb --time-limit 1'", "--max-evals"},
      {ga + "--n 1000000 --population 100000000", "GB of memory"},
      {ga + "--output /no/such/folder/file", "cannot write"},
      {ga + "--init-file /no/such/file", "cannot read"},
      {"--problem nqueens --algo backtracking --count --n 29", "overflow"},
      {"--problem nqueens --algo backtracking --count --prune constraint --n 29", "overflow"},
      {"describe hillclim", "did you mean hillclimb?"},
      {"eval --problem nqueens --solution '1 2 3'", "it has 3 values"},
      {"eval --problem nqueens --n 3 --solution '1 2 4'", "outside 1 to 3"},
      {"eval --problem nqueens --n 3 --encoding permutation --solution '1 2 2'", "comes twice"},
  };
  for (const auto& [arguments, cause] : cases) EXPECT_TRUE(refused(arguments, cause));
}

TEST(Solve, NamesTheSettingsThatAnOperatorHasChanged) {
  const std::string run = "--problem tsp --n 20 --algo ga --max-evals 100 --elite 1 --crossover ";
  const std::string text = support::metaopt(run + "eax").out;
  EXPECT_THAT(text, testing::ContainsRegex("set by eax +--population 40 --selection uniform .*--local-search"));
  EXPECT_THAT(support::metaopt(run + "pmx").out, testing::Not(testing::HasSubstr("set by")));
}

TEST(Solve, WarnsOfASecondProblem) {
  EXPECT_THAT(support::metaopt("--problem tsp --problem nqueens --algo ga").err,
              testing::HasSubstr("--problem is given more than once"));
}

}  // namespace solve_test
