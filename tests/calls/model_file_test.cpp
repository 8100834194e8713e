#include "model_fixture.hpp"

namespace model_file_test {

using support::Json;
using testing::HasSubstr;

constexpr auto every_kind = R"~(
shell    = { type = "real", min = 0.0625, max = 6.1875, step = 0.0625 }
rate     = { type = "real", min = 1e-5, max = 1, log = true }
offsets  = { type = "real", min = -1, max = 1, size = 3 }
ribs     = { type = "integer", min = 0, max = 12 }
painted  = { type = "boolean" }
material = { type = "choice", values = ["steel", "a \"b\" {ribs}; $(touch ran)"] }
order    = { type = "permutation", values = ["cut", "roll", "weld"] })~";

TEST_F(ExternalModel, ValuesArriveAsJsonAndAsSingleArguments) {
  folder_.write("model.sh",
                "cat >input; printf '%s\\n' \"$@\" >arguments; echo 'a remark'; echo '{\"cost\": 2}'; echo");
  write_file(R"(command = ["sh", "model.sh", "{material}", "-r{ribs}/{shell}", "{offsets}", "{order}", "{print $1}"])",
             "", every_kind);
  folder_.write("design", R"~(shell=0.8125 rate=0.001 offsets=-1 0.5 1 ribs=7 painted=true order=weld cut roll
      material="a \"b\" {ribs}; $(touch ran)")~");
  const Json result = result_of("metaopt eval --problem external --instance model.toml --solution-file design");
  EXPECT_EQ(result["objective"], 2);
  EXPECT_THAT(result["transcript"].get<std::string>(), HasSubstr(lines("input").at(0)));

  Json input = Json::parse(lines("input").at(0));
  EXPECT_GT(input["seed"], 0);
  input.erase("seed");
  EXPECT_EQ(input, result["variables"]);
  EXPECT_THAT(lines("input").at(0),
              testing::StartsWith(R"({"shell": 0.8125, "rate": 0.001, "offsets": [-1, 0.5, 1], )"));
  EXPECT_THAT(lines("arguments"), testing::ElementsAre(R"~(a "b" {ribs}; $(touch ran))~", "-r7/0.8125", "-1,0.5,1",
                                                       "weld,cut,roll", "{print $1}"));
  EXPECT_FALSE(std::filesystem::exists(folder_.path() / "ran"));
}

TEST_F(ExternalModel, AnAnswerMayHaveManyForms) {
  for (const std::string answer : {R"(2.5 -1)", R"([2.5, -1]\r\n\r\n)", R"(7 7\n  2.5e0\t-1)", R"(50%%\r2.5;-1\n)",
                                   R"([1]  2.5 -1.0\n)", R"({"slack": -1, "note": "x", "cost": 2.5})"}) {
    write_model("printf '" + answer + "'", R"(constraints = ["slack"])");
    const Json result = result_of("metaopt check model.toml");
    EXPECT_EQ(result["objectives"], Json({{"cost", 2.5}})) << answer;
    EXPECT_EQ(result["constraints"], Json({{"slack", -1}})) << answer;
  }
}

TEST_F(ExternalModel, TheIndexThatRPrintsIsNoNumberOfTheAnswer) {
  write_model(R"(printf '[1] 12.5\n[1] -0.2\n')", R"(constraints = ["slack"])");
  EXPECT_THAT(shell(run("--max-evals 1")).err, HasSubstr("but has 1"));
}

TEST_F(ExternalModel, StartsScalesAndAbsentVariablesArriveAndReadBackFromAHistory) {
  folder_.write("model.sh", "sed 's/, \"seed.*//' >>calls; echo \"<$1>\" >>calls; echo 1");
  const std::string variables = R"(
kind  = { type = "choice", values = ["line", " line", "tree"] }
depth = { type = "integer", min = 1, max = 999, log = true, when = { kind = "tree" } }
size  = { type = "real", min = 50000, max = 200000, step = 50000 }
gaps  = { type = "integer", min = [0, 10], max = 20, step = 5 })";
  const std::string command = R"(command = ["sh", "model.sh", "{depth}"])";
  write_file(command, R"(start = [{ kind = "tree", depth = 77, size = 1e5, gaps = [5, 15] },
                                  { kind = " line", size = 2e5, gaps = [0, 10] }])",
             variables);
  const std::vector<std::string> expected{R"({"kind": "tree", "depth": 77, "size": 100000, "gaps": [5, 15])", "<77>",
                                          R"({"kind": " line", "depth": null, "size": 200000, "gaps": [0, 10])", "<>"};
  solve("--max-evals 2 --history first.csv");
  EXPECT_EQ(lines("calls"), expected);
  write_file(command, "", variables);
  result_of("rm calls; " + run("--max-evals 2 --init-file first.csv"));
  EXPECT_EQ(lines("calls"), expected);
}

