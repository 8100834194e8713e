#include "model_fixture.hpp"

namespace failures_test {

using support::Json;
using testing::ContainsRegex;
using testing::HasSubstr;

/// Ends once no process in the file "pids" runs any more.
constexpr auto await_their_end = R"(
for pid in $(cat pids); do while ps -o stat= -p $pid | grep -qv Z; do sleep 0.01; done; done)";
constexpr auto hang_with_a_child = "sleep 1000 & echo $$ $! >>pids; wait\n";

TEST_F(ExternalModel, NoKindOfFailureIsTakenForAScore) {
  for (const auto& [misdeed, cause] : std::vector<std::pair<std::string, std::string>>{
           {"echo -5; exit 3", "exit status 3"},
           {"echo -5; kill -SEGV $$", "signal 11"},
           {"echo nan; exit", "it answered nan"},
           {"echo -inf; exit", "it answered -inf"},
           {"echo '{\"cost\": NaN}'; exit", "no valid JSON"},
           {"echo '{\"cost\": \"-5\"}'; exit", "is no number"},
           {"echo '{\"price\": -5}'; exit", "lacks 'cost'"},
           {"echo -5 -5; exit", "but has 2"},
           {"echo -5; echo done; exit", "neither a JSON object nor bare numbers"},
           {"head -c 3000000 /dev/zero | tr '\\0' ' '; echo -5; exit", "neither"},
           {"exit", "it printed nothing"}}) {
    write_model("if [ $((x % 4)) = 0 ]; then " + misdeed + "; fi\n" + bowl, "retries = 0\nworkers = 2");
    const Json result = solve("--algo random --max-evals 8 --overwrite --history history.csv");
    const auto has_failed = [](const std::string& call) { return std::stoi(call) % 4 == 0; };
    const auto failures = std::ranges::count_if(lines("calls"), has_failed);
    ASSERT_GT(failures, 0);
    EXPECT_EQ(result["failures"], failures) << misdeed;
    EXPECT_GE(result["objective"], 0) << misdeed;
    EXPECT_THAT(lines("history.csv"),
                testing::Contains(ContainsRegex(",,failed,.*" + cause)).Times(static_cast<int>(failures)));
    ASSERT_EQ(shell("rm calls").status, 0);
  }
}

TEST_F(ExternalModel, AFailureIsTriedAgain) {
  write_model("[ $(grep -cx \"$x $y\" calls) = 3 ] || exit 1\n" + std::string(bowl), "retries = 2");
  EXPECT_EQ(solve("--algo random --max-evals 4")["failures"], 0);
  EXPECT_EQ(lines("calls").size(), 12U);
}

TEST_F(ExternalModel, IfTheFirstCallsAllFailItStopsAndShowsWhy) {
  write_model("seq 5000 >&2; echo no licence >&2; exit 7", "retries = 0");
  for (const std::string budget : {"3", "1000"}) {
    const support::Outcome outcome =
        shell("rm -f calls; " + run("--overwrite --checkpoint saved --max-evals " + budget));
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(
        outcome.err,
        ContainsRegex(
            R"(error: all of the first.*command +sh model.sh .*input +\{"x".*status +exit status 7.*5000.*no licence)"));
    EXPECT_EQ(lines("calls").size(), std::min(std::stoul(budget), 10UL));
  }
  write_model(bowl, "retries = 0");
  EXPECT_EQ(result_of("metaopt resume saved --max-evals 12")["failures"], 0) << "once the program is mended";

  write_file(R"(command = ["model.sh"])", "", two_integers);
  EXPECT_THAT(shell(run("")).err, HasSubstr("write ./model.sh"));
}

