#include "nqueens/counting/search.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <random>
#include <span>

#include "nqueens/counting/join.hpp"

namespace nqueens::counting {
namespace {

// The free row with the fewest open squares; among equals, the nearest to the middle.
int tightest_row(const Board& board) {
  int best = 0, best_rank = 2 * Board::largest * Board::largest;
  for_each_bit(board.free_rows(), [&](int row) {
    const int rank = std::popcount(board.open(row)) * Board::largest + std::abs(2 * row + 1 - board.size());
    if (rank < best_rank) best = row, best_rank = rank;
  });
  return best;
}

Board with_queen(Board board, Square square) {
  board.place(square);
  return board;
}

// The fillings that the join would list for each half, if no diagonal ever clashed.
struct HalfSizes {
  double upper = 1, lower = 1;

  explicit HalfSizes(const Board& board) {
    const int size = board.queens_left();
    int place = 0;
    for_each_bit(board.free_rows(), [&](int row) {
      const double density = static_cast<double>(std::popcount(board.open(row))) / size;
      if (place < size / 2) upper *= density * (size - place);
      if (place > size / 2) lower *= density * (place + 1);
      ++place;
    });
  }
};

// Past this many fillings a half outgrows the cache, and its lists are so long that trying all pairs is wasteful.
constexpr double most_fillings = 6e7;

// With fewer than this, the join would spend its time on sets of columns that have no filling.
constexpr double least_fillings_per_set = 3;

bool suits_join(const Board& board) {
  if (board.queens_left() > JoinPlan::most_queens) return false;
  if (std::popcount(board.open(tightest_row(board))) <= 1) return false;  // a forced queen is better placed first
  const HalfSizes sizes(board);
  return std::max(sizes.upper, sizes.lower) <= most_fillings &&
         std::min(sizes.upper, sizes.lower) >= least_fillings_per_set * bit(board.queens_left());
}

double join_work(const Board& board) {
  constexpr double fillings_per_microsecond = 1000;
  const HalfSizes sizes(board);
  return (sizes.upper + sizes.lower) / fillings_per_microsecond;
}

void search(const Board& board, Share share, const std::atomic<bool>& stop, Tally& tally);

// The board or its transpose, whichever the join is likely to be quicker on.
Board turned_for_join(const Board& board) {
  const Board turned = board.transposed();
  const bool is_far_larger = join_work(turned) > 2 * join_work(board);
  return !is_far_larger && JoinPlan(turned).is_easier_than(JoinPlan(board)) ? turned : board;
}

// The largest joins wait for memory, so their boards get one more queen first. `suits_join` cannot make that choice,
// because the numbering of tasks rests on it.
void join_or_divide(const Board& board, const std::atomic<bool>& stop, Tally& tally) {
  constexpr double most_bytes = 1.2e8;
  const Board turned = turned_for_join(board);
  const JoinPlan plan(turned);
  const HalfSizes sizes(turned);
  if (std::max(sizes.upper, sizes.lower) * (plan.is_narrow() ? 4 : 8) <= most_bytes) {
    tally += join_halves(plan, stop);
    return;
  }
  const int row = tightest_row(board);
  for_each_bit(board.open(row), [&](int column) { search(with_queen(board, {row, column}), Share{}, stop, tally); });
}

void search(const Board& board, Share share, const std::atomic<bool>& stop, Tally& tally) {
  if (!board.may_be_solvable() || stop.load(std::memory_order_relaxed)) return;
  if (share.owns_node()) ++tally.nodes;
  if (board.queens_left() == 0) {
    if (share.owns_node()) ++tally.solutions;
  } else if (suits_join(board)) {
    if (share.owns_node()) join_or_divide(board, stop, tally);
  } else {
    const int row = tightest_row(board);
    share.for_each_branch(board.open(row),
                          [&](int column, Share part) { search(with_queen(board, {row, column}), part, stop, tally); });
  }
}

// Places queens in pairs that a half turn exchanges. `columns` holds the queen of each filled row.
void search_half_turn(const Board& board, Share share, const std::atomic<bool>& stop, std::span<int> columns,
                      Tally& tally) {
  if (!board.may_be_solvable() || stop.load(std::memory_order_relaxed)) return;
  const int last = board.size() - 1;
  if (share.owns_node()) ++tally.nodes;
  if (board.queens_left() == 0) {
    bool quarter_turn = true;
    for (int row = 0; row <= last; ++row) quarter_turn = quarter_turn && columns[columns[row]] == last - row;
    // Only a lone queen is left as it is by a reflection.
    const int reflections = last == 0 ? 4 : 0;
    if (share.owns_node()) tally.class_shares += (quarter_turn ? 3 : 1) + reflections;
    return;
  }
  const int row = tightest_row(board);
  share.for_each_branch(board.open(row), [&](int column, Share part) {
    const Square square{row, column}, opposite{last - row, last - column};
    Board next = with_queen(board, square);
    if (!next.is_open(opposite)) return;
    next.place(opposite);
    columns[row] = column;
    columns[opposite.row] = opposite.column;
    search_half_turn(next, part, stop, columns, tally);
  });
}

}  // namespace

Tally count_solutions(const Board& board, Share share, const std::atomic<bool>& stop) {
  Tally tally;
  search(board, share, stop, tally);
  return tally;
}

// Knuth's estimate: follows random paths, taking each node met to stand for all those at its depth. Sums are explicit
// fused operations, because a compiler that chose for itself could number the tasks differently.
Estimate estimate_search(const Board& board) {
  constexpr int paths = 32;
  constexpr double node_work = 0.125;
  std::minstd_rand random;
  Estimate estimate;
  for (int path = 0; path < paths; ++path) {
    double alike = 1.0 / paths;
    Board node = board;
    while (node.may_be_solvable() && node.queens_left() > 0 && !suits_join(node)) {
      estimate.work = std::fma(alike, node_work, estimate.work);
      const int row = tightest_row(node), width = std::popcount(node.open(row));
      Mask open = node.open(row);
      for (auto skipped = random() % width; skipped > 0; --skipped) open &= open - 1;
      node.place({row, std::countr_zero(open)});
      alike *= width;
    }
    if (suits_join(node)) estimate.work = std::fma(alike, join_work(node), estimate.work);
    estimate.leaves = std::fma(alike, 1, estimate.leaves);
  }
  return estimate;
}

Tally count_symmetric(int size, Share share, const std::atomic<bool>& stop) {
  std::array<int, Board::largest> columns{};
  Board board(size);
  if (size % 2 == 1) {  // the odd queen out is its own opposite
    board.place({size / 2, size / 2});
    columns[size / 2] = size / 2;
  }
  Tally tally;
  search_half_turn(board, share, stop, columns, tally);
  return tally;
}

}  // namespace nqueens::counting
