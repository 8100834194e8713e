#include <set>

#include "support/in_process.hpp"

namespace backtracking_test {

using in_process::json_of;
using support::Json;

const std::string queens = "--problem nqueens --algo backtracking --n ";

TEST(Backtracking, CountsAgreeWithThePublishedOnes) {
  // OEIS A000170 and A002562.
  const std::vector<int> counts{1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712};
  const std::vector<int> unique{1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233};
  for (std::size_t size = 1; size <= counts.size(); ++size) {
    const Json result = json_of(queens + std::to_string(size) + " --count --unique");
    EXPECT_EQ(result["count"], counts[size - 1]) << size;
    EXPECT_EQ(result["unique"], unique[size - 1]) << size;
    EXPECT_EQ(result["status"], counts[size - 1] > 0 ? "optimal" : "infeasible");
  }
}

TEST(Backtracking, EveryPruningAndEncodingCountsTheSame) {
  for (const char* pruning : {"none", "constraint", "forward", "auto"}) {
    for (const char* encoding : {"permutation", "integer"}) {
      const Json result = json_of(queens + "5 --count --unique --prune " + pruning + " --encoding " + encoding);
      EXPECT_EQ(result["count"], 10) << pruning << encoding;
      EXPECT_EQ(result["unique"], 2) << pruning << encoding;
    }
  }
  EXPECT_EQ(json_of(queens + "4 --count --prune none --encoding integer")["nodes"], 4 + 16 + 64 + 256);
  EXPECT_EQ(json_of(queens + "4 --count --prune none")["nodes"], 4 + 12 + 24 + 24);
}

TEST(Backtracking, TheTextbookTreeHasTheTextbookSize) {
  const auto walk = [](const std::string& rest) {
    return json_of(queens + rest + " --encoding integer --prune constraint");
  };
  const auto size = [](const Json& result) { return std::pair<int, int>(result["nodes"], result["tested"]); };
  EXPECT_EQ(size(walk("4 --count")), std::pair(16, 60));
  EXPECT_EQ(size(walk("8 --count")), std::pair(2056, 15720));
  EXPECT_EQ(size(walk("8")), std::pair(113, 876));
  EXPECT_EQ(walk("8")["solution"], (Json{1, 5, 8, 6, 3, 7, 2, 4}));
}

TEST(Backtracking, ProvesThatThereIsNoneWhereAHeuristicOnlyGivesUp) {
  EXPECT_EQ(json_of(queens + "1")["solution"], Json::array({1}));
  for (const std::string size : {"2", "3"}) {
    const Json proved = json_of(queens + size);
    EXPECT_EQ(proved["status"], "infeasible");
    EXPECT_TRUE(proved["solution"].is_null());
    for (const char* heuristic : {"ga --population 10", "hillclimb"}) {
      const Json best = json_of("--problem nqueens --n " + size + " --algo " + heuristic);
      EXPECT_EQ(best["status"], "best-found");
      EXPECT_EQ(best["feasible"], false);
    }
  }
}

TEST(Backtracking, ListsEachSolutionOnce) {
  const Json all = json_of(queens + "8 --all")["solutions"];
  EXPECT_EQ(all.size(), 92U);
  EXPECT_EQ(std::set<Json>(all.begin(), all.end()).size(), 92U);
  EXPECT_EQ(json_of(queens + "8 --all --unique")["solutions"].size(), 12U);
  EXPECT_FALSE(json_of(queens + "40 --all --max-iterations 2000")["solutions"].empty()) << "too large only to count";
  EXPECT_EQ(json_of(queens + "3 --all")["solutions"], Json::array());
  EXPECT_THAT(support::metaopt(queens + "4 --all --prune constraint").out, testing::StartsWith("2 4 1 3\n3 1 4 2\n\n"));
}

TEST(Backtracking, AStoppedSearchClaimsNothing) {
  const Json count = json_of(queens + "12 --count --max-iterations 1000");
  EXPECT_EQ(count["nodes"], 1000);
  EXPECT_FALSE(count.contains("count"));
  EXPECT_TRUE(count.contains("partial_count"));
  EXPECT_EQ(json_of(queens + "30 --prune constraint --max-iterations 100")["status"], "unknown");
}

TEST(Backtracking, FindsOneSolutionOfLargeBoardsWithLittleSearch) {
  for (const int size : {45, 88, 119, 200, 500, 1000}) {
    EXPECT_EQ(json_of(queens + std::to_string(size) + " --max-iterations 5000")["status"], "optimal") << size;
  }
}

TEST(Backtracking, TheBoundSavesWorkAndChangesNoAnswer) {
  const std::string knapsack = "--problem knapsack --n 12 --algo backtracking";
  const Json bounded = json_of(knapsack);
  const Json plain = json_of(knapsack + " --no-bound");
  EXPECT_EQ(bounded["objective"], plain["objective"]);
  EXPECT_EQ(bounded["bound"], bounded["objective"]);
  EXPECT_LT(bounded["nodes"], plain["nodes"]);
  EXPECT_GE(json_of(knapsack + " --max-iterations 3")["bound"], plain["objective"]);
}

}  // namespace backtracking_test
