#include "support/support.hpp"

namespace checkpoint_test {

using support::Json;
using support::json_of;
using support::refused;
using support::shell;
using support::without_config;
using testing::HasSubstr;

struct Checkpoints : testing::Test {
  support::Folder folder;
  std::string file = support::quote(folder.path() / "run.ckpt");
  std::string saving = " --overwrite --checkpoint " + file + " ";
  std::string resume = "resume " + file + " ";
  std::string ga = "--problem nqueens --n 40 --algo ga --seed 5 --target=-1 ";

  [[nodiscard]] std::string content() const { return support::read_file(folder.path() / "run.ckpt"); }

  /// Kills the run, and asserts that it had saved some of its work but not all. Then kills two resumptions of it.
  void kill_part_way(const std::string& run, std::uint64_t all_evaluations, const std::string& outputs = "") const {
    std::string killed;
    bool is_part_way = false;
    // The first saves may hold nothing yet, and the run may end before later ones fall due. Which those are depends on
    // the machine, so the next attempt moves towards the saves between them.
    for (int attempt = 0, save = 4; attempt < 100 && !is_part_way; ++attempt) {
      killed = "KILL_AT_SAVE=" + std::to_string(save) +
               " LD_PRELOAD=" + support::quote(support::build_folder() / "tests/kill_at_save.so") + " metaopt ";
      const bool was_killed = shell(killed + run + saving + "--checkpoint-every 0.001").status == 137;
      const std::uint64_t saved = json_of(resume + "--time-limit 0 --checkpoint /dev/null")["evaluations"];
      is_part_way = was_killed && saved > 0 && saved < all_evaluations;
      save = saved == 0 ? save + 1 + save / 2 : std::max(save - 1 - save / 8, 3);
    }
    ASSERT_TRUE(is_part_way) << run;
    for (int job = 0; job < 2; ++job) EXPECT_THAT(shell(killed + resume + outputs).status, testing::AnyOf(137, 0));
  }
};

TEST_F(Checkpoints, ARunResumedTwiceEqualsTheUninterruptedOne) {
  std::vector<std::string> runs{
      "--problem nqueens --n 12 --algo backtracking --count --unique",
      "--problem nqueens --n 700 --algo hillclimb --init random",
      "--problem nqueens --n 12 --algo hillclimb --strategy steepest --sideways 3 --swap 9:neighborhood=insert",
      "--problem nqueens --n 30 --algo ga --population 21 --mutation swap,insert --swap 60:crossover=order,cycle",
      "--problem nqueens --n 30 --algo ga --population 8 --islands 3 --migration-interval 7",
      "--problem nqueens --n 30 --algo ga --population 6 --local-search 'hillclimb --max-evals 40' --restart-after 4",
      "--problem nqueens --n 30 --algo ga --population 7 --brood 7",
      "--problem qap --n 8 --algo ga --population 6 --local-search hillclimb",
      support::plugin("evolution") + "--problem function --n 5 --algo evolution",
      support::plugin("evolution") + "--problem function --algo evolution --population 5 --islands 3",
      support::plugin("models") + "--problem everything --algo cmaes --freeze-permutations",
      "--problem tsp --n 30 --algo ga --population 8",
      "--problem qap --n 6 --algo annealing --cooling-evals 500 --islands 2",
      "--problem flowshop --n 6 --algo lns --islands 3",
      ("--problem qap --n 12 --algo annealing --cooling-evals 700 --acceptance late:memory=9 --swap "
       "1500:acceptance=threshold"),
      "--problem qap --n 8 --algo ils --acceptance great-deluge,late",
      "--problem qap --n 8 --algo lns --acceptance late --late-memory 9 --init opposition",
      "--problem function --n 2 --algo de --strategy rand-1,best-1 --init latin-hypercube",
      "--problem function --n 2 --algo random --init latin-hypercube --sample-size 70",
      "--problem knapsack --n 60 --algo tabu --init random",
      "--problem function --n 5 --algo hillclimb"};
  for (const std::string& algorithm : support::quick_algorithms()) {
    if (algorithm == "auto") continue;  // it plans by its first budget; auto_test resumes it
    const std::string fixed =
        algorithm == "annealing" || algorithm == "constraint-weighting" ? " --cooling-evals 3000" : "";
    const bool needs_numbers = algorithm == "cmaes" || algorithm == "de";
    runs.push_back((needs_numbers ? "--problem function --n 2 --algo " : "--problem qap --n 12 --algo ") + algorithm +
                   fixed);
    if (algorithm == "backtracking" || algorithm == "lns") continue;  // they take no reals
    runs.push_back(support::plugin("models") + "--problem halves --algo " + algorithm + fixed);
    runs.push_back(support::plugin("models") + (needs_numbers ? "--problem numbers" : "--problem everything") +
                   " --algo " + algorithm + fixed);
  }
  for (const std::string& run : runs) {
    const std::string seeded = run + " --seed 3 --target=-1 --threads 1 ";
    json_of(seeded + saving + "--max-evals 5");
    json_of(resume + "--max-evals 1111");
    EXPECT_EQ(without_config(json_of(resume + "--max-evals 3000 --threads 2")),
              without_config(json_of(seeded + "--max-evals 3000")))
        << run;
  }
}

TEST_F(Checkpoints, KillsChangeNothing) {
  for (const std::string& run :
       {ga + "--generations 1000",
        std::string("--problem nqueens --n 16 --algo backtracking --count --seed 1 --threads 1"),
        std::string("--problem nqueens --n 12 --algo backtracking --count --prune constraint --seed 1 --threads 3")}) {
    const Json whole = without_config(json_of(run));
    kill_part_way(run, whole["evaluations"]);
    EXPECT_EQ(without_config(json_of(resume)), whole) << run;
  }
}

TEST_F(Checkpoints, AListOfAllSolutionsIsWholeAcrossKills) {
  const std::string list = support::quote(folder.path() / "all.txt");
  const std::string run = "--problem nqueens --n 12 --algo backtracking --prune constraint --all --output " + list;
  const Json whole = json_of(run + "2");
  kill_part_way(run, whole["evaluations"]);
  EXPECT_EQ(json_of(resume)["count"], 14200);
  EXPECT_EQ(shell("sort -u " + list + " | wc -l; cmp " + list + " " + list + "2").out, "14200\n");
}

TEST_F(Checkpoints, AHistoryHasEachRowOnceAcrossKillsAndIsNotReplacedUnasked) {
  const std::string history = support::quote(folder.path() / "history.csv");
  const std::string run =
      "--problem function --n 2 --algo de --seed 1 --target=-1 --max-evals 8000 --threads 1 --history ";
  json_of(run + history + "2");
  kill_part_way(run + history, 8000, "--threads 1 --history " + history);
  json_of(resume + "--threads 1 --history " + history);
  const std::string without_seconds = "cut -d, -f1-5 " + history;
  EXPECT_EQ(shell("wc -l <" + history).out, "8001\n");
  EXPECT_TRUE(shell(without_seconds).out == shell(without_seconds + "2").out);
  EXPECT_TRUE(refused(run + history, "--overwrite"));
  json_of(run + history + "2 --overwrite --seed 2 --max-evals 10");
  EXPECT_TRUE(refused(resume + "--history " + history + "2", "--overwrite"));
}

TEST_F(Checkpoints, SigtermSavesAndAStoppedCountIsPartial) {
  const std::string saved_count = "metaopt " + resume + "--time-limit 0 --json --checkpoint /dev/null";
  const support::Outcome outcome =
      shell("metaopt --problem nqueens --n 19 --algo backtracking --count --threads 1 --json --checkpoint-every 0.01" +
            saving + "& until " + saved_count + " | grep -q '\"partial_count\": [1-9]'; do sleep 0.01; done\n" +
            "kill $!; wait $!");
  EXPECT_EQ(outcome.status, 130);
  const Json stopped = Json::parse(outcome.out);
  EXPECT_FALSE(stopped.contains("count"));
  EXPECT_NE(stopped["status"], "optimal");
  EXPECT_GT(stopped["partial_count"], 0);
  EXPECT_EQ(json_of(resume + "--time-limit 0")["partial_count"], stopped["partial_count"]);
}

TEST_F(Checkpoints, ResumingNeverReportsWorseWhateverTheBudgetOrOperators) {
  for (const auto& [run, change] :
       {std::pair("--problem function --n 4 --seed 368 --max-evals 5000", "--max-evals 2500"),
        std::pair("--problem function --n 4 --algo de --seed 1 --max-evals 777", "--max-evals 700"),
        std::pair("--problem qap --n 15 --algo ga --seed 1 --max-evals 290", "--max-evals 291 --crossover none"),
        std::pair("--problem qap --n 15 --algo ga --seed 2 --max-evals 190", "--max-evals 400 --mutation scramble"),
        std::pair("--problem qap --n 15 --algo ga --islands 3 --seed 3 --max-evals 500", "--max-evals 350"),
        std::pair("--problem qap --n 15 --algo tabu --seed 1 --max-evals 500",
                  "--max-evals 510 --neighborhood insert")}) {
    Json best = json_of(run + saving)["objective"];
    for (int job = 0; job < 2; ++job) {
      const Json now = json_of(resume + change)["objective"];
      EXPECT_LE(now, best) << run;
      best = now;
    }
  }
}

TEST_F(Checkpoints, TakeOtherOperatorsAndKeepThePopulation) {
  json_of(ga + saving + "--generations 10");
  const std::string change = support::plugin("rotate") + "--generations 20 ";
  EXPECT_EQ(without_config(json_of(resume + change + "--mutation rotate")),
            without_config(json_of(ga + change + "--swap 10:mutation=rotate")));
  EXPECT_EQ(json_of(resume + "--generations 21")["config"]["mutation"], "rotate");
  EXPECT_TRUE(refused(resume + "--population 7", "cannot change"));
  EXPECT_TRUE(refused(resume + "--swap 5:mutation=swap", "already at iteration 21"));
  EXPECT_TRUE(refused(resume + "--seed 7", "cannot change"));
}

TEST_F(Checkpoints, SavesThatTakeLongerThanTheirIntervalDoNotStarveTheSearch) {
  const std::string large = "--problem nqueens --n 2000 --algo ga --population 100 --generations 5 --time-limit 100";
  EXPECT_EQ(json_of(large + saving + "--checkpoint-every 0.001")["iterations"], 5);
}

TEST_F(Checkpoints, AreNotOverwrittenUnaskedOrWrittenNowhere) {
  json_of(ga + saving + "--generations 1");
  const std::string before = content();
  EXPECT_TRUE(refused(ga + "--checkpoint " + file, "--overwrite"));
  EXPECT_TRUE(refused(resume + "--output " + file, "would overwrite"));
  EXPECT_TRUE(refused(resume + "--checkpoint " + file + "2 --output " + file, "would overwrite"));
  const std::string by_way_of_dev = support::quote("/dev/.." + (folder.path() / "other").string());
  EXPECT_TRUE(refused(ga + "--checkpoint " + by_way_of_dev + " --output " + by_way_of_dev, "would overwrite"));
  EXPECT_TRUE(refused(ga + "--checkpoint-every 5", "needs --checkpoint"));
  EXPECT_TRUE(refused(ga + "--checkpoint /no/such/folder/file", "cannot write"));
  EXPECT_EQ(content(), before);
}

TEST_F(Checkpoints, AFailedSaveKeepsTheLastGoodFileAndTheSearchGoesOn) {
  json_of(ga + saving + "--generations 1");
  const std::string before = content();
  const support::Outcome outcome = shell("ulimit -f 8; metaopt " + resume + "--generations 50 --json");
  EXPECT_THAT(outcome.err, HasSubstr("not saved"));
  EXPECT_EQ(Json::parse(outcome.out)["iterations"], 50);
  EXPECT_EQ(content(), before);
}

TEST_F(Checkpoints, ADamagedForeignOrNewerFileIsRefused) {
  json_of(ga + saving + "--generations 1");
  const auto with_byte = [&](std::size_t at) {
    std::string bytes = content();
    ++bytes[at];
    return "resume " + folder.write("changed", bytes);
  };
  EXPECT_TRUE(refused(with_byte(0), "not a metaopt checkpoint"));
  EXPECT_TRUE(refused(with_byte(19), "format version 4, newer"));
  EXPECT_TRUE(refused(with_byte(29), "damaged"));
  EXPECT_TRUE(refused(with_byte(2000), "checksum"));
  EXPECT_TRUE(refused("resume " + folder.write("short", content().substr(0, 900)), "truncated"));
}

TEST_F(Checkpoints, FollowTheInstanceByContentAndNameAMissingPlugin) {
  folder.write("board", "X...\n....\n....\n....\n");
  std::filesystem::copy(support::build_folder() / "tests/rotate.so", folder.path());
  const std::string inside = "cd " + support::quote(folder.path()) + " && ";
  shell(inside + "metaopt --problem nqueens --instance board --algo ga --plugin rotate.so --mutation rotate" + saving);
  EXPECT_EQ(json_of(resume)["objective"], 0) << "from another folder";

  shell(inside + "mv board moved");
  EXPECT_TRUE(refused(resume, "--instance"));
  EXPECT_TRUE(refused(resume + "--instance " + folder.write("other", ".X..\n....\n....\n....\n"), "has changed"));
  json_of(resume + "--instance " + support::quote(folder.path() / "moved"));

  shell(inside + "rm rotate.so");
  EXPECT_TRUE(refused(resume, "'rotate' is missing; cannot load the plugin"));
  EXPECT_EQ(json_of(resume + support::plugin("rotate"))["objective"], 0);
}

TEST_F(Checkpoints, HoldParametersAsTheyWereGiven) {
  const std::string run = support::plugin("awkward") + "--problem fussy --weight 0.1 --algo ga --seed 1 ";
  json_of(run + saving + "--generations 10");
  const Json resumed = json_of(resume + "--generations 20");
  EXPECT_EQ(support::repeatable(resumed), support::repeatable(json_of(run + "--generations 20")));
  EXPECT_EQ(resumed["config"]["mutation"], "restless:percent=5") << "a user's default goes before a built-in one";
}

TEST_F(Checkpoints, FollowAnOperatorsFileToo) {
  const std::string run = "cd " + support::quote(folder.path()) + " && metaopt " + support::plugin("awkward") +
                          "--problem fussy --generations 2 " + saving;
  for (const char* use :
       {"--algo ga --mutation restless:table=table", "--algo ga --swap 3:mutation=restless:table=table",
        "--algo ga --population 2 --local-search 'ga --generations 1 --mutation restless:table=table'"}) {
    folder.write("table", "1");
    EXPECT_EQ(shell(run + use).status, 0) << use;
    EXPECT_EQ(json_of(resume + "--generations 4")["iterations"], 4) << "from another folder";
    EXPECT_THAT(shell(run + use + " --output table").err, HasSubstr("would overwrite"));
    folder.write("table", "2");
    EXPECT_TRUE(refused(resume, "table has changed")) << use;
  }
}

TEST_F(Checkpoints, ABuiltInNeverStandsInForAPluginThatIsGone) {
  std::filesystem::copy(support::build_folder() / "tests/awkward.so", folder.path());
  json_of(ga + saving + "--generations 2 --mutation scramble --plugin " + support::quote(folder.path()));
  std::filesystem::remove(folder.path() / "awkward.so");
  EXPECT_TRUE(refused(resume, "'scramble' is missing"));
  EXPECT_EQ(json_of(resume + support::plugin("awkward") + "--generations 3")["iterations"], 3);
}

TEST_F(Checkpoints, AStoppedRunNeverShowsLessThanBefore) {
  // The first population is one iteration, which none of these jobs finishes.
  const Json first = json_of(support::plugin("awkward") + "--problem ones --n 99 --trouble slow --algo ga --seed 1 " +
                             "--population 100000 --max-evals 20" + saving);
  const std::string on = resume + "--max-evals 1e6 --time-limit ";
  for (const double more : {0.0, 0.03, 0.06, 0.0}) {
    const Json result = json_of(on + std::to_string(first["seconds"].get<double>() + more - 1e-6));
    EXPECT_GE(result["objective"], first["objective"]);
    EXPECT_EQ(result["stop"], "time");
  }
}

TEST_F(Checkpoints, TakeASwapAtTheIterationThatWasCutShort) {
  json_of(ga + saving + "--max-evals 150");
  const std::string change = "--max-evals 2000 --swap 0:mutation=inversion";
  EXPECT_EQ(without_config(json_of(resume + change)), without_config(json_of(ga + change)));
}

TEST_F(Checkpoints, BelongToOneJobAtATime) {
  const std::string endless = ga + "--time-limit 500 --threads 1";
  const support::Outcome outcome =
      shell("metaopt " + endless + saving + "> /dev/null & job=$!; while [ ! -f " + file + " ]; do sleep 0.01; done; " +
            "ln -s " + file + " " + file + "2; " + "metaopt " + ga + saving + "; echo $?; metaopt " + resume +
            "; echo $?; metaopt resume " + file + "2; echo $?; metaopt " + resume + "--generations 0 --checkpoint " +
            file + "3 > /dev/null; echo $?; kill -9 $job; wait");
  EXPECT_EQ(outcome.out, "2\n2\n2\n0\n") << "a copy under another name may go on";
  EXPECT_THAT(outcome.err, HasSubstr("another job is saving to"));
  EXPECT_EQ(json_of(resume + "--generations 0")["stop"], "iterations") << "a killed job's lock holds nobody";
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "run.ckpt.metaopt-lock"));
}

TEST_F(Checkpoints, AreNeverReplacedByAnotherRunsOutput) {
  json_of(ga + saving + "--generations 1");
  const std::string before = content();
  for (const char* option : {"--output ", "--log ", "--report "}) {
    EXPECT_TRUE(refused(ga + "--generations 1 --overwrite " + option + file, "is a run's checkpoint"));
  }
  EXPECT_EQ(content(), before);
}

TEST_F(Checkpoints, NoOutputReplacesAnInputThroughAHardLink) {
  const std::string board = folder.write("board", "X...\n....\n....\n....\n");
  std::filesystem::create_hard_link(folder.path() / "board", folder.path() / "run.ckpt");
  for (const char* option : {" --output ", " --log ", " --report ", " --overwrite --checkpoint "}) {
    EXPECT_TRUE(refused("--problem nqueens --algo ga --instance " + board + option + file, "which is also --instance"));
  }
  EXPECT_EQ(content(), "X...\n....\n....\n....\n");
}

}  // namespace checkpoint_test
