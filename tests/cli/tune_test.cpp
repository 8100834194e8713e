// `metaopt tune`: what it draws, what it finds and what it says.

#include <set>

#include "cli/compare_fixture.hpp"

namespace tune_test {

using support::Json;
using testing::HasSubstr;
using testing::MatchesRegex;
using testing::StartsWith;

class Tune : public Compare {
 protected:
  Tune() { command_ = "tune"; }

  /// The SPECs that were run.
  [[nodiscard]] std::set<std::string> settings() const {
    std::set<std::string> all;
    for (const std::string& line : pieces(stored("journal.jsonl"), '\n')) all.insert(Json::parse(line)["algorithm"]);
    return all;
  }
};

constexpr auto small_qap = "--problem qap --n 12,14 --max-evals 400 --seed 1 ";

TEST_F(Tune, FindsWhatMattersAndTestsItOnOtherInstances) {
  const Json found = compare(std::string(small_qap) +
                             "--runs 200 --test n=15,16 --algo 'ga --population 4..400 --migration-interval 1..50'");
  EXPECT_THAT(found["best"].get<std::string>(),
              MatchesRegex("ga --population [1-5]?[0-9] --migration-interval [0-9]+"));
  EXPECT_EQ(found["better"], true);
  EXPECT_THAT(found["verdict"].get<std::string>(), StartsWith("The winner is better than the defaults, \"ga\""));
  EXPECT_EQ(found["parameters"][0]["name"], "--population");
  EXPECT_EQ(found["parameters"][0]["scale"], "log");
  EXPECT_GT(found["parameters"][0]["importance"], 3 * found["parameters"][1]["importance"].get<double>());
  EXPECT_EQ(found["runs"], rows().size() + pieces(stored("test/journal.jsonl"), '\n').size());
  EXPECT_LE(found["runs"], 200);
  EXPECT_THAT(stored("runs.csv"), testing::Not(HasSubstr("n=15")));
  EXPECT_THAT(stored("test/runs.csv"), testing::AllOf(HasSubstr("n=15"), testing::Not(HasSubstr("n=12"))));
}

TEST_F(Tune, SaysWhenTheWinnerIsNoBetter) {
  const support::Outcome idle = attempt(std::string(small_qap) + "--runs 40 --algo 'ga --migration-interval 1..50'");
  EXPECT_THAT(idle.out, HasSubstr("winner is no better than the defaults, \"ga\""));
  EXPECT_THAT(pieces(idle.out, '\n').back(), StartsWith("  --algo 'ga --migration-interval "));
  std::set<std::string> seeds;
  for (const Row& row : rows()) seeds.insert(row.at("seed"));
  for (const std::string& line : pieces(stored("test/journal.jsonl"), '\n'))
    EXPECT_FALSE(seeds.contains(Json::parse(line)["seed"].dump()));

  EXPECT_EQ(shell("rm -r out").status, 0);
  const Json poor = compare(std::string(small_qap) +
                            "--runs 40 --algo 'annealing --temperature 1e8..1e9 --final-temperature 1e6..1e7'");
  EXPECT_THAT(poor["verdict"].get<std::string>(), HasSubstr("It is worse"));
}

TEST_F(Tune, TheDefaultsThemselvesMayWin) {
  const Json found = compare("--problem tsp --n 30 --algo hillclimb --algo random --runs 40 --max-evals 2000 --seed 1");
  EXPECT_EQ(found["best"], "hillclimb");
  EXPECT_EQ(found["complete"], true);
  EXPECT_EQ(found["better"], false);
}

TEST_F(Tune, HasNoWinnerIfEverySettingFailsOnManyInstances) {
  const support::Outcome outcome = attempt(
      "--problem nqueens --n 8,9,10,11,12,13,14,15,16,17 --algo 'ga --population 4..40 --elite 50..60' --runs 120 "
      "--max-evals 200 --seed 1");
  EXPECT_THAT(outcome.out, HasSubstr("there is no winner"));
}

TEST_F(Tune, DrawsOperatorsWithTheirOwnParametersAndNestedSearches) {
  const Json found = compare(std::string(small_qap) +
                             "--runs 90 --algo 'ga --elite 1 --selection tournament:size=2|5..7|rank "
                             "--mutation swap,insert|inversion --mutation-rate 0..1 --init random|greedy "
                             "--local-search \"none|hillclimb --max-evals 10..30\"' --algo 'tabu --tenure 1..5'");
  EXPECT_EQ(found["defaults"], "ga --elite 1");
  std::string all;
  for (const std::string& spec : settings()) {
    EXPECT_THAT(
        spec,
        MatchesRegex("tabu --tenure [1-5]|ga --elite 1 --selection (tournament:size=[2567]|rank) "
                     "--mutation (swap,insert|inversion) --mutation-rate (0|1|0\\.[0-9][0-9]?) --init (random|greedy) "
                     "--local-search (none|\"hillclimb --max-evals [1-3][0-9]\")"));
    all += spec;
  }
  for (const char* part : {"tabu", "size=", "rank", "swap,insert", "inversion", "none", "hillclimb"})
    EXPECT_THAT(all, HasSubstr(part));
}

TEST_F(Tune, GivesOneAnswerOnAnyThreadsAndAfterAKill) {
  for (const std::string problem : {"--problem knapsack --n 12,14 --algo 'ga --population 4..99' --algo backtracking",
                                    "--problem multiobjective --n 4 --algo 'nsga2 --population 4..99'"}) {
    const std::string arguments = problem + " --max-evals 300 --seed 5 --runs 60";
    EXPECT_EQ(shell("rm -rf out").status, 0);
    const Json whole = compare(arguments + " --threads 1");
    const std::vector<Row> whole_rows = rows();
    EXPECT_EQ(compare(arguments), whole);
    const std::string journal = stored("journal.jsonl");
    folder_.write("out/journal.jsonl", journal.substr(0, journal.size() / 2));
    EXPECT_EQ(shell("rm -r out/test out/runs.csv").status, 0);
    EXPECT_EQ(compare(arguments + " --threads 3"), whole);
    EXPECT_EQ(rows(), whole_rows);
  }
}

TEST_F(Tune, RanksGiveTheSameAnswer) {
  if (!std::filesystem::exists(support::build_folder() / "lib/metaopt/mpi/transport.so")) GTEST_SKIP() << "no MPI";
  const std::string arguments = std::string(small_qap) + "--runs 40 --threads 1 --algo 'ga --population 4..99'";
  const support::Outcome outcome = shell(support::mpirun(2, "tune --json --out ranks " + arguments));
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(Json::parse(outcome.out), compare(arguments));
}

TEST_F(Tune, ASettingThatCrashesNeverWins) {
  const std::string queens = "--problem nqueens --n 40 --max-evals 400 --seed 1 --runs 40" + plugin();
  const Json found = compare(queens + " --algo 'ga --population 4..20 --mutation wayward:how=crashes|throws|swap'");
  EXPECT_THAT(found["best"].get<std::string>(), HasSubstr("--mutation swap"));
  EXPECT_THAT(found["cautions"].dump(), HasSubstr("it crashed"));
  const support::Outcome none =
      shell("metaopt tune --out none " + queens + " --algo 'ga --population 4..20 --mutation wayward:how=crashes'");
  EXPECT_EQ(none.status, 1);
  EXPECT_THAT(none.out, HasSubstr("there is no winner"));
}

TEST_F(Tune, AgreesWithItsTestsReportAndWarnsOfIdleRuns) {
  const Json found = compare("--problem tsp --n 50 --max-evals 500 --runs 40 --seed 1 --algo 'ga --population 2..99'");
  EXPECT_THAT(found["cautions"].dump(), HasSubstr("finished no iteration"));
  EXPECT_EQ(shell("rm -r out").status, 0);
  const Json tuned = compare("--problem qap --n 15 --max-evals 500 --runs 40 --seed 1 --algo 'ga --population 10..30'");
  const std::string again =
      "metaopt compare --json --out out/test --problem qap --n 15 --max-evals 500 --algo ga --algo ";
  EXPECT_EQ(
      Json::parse(
          shell(again + support::quote(tuned["best"].get<std::string>())).out)["instances"]["n=15"]["pairs"][0]["p"],
      tuned["test"]["p"]);
}

TEST_F(Tune, ASmallSpaceIsRacedWhole) {
  EXPECT_EQ(compare(std::string(small_qap) + "--runs 200 --algo 'random|hillclimb'")["best"], "hillclimb");
  EXPECT_LT(rows().size(), 100U);
}

TEST_F(Tune, RefusesBeforeItMakesAnything) {
  const auto refuses = [&](const std::string& spec, const std::string& cause) {
    expect_refusal(small_qap + spec, cause);
  };
  refuses("--algo ga", "nothing to tune");
  refuses("--algo 'ga --population 0..9'", "--population must be");
  refuses("--algo 'ga --population 9..4'", "two dots and a larger number");
  refuses("--algo 'ga --population 4,9'", "a choice as 4|40");
  refuses("--algo 'ga --population 4.5..9'", "a whole number");
  refuses("--algo 'ga --populaton 4..9'", "did you mean --population?");
  refuses("--algo 'ga --mutation swap|invertion'", "did you mean inversion?");
  refuses("--algo 'ga --selection tournament:sise=2..4'", "has no parameter 'sise'");
  refuses("--algo 'ga --population 4..9 --max-evals 10..99'", "holds for all settings");
  refuses("--algo 'ga --population 4..9' --runs 10", "must be at least");
  refuses("--algo 'ga --population 4..9' --test absent.dat", "absent.dat");
  refuses("--algo 'ga --population 4..9' --test n=14", "is also tuned on");
  refuses("--algo 'ga --population 4..9' --export pdf", "--export takes");
  compare(std::string(small_qap) + "--runs 40 --algo 'ga --population 4..9'");
  refuses("--runs 40 --algo 'ga --population 4..10'", "--algo was");
  refuses("--runs 50 --algo 'ga --population 4..9'", "--runs was 40 and is now 50");
  EXPECT_THAT(shell(std::string("metaopt compare --out out --algo ga ") + small_qap).err,
              HasSubstr("was not written by `metaopt compare`"));
}

}  // namespace tune_test
