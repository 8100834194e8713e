#include "support/support.hpp"

// Problems with named variables; tests/plugins/models.cpp has them.

namespace model_test {

using support::Json;
using support::json_of;
using support::refused;
using testing::HasSubstr;

const std::string models = support::plugin("models");
const std::string everything = models + "--problem everything ";
const std::string best =
    "order='spot weld' roll cut shell=0.3 painted=true rate=0.001 offsets=0 0 ribs=13 "
    "material='cast <iron>' rows=1 2 3 2 3 1";

std::string evaluating(const std::string& solution) { return "eval " + everything + "--solution \"" + solution + "\""; }

std::string with(std::string solution, const std::string& from, const std::string& to) {
  return solution.replace(solution.find(from), from.size(), to);
}

TEST(Models, AVariableMayNotExistAndAModelMayHaveAStart) {
  const std::string tuning = models + "--problem tuning ";
  EXPECT_EQ(json_of(tuning + "--max-evals 1")["variables"],
            Json::parse(R"({"kind": "tree", "depth": 77, "gaps": [1.5, -3]})"));
  EXPECT_TRUE(json_of("eval " + tuning + "--solution 'kind=line gaps=1 -2'")["variables"]["depth"].is_null());
  EXPECT_TRUE(refused("eval " + tuning + "--solution 'kind=tree gaps=1 -2'", "'depth' is missing"));
  EXPECT_TRUE(refused("eval " + tuning + "--solution 'kind=line gaps=1 1'", "outside -4 to -2"));
  EXPECT_THAT(support::shell("metaopt " + tuning + "--careless --algo random").err,
              HasSubstr("'depth' where that does not exist"));
}

TEST(Models, JsonHasNamesAndTrueValues) {
  const Json result = json_of(evaluating(best));
  EXPECT_EQ(result["variables"], Json::parse(R"({"order": ["spot weld", "roll", "cut"], "shell": 0.3, "painted": true,
      "rate": 0.001, "offsets": [0, 0], "ribs": 13, "material": "cast <iron>", "rows": [[1, 2, 3], [2, 3, 1]]})"));
  EXPECT_EQ(result["objectives"], Json::parse(R"({"cost": 0})"));
  EXPECT_EQ(result["constraints"]["apart"], Json::parse("[-0.5, -0.5]"));
  EXPECT_EQ(json_of(evaluating(with(best, "'cast <iron>'", "2.50")))["variables"]["material"], 2.5);
}

TEST(Models, ASolutionReadsBackFromItsFileItsJsonAndItsLog) {
  const support::Folder folder;
  const std::string file = support::quote(folder.path() / "solution");
  for (const char* seed : {"1", "2", "3", "4"}) {
    const Json result = json_of(everything + "--algo random --max-evals 1 --seed " + seed + " --output " + file +
                                " --log " + support::quote(folder.path() / "log"));
    const std::string log = support::read_file(folder.path() / "log");
    for (const std::string& source :
         {file, folder.write("variables", result["variables"].dump(2)), folder.write("bare", result["solution"].dump()),
          folder.write("line", log.substr(log.rfind(": ") + 2))}) {
      const Json again = json_of("eval " + everything + "--solution-file " + source);
      EXPECT_EQ(again["variables"], result["variables"]) << source;
      EXPECT_EQ(again["objective"], result["objective"]) << source;
    }
    EXPECT_EQ(json_of(everything + "--max-evals 1 --init-file " + file)["variables"], result["variables"]);
  }
}

TEST(Models, ATypedSolutionMayHaveATitleAnyOrderAndAnyCase) {
  const support::Folder folder;
  const std::string file = folder.write(
      "typed",
      "My design\r\n\r\nRibs: 13  # the most\r\nROWS = [[1,2,3],[2,3,1]]\r\nshell = 0.3;\r\npainted = Yes\r\n"
      "rate = 1e-3\r\noffsets = 0, 0\r\nmaterial = \"Cast <iron>\"\r\norder = \"spot weld\", roll, CUT\r\n");
  EXPECT_EQ(json_of("eval " + everything + "--solution-file " + file)["objective"], 0);
}

TEST(Models, ANameMayBeEscapedAsPythonsJsonDoes) {
  const std::string plants = "eval " + models + "--problem plants --solution ";
  EXPECT_EQ(json_of(plants + R"('{"ge\u00f6ffnet": [true, false, false], "made": [80, 0, 0]}#best')")["objective"],
            180);
  EXPECT_TRUE(refused(plants + R"('"\u20ac\ud83d\ude00": 1')", "no variable '€😀'"));
  EXPECT_TRUE(refused(plants + R"('"\u00": 1')", "is no letter's code"));
}

TEST(Models, ABadSolutionIsRefusedByName) {
  for (const auto& [from, to, cause] : std::vector<std::array<std::string, 3>>{
           {"shell=0.3", "shell=0.34", "'shell' is between its steps; the nearest is 0.3"},
           {"shell=0.3", "shell=0,3", "'shell' has 2 values, but takes 1"},
           {"shell=0.3", "shel=0.3", "no variable 'shel' (it has: order, shell,"},
           {"shell=0.3", "", "'shell' is missing"},
           {"shell=0.3", "shell=0.3 shell=0.4", "'shell' is given twice"},
           {"ribs=13", "ribs=14", "'14' of 'ribs' is outside -3 to 13"},
           {"ribs=13", "ribs=1.5", "not a whole number"},
           {"rate=0.001", "rate=nan", "'nan' of 'rate' is not a number"},
           {"painted=true", "painted=2", "neither true nor false"},
           {"roll", "cut", "'cut' of 'order' comes twice"},
           {"2 3 1", "2 3 3", "'3' of 'rows' comes twice"},
           {"'cast <iron>'", "wood", "is none of steel, cast <iron>, 2.5"},
           {"<iron>'", "<iron>", "is never closed"}}) {
    EXPECT_TRUE(refused(evaluating(with(best, from, to)), cause));
  }
  EXPECT_TRUE(refused(evaluating("1 2 3"), "it has 3 values, but the model has 16"));
}

TEST(Models, AnInfeasibleSolutionSaysWhichConstraintsFailAndByHowMuch) {
  const std::string bad = evaluating(with(with(best, "shell=0.3", "shell=0.2"), "offsets=0 0", "offsets=0 0.75"));
  const std::string text = support::metaopt(bad).out;
  EXPECT_THAT(text, HasSubstr("no: apart[2] fails by 0.25, thin by 0.05\n"));
  EXPECT_THAT(text, HasSubstr("1 of 2 fail"));
  EXPECT_THAT(text, testing::ContainsRegex("shell +0.2\n"));
  EXPECT_NEAR(json_of(bad)["violation"], 0.3, 1e-15);
}

TEST(Models, ABadDeclarationIsRefusedByName) {
  for (const auto& [fault, cause] :
       std::map<std::string, std::string>{{"empty-range", "'ribs' has the empty range 5 to 4"},
                                          {"log-from-zero", "'rate' has a log scale, which must start above 0"},
                                          {"twice", "'cost' is declared twice"},
                                          {"unbounded", "'depth' needs finite bounds"},
                                          {"no-step", "'shell' needs a step above 0"},
                                          {"no-choice", "'material' has nothing to choose"},
                                          {"same-choice", "'material' has the value 'steel' twice"},
                                          {"no-size", "'flags' has the size 0"},
                                          {"huge", "'flags' is too large"},
                                          {"blank", "'two words' cannot be a name"},
                                          {"tolerance", "'level' needs a tolerance"}}) {
    EXPECT_TRUE(refused(models + "--problem bad --fault " + fault, cause));
  }
}

TEST(Models, ABadEvaluationFailsByNameInARunAndInCheck) {
  for (const auto& [fault, cause] :
       std::map<std::string, std::string>{{"unset", "never set its output 'limits' at the index 1"},
                                          {"nan", "gave NaN for its output 'cost', with good=0."},
                                          {"past-end", "'pair' has 2 items, counted from 0, so it has no index 2"},
                                          {"index", "'limits' has 2 items"},
                                          {"undeclared", "that it has not declared"}}) {
    const support::Outcome outcome = support::metaopt(models + "--problem bad --fault " + fault);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
  const std::string check = "check " + support::quote(support::build_folder() / "tests/models.so");
  EXPECT_THAT(support::metaopt(check + " --only bad --fault unset").out, HasSubstr("never set its output 'limits'"));
  EXPECT_THAT(support::metaopt(check + " --only everything").out, HasSubstr("1 passed, 0 failed"));
}

TEST(Models, EveryAlgorithmRunsOnAMixedModelOrSaysWhyNot) {
  for (const std::string& algorithm : support::quick_algorithms()) {
    const std::string run = everything + "--seed 1 --max-evals 6000 --algo " + algorithm;
    if (algorithm == "cmaes" || algorithm == "de") {
      EXPECT_TRUE(refused(run, "the permutation encoding"));
    } else if (algorithm == "lns") {
      EXPECT_TRUE(refused(run, "not the mixed-variables encoding"));
    } else if (algorithm == "backtracking") {
      EXPECT_TRUE(refused(run, "a real variable without a step"));
    } else {
      EXPECT_LT(json_of(run)["objective"], algorithm == "random" ? 8 : 1) << algorithm;
    }
  }
}

TEST(Models, BacktrackingListsADiscreteModel) {
  const std::string run = models + "--problem discrete --algo backtracking ";
  const Json result = json_of(run);
  EXPECT_EQ(result["status"], "optimal");
  EXPECT_EQ(result["variables"], Json::parse(R"({"order": [3, 2, 1], "count": 3, "large": true, "size": 1.5})"));
  EXPECT_EQ(result["objectives"]["profit"], 119.5);
  // Three counts are enough, and two sizes are within the equality's tolerance.
  EXPECT_EQ(json_of(run + "--count")["count"], 6 * 3 * 2 * 2);
  EXPECT_THAT(support::metaopt(run + "--all").out,
              testing::StartsWith("order=[1, 2, 3] count=3 large=false size=0.5\n"));
}

TEST(Models, OperatorsRunOnTheSegmentsThatTheyFitAndTheOthersGetTheirDefaults) {
  const std::string run = everything + "--algo ga --seed 1 --generations 30 ";
  const Json result = json_of(support::plugin("rotate") + run + "--mutation rotate,gaussian:sigma=0.2");
  EXPECT_EQ(result["config"]["mutation"], "rotate,gaussian:sigma=0.2,reset,flip");
  for (const Json& used : result["operators"]) EXPECT_GT(used["uses"], 0) << used;
  EXPECT_TRUE(
      refused(models + "--problem discrete --algo ga --mutation gaussian", "fits none of this model's kinds of gene"));
  EXPECT_TRUE(refused(run + "--crossover eax", "eax"));
  EXPECT_TRUE(refused(run + "--encoding real", "(it has: mixed-variables)"));
}

TEST(Models, ANeighbourhoodCanBeSwappedInTheMiddleOfABlock) {
  for (const char* at : {"101", "102", "103"}) {
    const Json result =
        json_of(everything + "--algo annealing --seed 1 --max-evals 3000 --neighborhood gaussian --swap " + at +
                ":neighborhood=reassign");
    EXPECT_EQ(result["evaluations"], 3000);
  }
}

TEST(Models, TheLogNamesWhatAMoveChanges) {
  const std::string log =
      support::metaopt(everything + "--algo hillclimb --seed 1 --max-evals 3000 --log /dev/stdout").out;
  EXPECT_THAT(log, HasSubstr("move: set ribs to 13, objective"));
  EXPECT_THAT(support::metaopt(models + "--problem discrete --algo backtracking --log /dev/stdout").out,
              HasSubstr("try size = 1.5: place"));
}

}  // namespace model_test
