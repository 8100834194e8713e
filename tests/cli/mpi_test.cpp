#include "support/support.hpp"

namespace mpi_test {

using support::Json;
using support::mpirun;
using support::without_config;

const std::string queens = "--problem nqueens --algo ga --seed 1";

struct Ranks : testing::Test {
  void SetUp() override {
    if (!std::filesystem::exists(support::build_folder() / "lib/metaopt/mpi/transport.so"))
      GTEST_SKIP() << "built without MPI";
  }

  static std::string without_mpirun(const std::string& arguments) {
    return "env ASAN_OPTIONS=detect_leaks=0 OMPI_MCA_ess_singleton_isolated=1 OMPI_MCA_pml=ob1 OMPI_MCA_btl=self "
           "metaopt --mpi " +
           arguments;
  }

  /// Parsing fails if more than one rank prints.
  static Json result_on(int ranks, const std::string& arguments) {
    const support::Outcome outcome = support::shell(mpirun(ranks, arguments + " --json"));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return without_config(Json::parse(outcome.out));
  }
};

TEST_F(Ranks, AnyNumberGivesTheOneProcessResult) {
  for (const char* run :
       {"--problem nqueens --n 15 --algo backtracking --count --unique --seed 1 --threads 1",
        "--problem qap --n 10 --algo backtracking --seed 1 --threads 1", "--problem cvrp --n 9 --seed 1 --threads 1",
        "--problem nqueens --n 50 --algo ga --islands 4 --population 20 --migration-interval 5 "
        "--mutation swap,insert --max-evals 3000 --seed 1 --threads 1",
        "--problem cvrp --n 60 --islands 3 --max-evals 30000 --seed 1 --threads 1",
        "--problem multiobjective --algo nsga2 --islands 4 --population 20 --migration-interval 5 "
        "--max-evals 3000 --seed 1 --threads 1"}) {
    const Json alone = without_config(support::json_of(run));
    for (const int ranks : {1, 2, 3}) EXPECT_EQ(result_on(ranks, run), alone) << run << " on " << ranks;
  }
}

TEST_F(Ranks, SlowEvaluationsAreSharedAmongThem) {
  const std::string run =
      support::plugin("failing") + "--problem slow --algo ga --population 10 --max-evals 25 --seed 1 --threads 1";
  const Json shared = result_on(3, run);
  EXPECT_LT(shared["calls"], 25) << "on rank 0";
  EXPECT_EQ(shared["evaluations"], 25);
  EXPECT_EQ(shared["solution"], support::json_of(run + " --milliseconds 0")["solution"]);
}

TEST_F(Ranks, SlowEvaluationsBringAllTheirObjectivesBack) {
  const std::string run =
      support::plugin("several") + "--problem items --algo nsga3 --max-evals 200 --seed 1 --threads 1";
  EXPECT_EQ(result_on(3, run + " --fault slow"), without_config(support::json_of(run)));
}

TEST_F(Ranks, AKilledJobResumesOnAnotherNumber) {
  const support::Folder folder;
  const std::string file = support::quote(folder.path() / "run.ckpt");
  const std::string run =
      "--problem nqueens --n 50 --algo ga --islands 3 --population 20 --target=-1 --seed 1 --generations ";
  // Killed once it has saved a population, far from its end.
  support::shell(mpirun(3, run + "1000000000 --migration-interval 2 --checkpoint-every 0.01 --checkpoint " + file) +
                 " & job=$!; while kill -0 $job && [ \"$(cat " + file +
                 " | wc -c)\" -lt 9000 ]; do sleep 0.01; done; pkill -9 -P $(pgrep -P $job); wait");
  const int reached = support::json_of("resume " + file + " --generations 0")["iterations"];
  const std::string total = std::to_string(reached + 30);
  EXPECT_EQ(result_on(2, "resume " + file + " --generations " + total),
            without_config(support::json_of(run + total + " --migration-interval 2")));
}

TEST_F(Ranks, AnErrorOnOneEndsAllWithOneMessage) {
  const std::string failing =
      support::plugin("awkward") + "--problem ones --trouble on-rank-one --algo ga --islands 6 --threads 1";
  for (const auto& [arguments, status, cause] :
       {std::tuple(failing, 1, "on rank 1: 'ones' failed"),
        std::tuple(std::string("--problem nothing --algo ga"), 2, "unknown problem")}) {
    const support::Outcome outcome = support::shell(mpirun(3, arguments));
    EXPECT_EQ(outcome.status, status);
    EXPECT_THAT(outcome.err, testing::HasSubstr(cause));
    EXPECT_EQ(outcome.err.find("metaopt: error"), outcome.err.rfind("metaopt: error"));
  }
}

TEST_F(Ranks, RedirectedOutputHasNoColour) {
  const support::Outcome outcome = support::shell("unset NO_COLOR; TERM=xterm " + mpirun(2, queens));
  EXPECT_THAT(outcome.out, testing::HasSubstr("optimal"));
  EXPECT_THAT(outcome.out + outcome.err, testing::Not(testing::HasSubstr("\x1b")));
}

TEST_F(Ranks, TasksOfSrunThatMpiDoesNotJoinAreRefused) {
  const support::Outcome outcome = support::shell("SLURM_NTASKS=4 SLURM_STEP_NUM_TASKS=4 " + without_mpirun(queens));
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(outcome.err, testing::ContainsRegex("srun started 4 tasks.*srun --mpi=pmix"));
}

TEST_F(Ranks, OneProcessMayRunInALargerAllocation) {
  for (const std::string& command :
       {"SLURM_NTASKS=4 " + without_mpirun(queens), "SLURM_NTASKS=4 SLURM_STEP_NUM_TASKS=1 " + without_mpirun(queens),
        "SLURM_NTASKS=4 SLURM_STEP_NUM_TASKS=4 " + mpirun(1, queens)}) {
    const support::Outcome outcome = support::shell(command);
    EXPECT_EQ(outcome.status, 0) << command << outcome.err;
  }
}

}  // namespace mpi_test
