#include "model_fixture.hpp"

namespace paid_once_test {

using support::Json;
using support::without_config;
using testing::HasSubstr;

constexpr auto few_points = R"(
x = { type = "integer", min = 28, max = 32 }
y = { type = "integer", min = 68, max = 71 })";

TEST_F(ExternalModel, NoPointIsSentTwice) {
  write_persistent_model(bowl, "workers = 3");
  write_file("command = [\"sh\", \"model.sh\"]\npersistent = true", "workers = 3", few_points);
  std::vector<std::string> algorithms = support::general_algorithms();
  algorithms.insert(algorithms.end(), {"ga --islands 3", "ga --local-search hillclimb"});
  for (const std::string& algorithm : algorithms) {
    const Json result =
        result_of("rm -f calls history.csv; " + run("--max-evals 200 --history history.csv --algo " + algorithm));
    EXPECT_EQ(result["objective"], 0) << algorithm;
    EXPECT_EQ(repeated_calls(), 0U) << algorithm;
    EXPECT_EQ(result["calls"], lines("calls").size()) << algorithm;
    EXPECT_EQ(lines("history.csv").size(), 1 + lines("calls").size()) << algorithm;
  }
}

TEST_F(ExternalModel, AKilledRunLosesOnlyTheCallsInFlight) {
  // The program's own parent is metaopt.
  const std::string killing =
      "n=$(wc -l <calls); if [ -e armed ] && [ $((n % 13)) = 0 ]; then kill -$(cat armed) $PPID; sleep 1000; fi\n";
  for (const auto& [options, settings] :
       {std::pair("--algo surrogate --batch 3", ""), std::pair("--algo annealing", ""),
        std::pair("--algo ga --population 6", "noisy = true"), std::pair("--algo tabu", "noisy = true")}) {
    write_model(killing + "echo $(( x * y + seed % 7 ))", settings);
    const std::string whole_run = run("--max-evals 40 --history history.csv ") + options;
    const Json whole = without_config(result_of("rm -f armed calls history.csv; " + whole_run));
    const std::size_t calls = lines("calls").size();
    const std::string history = shell("cut -d, -f1-5 history.csv").out;
    for (const std::string signal : {"KILL", "TERM"}) {
      const Json resumed = result_of(
          "rm -f calls saved history.csv; echo " + signal + " >armed; " + whole_run + " --checkpoint saved >&2\n" +
          "for job in 1 2 3; do metaopt resume saved --allow-changes --history history.csv >&2; done\n" +
          "metaopt resume saved --allow-changes --history history.csv");
      EXPECT_EQ(without_config(resumed), whole) << options << signal;
      EXPECT_EQ(lines("calls").size() - lines("calls").size() / 13, calls) << options << signal;
      EXPECT_EQ(shell("cut -d, -f1-5 history.csv").out, history) << options << signal;
    }
  }
}

TEST_F(ExternalModel, ATornEndOfTheJournalIsDropped) {
  write_model("[ $(wc -l <calls) = 5 ] && kill -KILL $PPID && sleep 1000\n" + std::string(bowl));
  const Json result =
      result_of(run("--max-evals 8 --checkpoint saved") + "; truncate -s -3 saved; metaopt resume saved");
  EXPECT_EQ(result["calls"], 8);
  EXPECT_EQ(repeated_calls(), 3U) << "the call in flight, the torn one, and the best to see that nothing has changed";
}

TEST_F(ExternalModel, TheCallsBeforeAKillCountTowardsTheTimeLimit) {
  write_model("[ $(wc -l <calls) = 3 ] && kill -KILL $PPID && sleep 1000\nsleep 0.1\n" + std::string(bowl));
  const Json result = result_of(run("--checkpoint saved") + "; metaopt resume saved --time-limit 0.15");
  EXPECT_EQ(result["stop"], "time");
  EXPECT_EQ(result["calls"], 2);
  EXPECT_GE(result["seconds"], 0.2);
}

