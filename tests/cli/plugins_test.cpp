#include <set>

#include "support/support.hpp"

namespace plugins_test {

using support::Json;
using support::json_of;
using support::plugin;
using support::refused;
using support::shell;
using testing::HasSubstr;

const std::string ga = "--problem nqueens --algo ga --seed 1 ";
const std::string ones = plugin("awkward") + "--problem ones --seed 1 ";

std::string library(const std::string& name) {
  return support::read_file(support::build_folder() / "tests" / (name + ".so"));
}

testing::AssertionResult fails(const std::string& arguments, const std::string& cause) {
  const support::Outcome outcome = support::metaopt(arguments);
  if (outcome.status == 1 && outcome.out.find("optimal") == std::string::npos &&
      outcome.err.find(cause) != std::string::npos)
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << arguments << " gave " << outcome.status << ": " << outcome.err << outcome.out;
}

TEST(Plugins, TheInterfacesMutationRuns) {
  const Json result = json_of(ga + plugin("rotate") + "--mutation rotate --target=-1 --generations 3");
  EXPECT_EQ(result["operators"][2]["name"], "rotate");
  EXPECT_GT(result["operators"][2]["uses"], 0);
}

TEST(Plugins, AProblemWithOnlyEvaluateRunsWithEveryAlgorithm) {
  const std::string squares = plugin("squares") + "--problem squares --seed 1 --algo ";
  const Json proved = json_of(squares + "backtracking --target 0");
  EXPECT_EQ(proved["objective"], 0);
  for (const std::string& algorithm : support::quick_algorithms()) {
    if (algorithm == "backtracking") continue;
    EXPECT_LE(json_of(squares + algorithm + " --max-evals 5000")["objective"], 20) << algorithm;
  }
}

TEST(Plugins, EvaluationsAreCountedAndBudgetsKeptExactly) {
  for (const std::string& algorithm : support::quick_algorithms()) {
    const Json result = json_of(ones + "--n 40 --max-evals 777 --algo " + algorithm);
    EXPECT_EQ(result["evaluations"], 777) << algorithm;
    // The host evaluates the best once more. Backtracking counts the choices that it tests.
    if (algorithm != "backtracking") {
      EXPECT_EQ(result["calls"], 778) << algorithm;
    }
  }
}

TEST(Plugins, AnOperatorsOwnEvaluationsAreCounted) {
  for (const std::string algorithm : {"ga", "ga --islands 2", "ga-classroom", "ils"}) {
    const std::string slot = algorithm == "ils" ? " --perturbation probing" : " --mutation probing";
    const std::string run =
        plugin("edition") + "--problem edition --seed 1 --max-evals 2001 --algo " + algorithm + slot;
    const Json result = json_of(run + " --threads 1");
    EXPECT_EQ(result["evaluations"], 2001) << algorithm;
    EXPECT_EQ(result["calls"], 2002) << algorithm;
    EXPECT_EQ(json_of(run + " --threads 3")["solution"], result["solution"]) << algorithm;
  }
}

TEST(Plugins, InfinityIsALegalWorstAndAPlateauNeverHangs) {
  for (const std::string& algorithm : support::quick_algorithms()) {
    const Json result = json_of(ones + "--n 8 --trouble infinite --max-evals 3000 --algo " + algorithm);
    EXPECT_EQ(result["objective"], 7) << algorithm;
    for (const char* budget : {" --max-iterations 30", " --stall 30", " --max-evals 500"}) {
      EXPECT_EQ(json_of(ones + "--n 1 --trouble flat --algo " + algorithm + budget)["objective"], 0)
          << algorithm << budget;
    }
  }
}

TEST(Plugins, FaultsEndInAnErrorThatNamesTheComponent) {
  EXPECT_TRUE(fails(ones + "--algo ga --trouble nan", "'ones' gave NaN"));
  EXPECT_TRUE(fails(ones + "--algo ga --trouble exception --json", "'ones' failed: out of luck"));
  EXPECT_TRUE(fails(ones + "--algo hillclimb --trouble wrong-delta --max-evals 50", "delta is wrong"));
  EXPECT_TRUE(fails(ones + "--algo hillclimb --trouble wrong-delta --stall 50", "delta is wrong"));
  EXPECT_TRUE(fails(plugin("awkward") + "--problem wide --claim 1e30 --algo ga", "no objective is better than"));
  EXPECT_TRUE(fails(ga + plugin("awkward") + "--n 30 --mutation duplicate", "'duplicate' made an invalid permutation"));
}

TEST(Plugins, AnAlgorithmGetsOnlyAnEncodingThatItIsFor) {
  const std::string evolution = plugin("evolution") + "--problem nqueens --algo ";
  EXPECT_TRUE(refused(evolution + "evolution", "'evolution' does not fit the permutation encoding (it is for: real)"));
  EXPECT_TRUE(refused(evolution + "ga --local-search evolution", "'evolution' does not fit the permutation encoding"));

  const std::string typed = plugin("failing") + "--max-evals 5 --problem ";
  const Json on_queens = json_of(typed + "nqueens --algo typed");
  EXPECT_EQ(on_queens["config"]["encoding"], "integer");
  EXPECT_EQ(on_queens["gene_size"], 4);
  EXPECT_EQ(json_of(typed + "function --algo typed")["gene_size"], 8);
  EXPECT_EQ(json_of(typed + "nqueens --algo ga --local-search typed")["config"]["encoding"], "integer");
  EXPECT_TRUE(refused(typed + "nqueens --encoding permutation --algo typed", "does not fit"));
}

TEST(Plugins, HillClimbingCopesWithGenesOfBillionsOfValues) {
  EXPECT_EQ(json_of(plugin("awkward") + "--problem wide --algo hillclimb --max-evals 5000")["objective"], 0);
}

TEST(Plugins, AStopIsNoticedBetweenSlowEvaluations) {
  const Json result = json_of(ones + "--algo ga --trouble slow --population 1000 --threads 2 --time-limit 0.3");
  EXPECT_EQ(result["stop"], "time");
  EXPECT_LT(result["evaluations"], 500);
  EXPECT_EQ(result["solution"].size(), 12U);
}

TEST(Plugins, AFlagThatTwoComponentsHaveNeedsItsPrefix) {
  EXPECT_TRUE(refused(ones + "--algo ga --elite 2", "--problem.elite or --algo.elite"));
  const Json config = json_of(ones + "--algo ga --problem.elite 3 --algo.elite 2 --generations 1")["config"];
  EXPECT_EQ(config["problem.elite"], 3);
  EXPECT_EQ(config["algo.elite"], 2);
}

TEST(Plugins, AParameterKeepsANameThatTheHostHasToo) {
  const std::string fussy = plugin("awkward") + "--problem fussy --algo ga --generations 1 ";
  const std::string hint = "--target goes to 'fussy', as --problem.target would; metaopt's own option is --run.target";
  EXPECT_THAT(support::metaopt(fussy + "--target 170").err, HasSubstr(hint));
  EXPECT_THAT(support::metaopt(fussy).err, testing::Not(HasSubstr(hint)));
  EXPECT_THAT(support::metaopt("describe fussy " + plugin("awkward")).out, HasSubstr("--problem.target"));
  const Json result = json_of(fussy + "--problem.target 170");
  EXPECT_EQ(result["config"]["problem.target"], 170);
  EXPECT_EQ(json_of(fussy + "--target 170")["config"]["problem.target"], 170);
  for (const char* both : {"--target 170 --run.target=-3", "--problem.target 170 --target=-3"}) {
    const Json config = json_of(fussy + both)["config"];
    EXPECT_EQ(config["problem.target"], 170) << both;
    EXPECT_EQ(config["target"], -3) << both;
  }
  EXPECT_EQ(result["problem.status"], 7);
  EXPECT_EQ(result["status"], "best-found");
}

TEST(Plugins, ARecommendationForOneAlgorithmBeatsOneForAll) {
  EXPECT_EQ(json_of(plugin("awkward") + "--problem fussy --algo ga --generations 1")["config"]["population"], 40);
}

TEST(Plugins, AnUnusableFileIsAnErrorIfNamedAndAWarningIfFound) {
  const std::string whole = library("rotate");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"just text", "not a shared library"},
      {"", "not a shared library"},
      {whole.substr(0, 20), "truncated"},
      {whole.substr(0, whole.size() / 2), "truncated"},
      {library("other_abi"), "ABI version 99"},
      {library("first_abi"), "ABI version 1, but this metaopt has 2; rebuild it"},
      {library("no_entry"), "METAOPT_PLUGIN"},
      {library("unresolved"), "odd.so: undefined symbol: defined_nowhere(int); build it with"}};
  for (const auto& [content, cause] : cases) {
    const support::Folder folder;
    EXPECT_TRUE(refused(ga + "--plugin " + folder.write("odd.so", content), cause));
    const support::Outcome found = support::metaopt(ga + "--plugin " + support::quote(folder.path()));
    EXPECT_EQ(found.status, 0);
    EXPECT_THAT(found.err, testing::AllOf(HasSubstr("warning"), HasSubstr("odd.so"), HasSubstr(cause)));
  }
  EXPECT_TRUE(refused(ga + "--plugin /no/such.so", "No such file"));
}