TEST_F(ExternalModel, ATimeOutEndsTheWholeGroupHoweverMuchItPrints) {
  for (const std::string hang : {hang_with_a_child, "echo $$ >>pids; yes 5 & yes >&2\n",
                                 "echo $$ >>pids; cat /dev/zero\n", "echo $$ >>pids; exec >&- 2>&-; sleep 1000\n"}) {
    write_model(hang, "timeout = 0.2");
    const support::Outcome outcome =
        shell("metaopt check model.toml; status=$?" + std::string(await_their_end) + "; exit $status");
    EXPECT_EQ(outcome.status, 1) << hang;
    EXPECT_THAT(outcome.err, HasSubstr("it timed out after 0.2 s")) << hang;
    EXPECT_LT(outcome.err.size(), 40'000U);
  }
}

TEST_F(ExternalModel, ACallEndsWithItsProgramThoughAChildHoldsThePipes) {
  write_model("sleep 1000 & echo $! >>pids; echo 4");
  EXPECT_EQ(solve("--max-evals 2")["objective"], 4);
  EXPECT_EQ(shell(await_their_end).status, 0);
}

TEST_F(ExternalModel, NoChildOutlivesTheRunHoweverThatEnds) {
  write_model("[ $(wc -l <calls) -le 3 ] && echo 4 && exit\n" + std::string(hang_with_a_child));
  for (const std::string algorithm : {"ga", "hillclimb"}) {
    for (const auto& [signal, status] : {std::pair("TERM", 130), std::pair("KILL", 137)}) {
      const support::Outcome outcome = shell("rm -f calls pids; " + run("--json --algo " + algorithm) +
                                             " &\nuntil [ -s pids ]; do sleep 0.01; done; kill -" + signal +
                                             " $!; wait $!; status=$?" + await_their_end + "; exit $status");
      EXPECT_EQ(outcome.status, status);
      if (status != 130) continue;
      EXPECT_EQ(Json::parse(outcome.out)["objective"], 4);
      EXPECT_EQ(Json::parse(outcome.out)["failures"], 0);
    }
  }
}

TEST_F(ExternalModel, AHungCallDoesNotOverrunTheTimeLimit) {
  write_model("sleep 1000");
  for (const std::string algorithm : {"auto", "annealing"}) {
    const Json result = solve("--time-limit 0.2 --algo " + algorithm);
    EXPECT_EQ(result["stop"], "time");
    EXPECT_EQ(result["status"], "unknown");
  }
}

TEST_F(ExternalModel, APersistentProgramStartsOnceForEachWorkerAndAgainAfterACrash) {
  write_persistent_model(bowl, "workers = 3");
  const Json steady = solve("--algo de --max-evals 60");
  EXPECT_LE(lines("starts").size(), 3U);

  write_persistent_model("[ $((x % 5)) = 0 ] && mkdir crashed$x-$y 2>/dev/null && exit 1\n" + std::string(bowl),
                         "workers = 3");
  EXPECT_EQ(support::repeatable(solve("--algo de --max-evals 60")), support::repeatable(steady));
  EXPECT_GT(lines("starts").size(), 6U);
}

TEST_F(ExternalModel, APersistentProgramsRemarksAreNoAnswersAndItsNonsenseIsAFailure) {
  write_persistent_model("echo working on $x\n[ $(wc -l <calls) = 3 ] && continue\n" + std::string(bowl),
                         "retries = 0");
  const Json result = solve("--algo random --max-evals 5");
  EXPECT_EQ(result["failures"], 1);
  const int x = result["variables"]["x"];
  const int y = result["variables"]["y"];
  EXPECT_EQ(result["objective"], (x - 30) * (x - 30) + (y - 70) * (y - 70));
}

TEST_F(ExternalModel, APersistentProgramsStrayNumberShiftsNoAnswer) {
  const std::string stray = "[ $(wc -l <calls) = 3 ] && echo 50 && sleep 0.2\n";
  write_persistent_model(stray + bowl);
  const support::Outcome outcome = shell(run("--algo random --max-evals 9"));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("a second answer"));
  EXPECT_EQ(lines("calls").size(), 3U);

  write_persistent_model("echo 50; sleep 0.1; echo 1\n");
  EXPECT_THAT(shell("metaopt check model.toml").err, HasSubstr("a second answer"));

  folder_.write("ahead.sh", "cat | sh model.sh");  // reads its input before it is done with the last
  write_file("command = [\"sh\", \"ahead.sh\"]\npersistent = true", "", two_integers);
  EXPECT_EQ(shell(run("--algo random --max-evals 2")).status, 1);

  write_persistent_model(stray + "echo '{\"cost\": 77}'\n");
  EXPECT_EQ(result_of("rm calls; " + run("--algo random --max-evals 9"))["objective"], 77);
}

TEST(Failures, EveryAlgorithmPassesThemOverAndClaimsNoProof) {
  for (const std::string& algorithm : support::general_algorithms()) {
    const std::string budget = algorithm == "surrogate" || algorithm == "auto" ? "40" : "1000";
    // Backtracking begins with 200 calls that fail, which ends a run.
    const support::Outcome outcome = support::metaopt(
        support::plugin("calls") + "--problem fragile --seed 2 --json --algo " + algorithm + " --max-evals " + budget);
    ASSERT_EQ(outcome.status, algorithm == "backtracking" ? 1 : 0) << algorithm << outcome.err;
    if (outcome.status != 0) continue;
    const Json result = Json::parse(outcome.out);
    EXPECT_GT(result["failures"], 0) << algorithm;
    EXPECT_LT(result["objective"], 1.1) << algorithm;
    EXPECT_LE(result["calls"], 410) << algorithm;
  }
}

TEST_F(ExternalModel, ASearchWithAFailedCallProvesNothing) {
  const std::string few =
      "\nx = { type = \"integer\", min = 0, max = 2 }\ny = { type = \"integer\", min = 0, max = 1 }";
  write_model(bowl, "", few);
  EXPECT_EQ(solve("--algo backtracking")["status"], "optimal");
  write_model("[ $x = 2 ] && exit 1\n" + std::string(bowl), "", few);
  EXPECT_EQ(solve("--algo backtracking")["status"], "best-found");
}

TEST_F(ExternalModel, APersistentProgramsLastWordsAreNoAnswer) {
  // The second call answers only after metaopt has lost patience and closed its input.
  folder_.write("model.sh",
                "read -r line; echo 50; read -r line || exit; echo thinking; cat >/dev/null; echo 40; echo 1");
  write_file("command = [\"sh\", \"model.sh\"]\npersistent = true", "retries = 0", two_integers);
  EXPECT_EQ(solve("--algo random --max-evals 2")["objective"], 40);
}

TEST_F(ExternalModel, AnInterruptBetweenTwoCallsIsNoEndOfTheBudget) {
  for (const auto& [settings, call] : {std::pair("", "5"), std::pair("noisy = true", "27")}) {
    write_model("[ $(wc -l <calls) = " + std::string(call) + " ] && kill -TERM $PPID\n" + bowl, settings);
    const support::Outcome outcome = shell("rm -f calls; " + run("--algo ga --max-evals 30 --json"));
    EXPECT_EQ(outcome.status, 130) << settings;
    EXPECT_EQ(Json::parse(outcome.out)["stop"], "interrupted") << settings;
  }
}

}  // namespace failures_test
