#include <gtest/gtest.h>

#include <array>
#include <future>
#include <random>
#include <stdexcept>
#include <thread>

#include "nqueens/counting/counter.hpp"
#include "nqueens/counting/join.hpp"
#include "nqueens/counting/search.hpp"

namespace nqueens_counting_test {

using nqueens::Counter;
using nqueens::Tally;
using nqueens::counting::Board;
using nqueens::counting::join_version;
using nqueens::counting::join_versions;
using nqueens::counting::JoinPlan;
using Masks = std::vector<std::uint32_t>;

const std::atomic<bool> never{false};

std::uint64_t plain_count(const Masks& allowed, std::size_t row = 0, std::uint32_t columns = 0, std::uint32_t left = 0,
                          std::uint32_t right = 0) {
  if (row == allowed.size()) return 1;
  std::uint64_t count = 0;
  for (std::uint32_t open = allowed[row] & ~(columns | left | right); open != 0; open &= open - 1) {
    const std::uint32_t queen = open & (0 - open);
    count += plain_count(allowed, row + 1, columns | queen, (left | queen) << 1, (right | queen) >> 1);
  }
  return count;
}

std::vector<Tally> tallies(const Counter& counter) {
  std::vector<Tally> all(counter.tasks());
  for (std::size_t task = 0; task < all.size(); ++task) all[task] = counter.count(task, never).value();
  return all;
}

Tally total(const Counter& counter) {
  Tally sum;
  for (const Tally& tally : tallies(counter)) sum += tally;
  return sum;
}

Masks random_masks(int n, unsigned percent_allowed, std::mt19937& random) {
  Masks allowed(n);
  for (std::uint32_t& mask : allowed) {
    for (int column = 0; column < n; ++column) mask |= (random() % 100 < percent_allowed ? 1U : 0U) << column;
  }
  return allowed;
}

// Allows the squares of the knight's-move solution, which exists for even n that leave 0 or 4 when divided by 6.
void plant_solution(Masks& allowed) {
  const std::size_t half = allowed.size() / 2;
  for (std::size_t row = 0; row < half; ++row) {
    allowed[row] |= 2U << 2 * row;
    allowed[half + row] |= 1U << 2 * row;
  }
}

Board board_of(const Masks& allowed) {
  Board board(static_cast<int>(allowed.size()));
  for (int row = 0; row < board.size(); ++row) board.block(row, ~allowed[row]);
  return board;
}

class CountingOnTarget : public testing::TestWithParam<std::size_t> {
  void SetUp() override { join_version() = join_versions()[GetParam()]; }
  void TearDown() override { join_version() = join_versions().front(); }
};

INSTANTIATE_TEST_SUITE_P(Each, CountingOnTarget, testing::Range<std::size_t>(0, join_versions().size()));

TEST_P(CountingOnTarget, EmptyBoardsHaveThePublishedCounts) {
  const std::array<std::uint64_t, 13> counts{1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712};
  const std::array<std::uint64_t, 13> classes{1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233};
  for (std::size_t n = 1; n <= counts.size(); ++n) {
    const Tally plain = total(Counter(n, false)), unique = total(Counter(n, true));
    EXPECT_EQ(plain.solutions, counts[n - 1]) << n;
    EXPECT_EQ(plain.class_shares, 0U) << n;
    EXPECT_EQ(unique.solutions, counts[n - 1]) << n;
    EXPECT_EQ(unique.class_shares, 8 * classes[n - 1]) << n;
  }
}

TEST_P(CountingOnTarget, RandomMasksAgreeWithThePlainSearch) {
  std::mt19937 random(1);
  for (int n = 1; n <= 11; ++n) {
    for (const unsigned percent : {0, 50, 70, 80, 90, 95, 100}) {
      const Masks allowed = random_masks(n, percent, random);
      const std::uint64_t expected = plain_count(allowed);
      EXPECT_EQ(total(Counter(allowed)).solutions, expected) << n << " lines, " << percent << "%";
      // The counter sends only some boards to the join, which must be right on all, at either width.
      JoinPlan plan(board_of(allowed));
      EXPECT_EQ(join_halves(plan, never).solutions, expected) << n << " lines, " << percent << "%";
      plan.signature_bits = 64;
      EXPECT_EQ(join_halves(plan, never).solutions, expected) << n << " lines, " << percent << "%";
    }
  }
}

TEST_P(CountingOnTarget, JoinsAcrossMoreDiagonalsThanANarrowLaneHolds) {
  std::mt19937 random(2);
  Masks allowed = random_masks(18, 22, random);
  plant_solution(allowed);
  allowed[8] = allowed[9] = (1U << 18) - 1;
  const JoinPlan plan(board_of(allowed));
  ASSERT_GT(plan.signature_bits, 32);
  const std::uint64_t expected = plain_count(allowed);
  ASSERT_GT(expected, 1U);
  EXPECT_EQ(join_halves(plan, never).solutions, expected);
}

TEST_P(CountingOnTarget, TalliesAreThoseOfTheBestTarget) {
  const Counter counter(12, true);
  const std::vector<Tally> here = tallies(counter);
  join_version() = join_versions().front();
  EXPECT_EQ(here, tallies(counter));
}

TEST(Counting, GivenQueensOnTheLargestBoard) {
  // Knight's moves from the middle of the first row, and the same turned by half a turn, solve this size.
  Masks allowed(32, ~0U);
  for (int row = 0; row < 16; ++row) {
    const int column = (2 * row + 15) % 32;
    allowed[row] = 1U << column;
    if (row >= 13) allowed[31 - row] = 1U << (31 - column);
  }
  const std::uint64_t expected = plain_count(allowed);
  ASSERT_GT(expected, 0U);
  EXPECT_EQ(total(Counter(allowed)).solutions, expected);
}

TEST(Counting, BitsPastTheBoardAreIgnored) { EXPECT_EQ(total(Counter(Masks(8, ~0U))).solutions, 92U); }

TEST(Counting, SharesAddUpToTheWholeSearch) {
  std::mt19937 random(3);
  for (const Masks& allowed : {random_masks(14, 50, random), random_masks(7, 100, random), Masks(10, 1023)}) {
    const Board board = board_of(allowed);
    for (const std::uint64_t count : {2, 3, 7, 64, 1001}) {
      Tally solutions, symmetric;
      for (std::uint64_t index = 0; index < count; ++index) {
        solutions += count_solutions(board, {index, count}, never);
        symmetric += nqueens::counting::count_symmetric(12, {index, count}, never);
      }
      EXPECT_EQ(solutions.solutions, plain_count(allowed));
      EXPECT_EQ(solutions, count_solutions(board, {}, never));
      EXPECT_EQ(symmetric, nqueens::counting::count_symmetric(12, {}, never));
    }
  }
}

TEST(Counting, ABoardOfManyTasksAgreesWithThePlainSearch) {
  std::mt19937 random(4);
  const Masks allowed = random_masks(19, 46, random);
  const Counter counter(allowed);
  ASSERT_GT(counter.tasks(), 4U);
  EXPECT_EQ(total(counter).solutions, plain_count(allowed));
}

// Checkpoints store task numbers, so counts that were begun with this numbering must keep it.
TEST(Counting, ALopsidedBoardIsNotTurnedIntoALargerJoin) {
  const Masks allowed{0x21ae, 0x1fd, 0x41f9, 0x1fb,   0x281ff, 0x5b7, 0xfe,   0x1f6,   0x1014b,
                      0xbf,   0x33f, 0x85fd, 0x208e7, 0x417e,  0x3df, 0x1bdf, 0x100dd, 0xb163};
  const Tally tally = total(Counter(allowed));
  EXPECT_EQ(tally.solutions, join_halves(JoinPlan(board_of(allowed)), never).solutions);
  EXPECT_LT(tally.nodes, 2'000'000U) << "the transposed board has over 30 million";
}

TEST(Counting, TaskNumberingIsFixed) {
  EXPECT_EQ(Counter(12, true).tasks(), 51U);
  EXPECT_EQ(Counter(12, true).count(0, never)->solutions, 464U);
  EXPECT_EQ(Counter(18, true).tasks(), 591U);
  EXPECT_EQ(Counter(24, false).tasks(), 1800071U);
}

TEST(Counting, ThreadsGetTheSameTallies) {
  const Counter counter(12, true);
  auto other = std::async(std::launch::async, [&] { return tallies(counter); });
  const std::vector<Tally> mine = tallies(counter);
  EXPECT_EQ(mine, other.get());
}

TEST(Counting, StoppedThreadsGiveNoResultAndCanCountAgain) {
  const Counter counter(28, true);
  std::atomic<bool> stop{false};
  const std::jthread stopper([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    stop = true;
  });
  std::uint64_t task = 0;
  while (counter.count(task, stop)) ++task;
  EXPECT_TRUE(stop);
  EXPECT_FALSE(counter.count(counter.tasks() - 1, stop));
  EXPECT_EQ(total(Counter(12, false)).solutions, 14200U);
}

TEST(Counting, RefusesWhatIsOutOfRange) {
  EXPECT_THROW(Counter(0, false), std::invalid_argument);
  EXPECT_THROW(Counter(29, false), std::invalid_argument);
  EXPECT_THROW(Counter{Masks()}, std::invalid_argument);
  EXPECT_THROW(Counter{Masks(33)}, std::invalid_argument);
  const Counter counter(8, true);
  EXPECT_THROW(counter.count(counter.tasks(), never), std::out_of_range);
}

}  // namespace nqueens_counting_test