TEST_F(ExternalModel, TheHistoryHasEachCallAsItReturns) {
  write_model("wc -l <history.csv >>seen; echo $x -$y", R"(constraints = ["status"])");
  solve("--algo random --max-evals 3 --history history.csv");
  EXPECT_THAT(lines("seen"), testing::ElementsAre("1", "2", "3"));
  EXPECT_EQ(lines("history.csv").at(0), "evaluation,x,y,cost,status,call status,seconds,error");
  EXPECT_EQ(shell("awk -F, '$1 == NR - 1 && $2 == $4 && $3 == -$5 && $6 == \"ok\" { print $2, $3 }' history.csv").out,
            shell("cat calls").out);
  EXPECT_THAT(shell(run("--history model.toml")).err, HasSubstr("--history would overwrite model.toml"));
  for (const std::string option : {"--history", "--output", "--log", "--checkpoint"})
    EXPECT_THAT(shell(run(option + " history.csv")).err, HasSubstr("--overwrite")) << option;
  EXPECT_EQ(shell(run("--max-evals 2 --history /dev/full")).status, 1);
}

TEST_F(ExternalModel, AHistoryOfAnyProblemChangesNoResult) {
  const std::string queens = "metaopt --problem nqueens --n 20 --algo ga --seed 1 --max-evals 500 --islands 2";
  EXPECT_EQ(support::repeatable(result_of(queens + " --history history.csv")), support::repeatable(result_of(queens)));
  EXPECT_EQ(lines("history.csv").size(), 501U);
  EXPECT_EQ(lines("history.csv").at(0), "evaluation,solution,objective,violation,status,seconds,error");
}

TEST_F(ExternalModel, TheHistoryFlagYieldsToAPluginsOwn) {
  const std::string own = "metaopt " + support::plugin("calls") + "--problem remembering --algo random --history 7";
  EXPECT_EQ(result_of(own + " --max-evals 2 --checkpoint saved --run.history history.csv")["objective"], 7);
  EXPECT_EQ(result_of("metaopt resume saved --max-evals 5 --history 7 --run.history history.csv")["objective"], 7);
  EXPECT_EQ(lines("history.csv").size(), 6U);
  EXPECT_FALSE(std::filesystem::exists(folder_.path() / "7"));
}

TEST_F(ExternalModel, EveryAlgorithmBeginsWithTheDesignsOfATable) {
  write_model(bowl);
  folder_.write("designs.csv",
                "\xEF\xBB\xBFOur designs\r\n\r\nName;Y;X\r\nold;1;2\r\nbest;70;30,0\r\n;;\r\nnew;5;6\r\n");
  for (const std::string& algorithm : support::general_algorithms()) {
    const Json result = result_of("rm -f calls; " + run("--init-file designs.csv --max-evals 6 --algo " + algorithm));
    EXPECT_EQ(result["objective"], 0) << algorithm;
    EXPECT_EQ(result["evaluations"], 6) << algorithm;
    EXPECT_EQ(shell("head -3 calls").out, "2 1\n30 70\n6 5\n") << algorithm;
  }
  EXPECT_EQ(solve("--init-file designs.csv --max-evals 2 --checkpoint saved")["evaluations"], 2);
  EXPECT_EQ(without_config(result_of("metaopt resume saved --max-evals 9")),
            without_config(solve("--init-file designs.csv --max-evals 9")));

  for (const auto& [table, message] :
       {std::pair("x,z\n1,2\n", "no column 'y'"), std::pair("x,y\n\"1,000\",2\n", "may have decimals or thousands"),
        std::pair("x,y\n1,2\n1,200\n", "designs.csv:3: the value '200' of 'y' is outside"),
        std::pair("x,y\n1,\n", "designs.csv:2: 'y' is missing")}) {
    folder_.write("designs.csv", table);
    EXPECT_THAT(shell(run("--init-file designs.csv")).err, HasSubstr(message));
  }
}

TEST_F(ExternalModel, AHistoryReadsBackAsDesigns) {
  const std::string model =
      "metaopt " + support::plugin("models") + "--problem everything --algo random --max-evals 20 ";
  const Json first = result_of(model + "--seed 1 --history history.csv");
  EXPECT_EQ(result_of(model + "--seed 2 --init-file history.csv")["variables"], first["variables"]);
}

