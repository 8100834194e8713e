#include <rapidcheck/gtest.h>

#include <numeric>

#include "problems/nqueens/attacks.hpp"
#include "problems/nqueens/conflicts.hpp"
#include "support/in_process.hpp"

namespace nqueens_test {

using in_process::json_of;
using support::Json;
using support::refused;

TEST(Queens, FitnessIsTheTextbooks) {
  const auto assess = [](const std::string& rows) {
    return json_of("eval --problem nqueens --solution '" + rows + "'");
  };
  EXPECT_EQ(assess("8 3 7 4 2 5 1 6")["fitness"], 27);
  EXPECT_EQ(assess("8 3 7 4 2 5 1 6")["encoding"], "permutation");
  EXPECT_EQ(assess("2 4 7 4 8 5 5 2")["fitness"], 24);
  EXPECT_EQ(assess("[3, 2, 5, 4, 3, 2, 1, 3]")["fitness"], 11);
  EXPECT_EQ(assess("3 2 5 4 3 2 1 3")["objective"], 17);
}

std::int64_t faults(const nqueens::Board& board, const std::vector<std::int32_t>& rows) {
  std::int64_t found = 0;
  for (int one = 0; one < std::ssize(rows); ++one) {
    found += board.forbidden(one, rows[one]) ? 1 : 0;
    for (int other = 0; other < one; ++other) {
      found += rows[one] == rows[other] || std::abs(rows[one] - rows[other]) == one - other ? 1 : 0;
    }
  }
  return found;
}

TEST(Queens, APermutationsAttacksEqualACountOfPairs) {
  metaopt::Rng rng(1);
  for (std::size_t size = 1; size <= 50; ++size) {
    std::vector<std::int32_t> rows(size);
    std::iota(rows.begin(), rows.end(), 0);
    // The first two boards have all their queens on one diagonal.
    for (int board = 0; board < 20; ++board) {
      const std::vector<std::uint32_t> genes(rows.begin(), rows.end());
      EXPECT_EQ(nqueens::attacking_pairs<std::uint32_t>(genes), faults(nqueens::Board(size), rows)) << size;
      std::ranges::reverse(rows);
      if (board > 0) rng.shuffle(rows);
    }
  }
}

RC_GTEST_PROP(Queens, DeltasEqualACountOfPairs, (std::uint64_t seed, bool restricted)) {
  metaopt::Rng rng(seed);
  const bool crowded = rng.chance(0.03);  // more queens in a row than a byte counts
  const std::size_t size = crowded ? 257 : 1 + rng.below(9);
  nqueens::Board board(size);
  std::vector<std::int32_t> rows(size);
  for (std::size_t column = 0; column < size; ++column) {
    if (restricted) board.block(column, rng.below(size));
    if (!crowded) rows[column] = static_cast<std::int32_t>(rng.below(size));
  }
  nqueens::Conflicts<std::int32_t> state(board);
  state.reset(rows);
  for (int step = 0; step < 20; ++step) {
    const std::size_t column = rng.below(size);
    const std::size_t other = rng.below(size);
    const auto move = rng.chance(0.5) ? metaopt::Move::swap(column, other)
                                      : metaopt::Move::assign(column, static_cast<double>(other));
    const std::int64_t expected = faults(board, rows) + state.delta(rows, move);
    state.apply(rows, move);
    metaopt::apply_move(std::span(rows), move);
    RC_ASSERT(faults(board, rows) == expected);
    RC_ASSERT(state.focus(rows).empty() == (expected == 0));
  }
}

struct Boards : testing::Test {
  std::string with(const std::string& text) {
    return "--problem nqueens --instance " + folder.write("board", text) + " ";
  }
  support::Folder folder;
};

TEST_F(Boards, AllAlgorithmsRespectGivenQueensAndBlockedSquares) {
  const std::string board = with("......\nQ.....\n......\n......\n..X...\n......\n");
  for (const char* algorithm : {"backtracking", "ga", "hillclimb", "annealing", "tabu", "ils", "random"}) {
    EXPECT_EQ(json_of(board + "--seed 1 --algo " + algorithm)["solution"], (Json{2, 4, 6, 1, 3, 5})) << algorithm;
  }
  EXPECT_EQ(json_of("eval " + board + "--solution '3 6 2 5 1 4'")["objective"], 1);
  EXPECT_TRUE(refused(board + "--algo backtracking --count --unique", "symmetries"));
  EXPECT_TRUE(refused(board + "--algo ga --n 8", "contradicts"));
}

TEST_F(Boards, EveryPruningCountsTheSameCompletions) {
  metaopt::Rng rng(1);
  for (const double blocked : {0.1, 0.3, 0.52, 0.55}) {
    std::string text;
    for (int square = 1; square <= 121; ++square)
      text += std::string(rng.chance(blocked) ? "X" : ".") + (square % 11 == 0 ? "\n" : "");
    const std::string count = with(text) + "--algo backtracking --count --prune ";
    const Json plain = json_of(count + "constraint")["count"];
    EXPECT_EQ(json_of(count + "forward")["count"], plain);
    EXPECT_EQ(json_of(count + "auto")["count"], plain);
  }
}

TEST_F(Boards, ReadAsPeopleTypeThem) {
  for (const char* text :
       {"....\nX...\n....\n....\n", "\xEF\xBB\xBFMy board\r\n\r\n. . . .\r\nx . . .  # here\r\n.\t.\t.\t.\r\n.;.;.;.",
        "My board,,,\n,,,\nX,,,\n,,,\n,,,\n", "\t\t\t\r\nx\t\t\t\r\n\t\t\t\r\n\t\t\t", ";Q;;\n;;;\n;;;\n;;;\n",
        ".,.,.,.,\nX,.,.,.,\n.,.,.,.,\n.,.,.,.,\n", "letting n = 4\nletting blocks = [[2,1],\n]",
        "language ESSENCE' 1.0\r\n$ note\r\nLETTING blocks be [ [2, 1] ]\r\nletting N=4"}) {
    EXPECT_EQ(json_of(with(text) + "--algo backtracking --all")["solutions"], Json::array({{3, 1, 4, 2}})) << text;
  }
}

TEST_F(Boards, AreRefusedWithLineAndCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "board:1: there is no board"},
      {"...\n..\n...\n", "board:2: this row has 2"},
      {"...\n.K.\n...\n", "board:2: a square is"},
      {". # . .\n. . . .\n. . . .\n. . . .\n", "board:1: # starts a comment; write X"},
      {"...\n#..\n...\n", "board:2: # starts a comment; write X"},
      {"Q,,,\n,,,\n", "board:2: the board ends after 2 of its 4 rows"},
      {"..\n..\n..\n", "board:3: a board of 2"},
      {"letting n = 4\nletting blocks = [[1,1],\n[5,1]]", "board:3: the square [5,1]"},
      {"letting n = 4\nletting blocks = [[1,1],", "the file ends"},
      {"letting n = 4000000000\nletting blocks = []", "from 1 to 10000"},
      {"letting n = 4", "without 'letting blocks'"}};
  for (const auto& [text, cause] : cases) EXPECT_TRUE(refused(with(text) + "--algo ga", cause));
}

TEST(Queens, BlockedInstancesHaveTheirPublishedAnswers) {
  SKIP_WITHOUT_DATA();
  for (const auto& [id, status] : {std::pair("1449787894", "optimal"), std::pair("1449787934", "optimal"),
                                   std::pair("1449787798", "infeasible"), std::pair("1449787988", "infeasible")}) {
    const support::Path file = support::data_folder() / "queens" / (std::string("blockedqueens.28.") + id + ".param");
    EXPECT_EQ(json_of("--problem nqueens --algo backtracking --instance " + support::quote(file))["status"], status)
        << id;
  }
}

}  // namespace nqueens_test