TEST(Plugins, TheSearchPathIsHonouredButNeverTheWorkingDirectory) {
  const support::Folder folder;
  folder.write("rotate.so", library("rotate"));
  const std::string here = "cd " + support::quote(folder.path()) + " && ";
  const std::string run = " metaopt " + ga + "--mutation rotate --generations 1";
  EXPECT_EQ(shell(here + "METAOPT_PLUGIN_PATH=:" + run).status, 2);
  EXPECT_EQ(shell(here + "METAOPT_PLUGIN_PATH=$PWD" + run + " --plugin rotate.so").status, 0) << "one file, two paths";
  EXPECT_TRUE(refused(ga + plugin("rotate") + "--plugin " + support::quote(folder.path()), "is in both"));
}

TEST(Plugins, InstalledOnesLoadWithoutAFlagAndGiveWayToOthers) {
  const support::Folder home;
  std::filesystem::create_directories(home.path() / ".local/share/metaopt/plugins");
  for (const char* copy : {".local/share/metaopt/plugins/rotate.so", "rebuilt.so"}) home.write(copy, library("rotate"));
  const std::string here = "cd " + support::quote(home.path()) + " && ";
  for (const std::string setting : {"XDG_DATA_HOME=$PWD/.local/share", "XDG_DATA_HOME=relative HOME=$PWD"}) {
    EXPECT_THAT(shell(here + setting + " metaopt list").out, testing::ContainsRegex("rotate .*plugins/rotate.so"));
    const support::Outcome both = shell(here + setting + " metaopt list --plugin rebuilt.so");
    EXPECT_THAT(both.out, testing::ContainsRegex("rotate .*rebuilt.so"));
    EXPECT_EQ(both.err, "");
  }
  home.write(".local/share/metaopt/plugins/twin.so", library("rotate"));
  const support::Outcome twins =
      shell(here + "XDG_DATA_HOME= HOME=$PWD metaopt " + ga + "--mutation rotate --generations 1");
  EXPECT_EQ(twins.status, 0);
  EXPECT_THAT(twins.err, HasSubstr("is installed in both"));
}

