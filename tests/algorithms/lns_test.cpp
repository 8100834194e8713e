#include "support/in_process.hpp"

namespace lns_test {

using in_process::json_of;
using support::Json;
using support::without_config;
using testing::HasSubstr;

// A problem for each kind of draft, so small that backtracking knows the optimum.
constexpr std::array instances{"cvrp --n 7", "flowshop --n 7", "qap --n 6", "knapsack --n 10",
                               "coloring --n 7 --colors 4"};

TEST(Lns, EveryOperatorAndAcceptanceReachesSmallOptima) {
  for (const std::string instance : instances) {
    const std::string problem = "--seed 1 --problem " + instance;
    const Json optimum = json_of(problem + " --algo backtracking")["objective"];
    const std::string run = problem + " --algo lns --init random --max-iterations 1500 --max-evals 1e6 ";
    for (const char* flags : {"--ruin random --acceptance late --late-memory 20",
                              "--ruin segment,worst,related --recreate greedy,regret"}) {
      EXPECT_EQ(json_of(run + flags)["objective"], optimum) << run << flags;
    }
  }
}

TEST(Lns, ABudgetCutsAStepAndResumingRepeatsIt) {
  const support::Folder folder;
  const std::string file = support::quote(folder.path() / "run.ckpt");
  for (const std::string instance : {"cvrp --n 40 --vehicles 5", "flowshop --n 12 --machines 8 --acceptance late",
                                     "qap --n 12", "knapsack --n 40 --recreate greedy,regret"}) {
    const std::string run = "--seed 2 --algo lns --cooling-steps 10 --problem " + instance;
    EXPECT_LE(json_of(run + " --max-evals 333 --overwrite --checkpoint " + file)["evaluations"], 333);
    EXPECT_EQ(without_config(json_of("resume " + file + " --max-evals 9000")),
              without_config(json_of(run + " --max-evals 9000")))
        << run;
  }
}

TEST(Lns, EveryPriceIsCounted) {
  // One job leaves 11 others, so it has 12 places; then the step's result is scored. Two evaluations come first.
  const Json priced =
      json_of("--problem flowshop --n 12 --machines 9 --algo lns --removals 1 --max-iterations 11 --seed 1");
  EXPECT_EQ(priced["evaluations"], 2 + 10 * 13);
  // Here the last price is the result.
  EXPECT_EQ(json_of("--problem qap --n 12 --algo lns --removals 1 --max-iterations 10 --seed 1")["evaluations"],
            1 + 10 * 12);
}

TEST(Lns, TheReplayTellsWhatWasRemovedAndPutBack) {
  const support::Folder folder;
  const support::Path page = folder.path() / "run.html";
  const std::string run = "--problem cvrp --n 30 --algo lns --init random --max-iterations 30 --seed 1";
  EXPECT_EQ(support::repeatable(json_of(run + " --report " + support::quote(page))), support::repeatable(json_of(run)));
  EXPECT_THAT(support::read_file(page),
              testing::ContainsRegex("string removed customer [0-9]+[^\"]*; greedy put them back"));
}

TEST(Lns, OperatorsCanBeSwapped) {
  const Json result = json_of("--problem cvrp --algo lns --seed 1 --max-iterations 100 --swap 50:ruin=worst");
  EXPECT_THAT(result["operators"].dump(), testing::AllOf(HasSubstr("string"), HasSubstr("worst")));
}

TEST(Lns, RefusesWhatHasNoItems) {
  EXPECT_TRUE(support::refused("--problem function --algo lns", "not the real encoding"));
  EXPECT_TRUE(support::refused("--problem qap --algo lns --ruin string", "route-lists"));
}

}  // namespace lns_test