TEST_F(ExternalModel, CheckShowsWhatWasSentAndWhatCameBack) {
  write_model("echo warming up >&2; echo 12");
  const support::Outcome outcome = shell("cd /; metaopt check " + support::quote(folder_.path() / "model.toml"));
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, testing::ContainsRegex(
                               R"(command +sh model.sh [0-9 ]+.*input +\{"x": .*output +12.*errors +warming up)"));
  EXPECT_EQ(lines("calls").size(), 1U);
}

TEST_F(ExternalModel, AMistakeIsRefusedWithItsLine) {
  const std::string command = R"(command = ["true"])";
  const auto expect = [&](const std::string& message) {
    const support::Outcome outcome = shell(run(""));
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("model.toml:" + message));
  };
  for (const auto& [settings, message] : std::vector<std::pair<std::string, std::string>>{
           {"worker = 2", "3: the model has the unknown key 'worker'; did you mean 'workers'?"},
           {"workers = 0", "3: 'workers' must be a whole number from 1"},
           {"timeout = \"60\"", "3: 'timeout' must be a number"},
           {"noisy = True", "3: "},
           {"constraints = [\"x\"]", "3: 'x' is declared twice"}}) {
    write_file(command, settings, two_integers);
    expect(message);
  }
  for (const auto& [variable, message] : std::vector<std::pair<std::string, std::string>>{
           {R"(z = { type = "real", min = 0, maks = 1 })", "'z' has the unknown key 'maks'; did you mean 'max'?"},
           {R"(z = { type = "intger", min = 0, max = 1 })",
            "'z' has the unknown type 'intger'; did you mean 'integer'?"},
           {R"(z = { type = "real", min = 0 })", "'z' needs 'max'"},
           {R"(z = { type = "real", min = 2, max = 1 })", "'z' has the empty range 2 to 1"},
           {R"(z = { type = "real", min = 0, max = 1, log = true })", "'z' has a log scale"},
           {R"(z = { type = "choice", values = ["a", "a"] })", "'z' has the value 'a' twice"},
           {R"(z = { type = "real", min = [0, 1], max = 2, size = 3 })", "'min' must be a number, or a list of 3"},
           {R"(z = { type = "integer", min = [0.5], max = 2, size = 1 })", "an integer's bounds are whole"},
           {R"(z = { type = "boolean", when = { x = 1 } })", "'z' depends on 'x', which must be one choice"},
           {R"(z = { type = "boolean", when = "x" })", "'when' must be like"},
           {R"(seed = { type = "boolean" })", "every call gets a 'seed'"},
           {"workers = 4", "'workers' must stand above [variables]"}}) {
    write_file(command, "", two_integers + ("\n" + variable));
    expect("7: " + message);
  }
  write_file(R"(command = "python3 model.py")", "", two_integers);
  expect("1: 'command' must be a list");
  write_file(R"(command = ["sh", "{x}"])", "persistent = true", two_integers);
  expect("1: a persistent program starts once");
}

TEST_F(ExternalModel, EachCallHasAScratchFolderThatIsThenRemoved) {
  folder_.write("model.sh", "echo \"$1\" >>calls; [ -z \"$(ls \"$1\")\" ] && touch \"$1/mesh\" && echo 1");
  write_file(R"(command = ["sh", "model.sh", "{scratch}"])", "workers = 3", two_integers);
  EXPECT_EQ(solve("--algo random --max-evals 6")["failures"], 0);
  EXPECT_EQ(lines("calls").size(), 6U);
  EXPECT_EQ(repeated_calls(), 0U);
  for (const std::string& path : lines("calls")) EXPECT_FALSE(std::filesystem::exists(path));
}

TEST_F(ExternalModel, ANewModelWorksInBothModes) {
  ASSERT_EQ(shell("metaopt new model can").status, 0);
  const std::string solving = "metaopt --problem external --instance can/can.toml --seed 1 --max-evals 14";
  const Json each_alone = support::repeatable(result_of(solving));
  EXPECT_EQ(each_alone["feasible"], true);
  EXPECT_EQ(each_alone["chosen"], "surrogate");
  EXPECT_EQ(
      support::repeatable(result_of("sed -i 's/^persistent = false/persistent = true/' can/can.toml; " + solving)),
      each_alone);
}

}  // namespace model_file_test