TEST(Plugins, AUsersComponentHidesABuiltInWithANotice) {
  const std::string run = ga + "--n 30 --crossover none --generations 5 --mutation scramble ";
  EXPECT_THAT(support::metaopt(run + plugin("awkward")).err, HasSubstr("'scramble' in"));
  EXPECT_EQ(json_of(run + plugin("awkward"))["operators"][1]["improvements"], 0);
  EXPECT_GT(json_of(run)["operators"][1]["improvements"], 0);
}

TEST(Plugins, ARemovedLibraryTakesItsComponentAlong) {
  const support::Folder prefix;
  const std::string build = support::quote(support::build_folder());
  const support::Outcome outcome =
      shell("cd " + support::quote(prefix.path()) + " && mkdir -p bin lib/metaopt && cp " + build +
            "/bin/metaopt bin && ln -s " + build +
            "/lib/metaopt/*.so lib/metaopt && rm lib/metaopt/ga.so && PATH=$PWD/bin metaopt " + ga);
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("unknown algorithm 'ga'"));
}

TEST(Swapping, KeepsThePopulationAndCountsEachOperator) {
  const std::string run = ga + "--n 60 --mutation-rate 1 --target=-1 --generations 30 ";
  const Json swapped = json_of(run + "--swap 10:mutation=inversion --swap 25:mutation=swap");
  EXPECT_EQ(swapped["operators"][2], (Json{{"kind", "mutation"},
                                           {"name", "swap"},
                                           {"uses", 1500},
                                           {"improvements", swapped["operators"][2]["improvements"]},
                                           {"measured_uses", swapped["operators"][2]["measured_uses"]}}));
  EXPECT_EQ(swapped["operators"][3]["uses"], 1500);
  EXPECT_EQ(json_of(run + "--swap 10:mutation=swap")["solution"], json_of(run)["solution"]);
}

TEST(Swapping, APortfolioLearnsWhichOperatorPays) {
  const std::string run = ga + plugin("awkward") + "--n 200 --crossover none --generations 100 --mutation idle,swap ";
  const Json adaptive = json_of(run)["operators"];
  EXPECT_EQ(adaptive[1]["improvements"], 0);
  EXPECT_GT(adaptive[2]["uses"].get<int>(), 3 * adaptive[1]["uses"].get<int>());
  const Json uniform = json_of(run + "--portfolio uniform")["operators"];
  EXPECT_NEAR(uniform[1]["uses"].get<double>(), uniform[2]["uses"].get<double>(), 300);
  EXPECT_THAT(support::metaopt(run).out, testing::ContainsRegex("uses +improvements\nmutation +idle"));
}

}  // namespace plugins_test
