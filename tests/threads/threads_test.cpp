#include "support/support.hpp"

// Everything here also runs under ThreadSanitizer. The runs are long enough for the host to start its threads.

namespace threads_test {

using support::json_of;
using support::repeatable;

TEST(Threads, OneSeedGivesOneResult) {
  for (const std::string run :
       {"--problem nqueens --n 14 --algo backtracking --count --unique",
        "--problem nqueens --n 11 --algo backtracking --all --unique --prune constraint",
        "--problem tsp --n 10 --algo backtracking --no-bound",
        "--problem nqueens --n 1000 --algo ga --population 301 --generations 40 --mutation swap,inversion",
        "--problem nqueens --n 1000 --algo ga --population 300 --max-evals 10001 --brood 5 --replacement plus",
        "--problem nqueens --n 300 --algo ga --generations 8 --local-search 'hillclimb --max-evals 2000' --target=-1",
        "--problem nqueens --n 300 --algo ga --population 20 --local-search hillclimb --max-evals 300000 --target=-1",
        "--problem nqueens --n 100 --algo ga --islands 5 --topology complete --population 20 --generations 60",
        "--problem tsp --n 200 --algo ga --crossover eax --population 30 --generations 5",
        "--problem function --n 100 --algo cmaes --population 200 --max-evals 5000",
        "--problem function --n 500 --algo de --population 200 --max-evals 8000",
        ("--problem function --n 500 --algo de --max-evals 3000 --strategy rand-1,best-1 --init opposition "
         "--repair problem"),
        "--problem multiobjective --n 1000 --algo nsga2 --population 200 --max-evals 3001",
        "--problem multiobjective --function dtlz2 --algo sms-emoa --islands 4 --population 10 --generations 60",
        "--problem nqueens --n 1000 --algo hillclimb"}) {
    const support::Json alone = repeatable(json_of(run + " --seed 11 --threads 1"));
    for (const char* threads : {"2", "7"}) {
      EXPECT_EQ(repeatable(json_of(run + " --seed 11 --threads " + threads)), alone) << run << " on " << threads;
    }
  }
}

TEST(Threads, CallsAreRecordedAlikeOnAnyNumber) {
  for (const std::string options :
       {"fragile --algo ga --islands 3", "fragile --algo ga --local-search 'random --max-evals 3'",
        "noisy-bowl --algo ga --islands 3", "noisy-bowl --algo de"}) {
    const std::string run = support::plugin("calls") + "--seed 1 --max-evals 3000 --problem " + options;
    EXPECT_EQ(repeatable(json_of(run + " --threads 5")), repeatable(json_of(run + " --threads 1"))) << options;
  }
}

TEST(Threads, TheLastBatchOfABudgetIsSharedOutToo) {
  const std::string slow =
      support::plugin("failing") + support::plugin("evolution") + "--problem slow --seed 1 --population 40 ";
  for (const std::string run : {"--algo ga --max-evals 39", "--algo evolution --max-evals 39",
                                "--algo ga --local-search 'random --max-evals 2' --max-evals 39"}) {
    const support::Json result = json_of(slow + run + " --threads 8");
    EXPECT_GT(result["overlaps"], 0) << run;
    EXPECT_EQ(result["calls"], 40) << run;
    EXPECT_EQ(result["solution"], json_of(slow + run + " --threads 1 --milliseconds 0")["solution"]) << run;
  }
}

TEST(Threads, AProblemThatIsNotThreadSafeIsNeverCalledConcurrently) {
  const std::string slow =
      support::plugin("awkward") + "--problem ones --trouble slow --algo ga --population 5 --threads 4 ";
  EXPECT_EQ(json_of(slow + "--max-evals 12")["evaluations"], 12);
  EXPECT_EQ(json_of(slow + "--max-evals 12 --islands 3")["evaluations"], 12);
}

TEST(Threads, CheckpointsAreTakenWhileTasksRun) {
  const support::Folder folder;
  const std::string file = support::quote(folder.path() / "count");
  json_of(
      "--problem nqueens --n 15 --algo backtracking --count --threads 3 --time-limit 0.02 --checkpoint-every 0.001 "
      "--checkpoint " +
      file);
  EXPECT_EQ(json_of("resume " + file + " --time-limit 500 --threads 2")["count"], 2279184);
}

}  // namespace threads_test