/// No call answers until all of them have begun, so the run ends only if they overlap.
std::string meeting_of(int calls) {
  return "until [ $(wc -l <calls) -ge " + std::to_string(calls) + " ]; do sleep 0.01; done\n";
}

TEST_F(ExternalModel, AllWorkersAreBusyWhateverTheCores) {
  write_model(meeting_of(12) + bowl, "workers = 12\ntimeout = 100\nretries = 0");
  for (const std::string algorithm : {"auto", "ga", "de", "random"}) {
    EXPECT_EQ(result_of("rm -f calls; " + run("--threads 1 --max-evals 14 --algo " + algorithm))["failures"], 0);
  }
}

TEST_F(ExternalModel, NoMoreCallsOverlapThanThereAreWorkersAndTheirOrderChangesNothing) {
  write_model("mkdir busy$$; ls -d busy* | wc -l >>overlaps; sleep 0.0$((seed % 3)); rmdir busy$$\n" +
              std::string(bowl));
  for (const std::string algorithm : {"surrogate --batch 4", "ga --population 6 --islands 3"}) {
    EXPECT_EQ(without_config(solve("--max-evals 20 --workers 2 --algo " + algorithm)),
              without_config(solve("--max-evals 20 --workers 1 --algo " + algorithm)));
  }
  EXPECT_THAT(lines("overlaps"), testing::Each(testing::AnyOf("1", "2")));
}

TEST_F(ExternalModel, EachRankHasItsWorkers) {
  if (!std::filesystem::exists(support::build_folder() / "lib/metaopt/mpi/transport.so"))
    GTEST_SKIP() << "built without MPI";
  for (const std::string noise : {"", "\nnoisy = true"}) {
    write_model(meeting_of(6) + "[ $((x % 7)) != 0 ] && echo $((x + seed % 5))", "workers = 2\ntimeout = 100" + noise);
    const std::string options = "--problem external --instance model.toml --seed 1 --max-evals 30 --batch 6";
    const Json shared = result_of("rm -f calls; " + support::mpirun(3, options + " --algo surrogate"));
    EXPECT_EQ(without_config(shared), without_config(result_of("metaopt " + options + " --algo surrogate")));
  }
}

TEST_F(ExternalModel, TheNumberOfRanksChangesNoAnswer) {
  if (!std::filesystem::exists(support::build_folder() / "lib/metaopt/mpi/transport.so"))
    GTEST_SKIP() << "built without MPI";
  write_model(bowl, "workers = 2");
  for (const std::string algorithm : {"auto", "ga", "random"}) {
    const std::string options = "--problem external --instance model.toml --seed 1 --max-evals 24 --algo " + algorithm;
    EXPECT_EQ(without_config(result_of(support::mpirun(3, options))), without_config(result_of("metaopt " + options)))
        << algorithm;
  }
}

TEST_F(ExternalModel, SeveralObjectivesMakeAFront) {
  write_model("[ $x -lt 90 ] || exit 1\necho $(( x + y )) $(( 3 * x - y )) $(( 5 - x ))\n",
              "maximize = [\"gain\"]\nconstraints = [\"small\"]\nworkers = 3\nretries = 0");
  solve("--algo nsga2 --max-evals 40 --checkpoint run.ckpt");
  const support::Json result = result_of("metaopt resume run.ckpt --max-evals 100 --history all.csv");
  EXPECT_EQ(repeated_calls(), 1) << "only to see that nothing has changed";
  EXPECT_EQ(lines("all.csv").front(), "evaluation,x,y,cost,gain,small,status,seconds,error");
  EXPECT_EQ(result["directions"], support::Json({"minimize", "maximize"}));
  ASSERT_GT(result["front"].size(), 3);
  for (const support::Json& point : result["front"]) {
    const int x = point["variables"]["x"];
    const int y = point["variables"]["y"];
    EXPECT_EQ(point["objectives"], support::Json({x + y, 3 * x - y}));
    EXPECT_TRUE(x >= 5 && x < 90) << x;
  }
  EXPECT_EQ(solve("--algo nsga2 --max-evals 100")["front"], result["front"]);
  EXPECT_GE(solve("--limits gain=100 --max-evals 25")["objectives"]["gain"], 100);
}

}  // namespace paid_once_test
