#include "support/support.hpp"

// What the commands print that a student types first.

namespace first_commands_test {

using support::json_of;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

std::string printed(const std::string& arguments) { return support::metaopt(arguments).out; }

TEST(FirstCommands, TheGaSeldomEndsBeforeItHasBredAndThenSaysWhy) {
  int at_once = 0;
  for (int seed = 201; seed <= 240; ++seed) {
    const std::string text = printed("--problem nqueens --algo ga --seed " + std::to_string(seed));
    const bool has_bred = text.find(" 0 generations") == std::string::npos;
    at_once += has_bred ? 0 : 1;
    EXPECT_THAT(text, HasSubstr("0 (attacking pairs)"));
    EXPECT_THAT(text, ContainsRegex(has_bred ? "best +[1-9] in generation 0\n" : "no generation was bred"));
  }
  EXPECT_LE(at_once, 4);
}

TEST(FirstCommands, TheImprovementsAreThoseOfShorterRunsAlsoAfterAResume) {
  const support::Folder folder;
  const std::string file = support::quote(folder.path() / "run.ckpt");
  const std::string run = "--problem nqueens --n 20 --algo ga --seed 1 --generations ";
  json_of(run + "30 --max-evals 777 --checkpoint " + file);
  const std::string text = printed("resume " + file + " --max-evals 100000");
  int rows = 0;
  for (int generation = 1; generation <= 30; ++generation) {
    const std::string row = " in generation " + std::to_string(generation) + "\n";
    if (text.find(row) == std::string::npos) continue;
    const int best = json_of(run + std::to_string(generation))["objective"];
    EXPECT_THAT(text, HasSubstr(" " + std::to_string(best) + row));
    EXPECT_GT(json_of(run + std::to_string(std::max(generation - 1, 1)))["objective"], generation > 1 ? best : 0);
    ++rows;
  }
  EXPECT_GE(rows, 3);
}

TEST(FirstCommands, BacktrackingNamesItsPruningAndCountsOnce) {
  const std::string text = printed("--problem nqueens --algo backtracking");
  EXPECT_THAT(text, ContainsRegex("pruning +forward checking\nnodes +10\n"));
  EXPECT_THAT(text, Not(ContainsRegex("tested|iterations|evaluations")));
  for (const auto& [run, pruning] :
       {std::pair("nqueens --prune constraint", "by constraint"), std::pair("nqueens --prune none", "none"),
        std::pair("knapsack --n 9", "forward checking, and by bound"),
        std::pair("nqueens --count", "that of the problem's own counter")}) {
    EXPECT_EQ(json_of(std::string("--algo backtracking --problem ") + run)["pruning"], pruning);
  }
}

TEST(FirstCommands, AnnealingOnEightQueensMostlyGetsToCool) {
  int cooled = 0;
  for (int seed = 1; seed <= 20; ++seed)
    cooled += json_of("--problem nqueens --algo annealing --seed " + std::to_string(seed))["temperature"] > 0 ? 1 : 0;
  EXPECT_GE(cooled, 17);
}

TEST(FirstCommands, IntegersAreShownAsTheyAreButQueensAndColoursCountFromOne) {
  const std::string single = support::plugin("awkward_problems") + "--problem single --upper 9 ";
  EXPECT_EQ(json_of(single + "--algo backtracking")["solution"].dump(), "[0]");
  EXPECT_EQ(json_of("eval " + single + "--solution 9")["objective"], 9);
  EXPECT_TRUE(support::refused("eval " + single + "--solution 10", "9"));
  EXPECT_EQ(json_of("--problem nqueens --n 1 --encoding integer")["solution"], support::Json::array({1}));
  EXPECT_THAT(json_of("--problem coloring --n 6 --colors 1 --algo random --max-evals 1")["solution"], testing::Each(1));
}

TEST(FirstCommands, AModelWithoutAnObjectiveShowsNone) {
  EXPECT_THAT(printed(support::plugin("sudoku") + "--problem sudoku --algo random --max-evals 5"),
              testing::AllOf(HasSubstr("violation"), Not(HasSubstr("objective"))));
}

TEST(FirstCommands, RunsPointsToCompare) {
  EXPECT_TRUE(support::refused("--problem nqueens --runs 5", "metaopt compare"));
}

}  // namespace first_commands_test
