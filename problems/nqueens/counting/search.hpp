#pragma once

#include <atomic>

#include "nqueens/counting/board.hpp"
#include "nqueens/counting/share.hpp"
#include "nqueens/counting/tally.hpp"

// The tallies of both searches mean nothing once `stop` is set.
namespace nqueens::counting {

// Counts solutions: backtracks until what is left of the board suits the join, and hands it over.
Tally count_solutions(const Board& board, Share share, const std::atomic<bool>& stop);

struct Estimate {
  double work = 0;    // roughly, in microseconds
  double leaves = 0;  // joins, full boards and dead ends: the pieces that shares cannot divide
};

// The size of count_solutions' search of the whole board. It is the same on every machine.
Estimate estimate_search(const Board& board);

// For Burnside's lemma: gives each solution of the empty board a class share for every symmetry, other than the
// identity, that leaves it as it is.
Tally count_symmetric(int size, Share share, const std::atomic<bool>& stop);

}  // namespace nqueens::counting
