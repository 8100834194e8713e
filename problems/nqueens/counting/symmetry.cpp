#include "nqueens/counting/symmetry.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace nqueens::counting {
namespace {

// A symmetry is a number below 8 whose bits say: flip the rows, flip the columns, exchange the two.
constexpr Mask all_symmetries = 0xff, identity_alone = 1;

// Past this many queens, the symmetry that remains saves too little to be worth more openings.
constexpr int most_opening_queens = 3;

Square image(Square square, int symmetry, int size) {
  if ((symmetry & 1) != 0) square.row = size - 1 - square.row;
  if ((symmetry & 2) != 0) square.column = size - 1 - square.column;
  if ((symmetry & 4) != 0) std::swap(square.row, square.column);
  return square;
}

// The squares, at most eight, that the symmetries carry into one another.
class Orbit {
 public:
  Orbit(Square first, int size) : size_(size) {
    for (int symmetry = 0; symmetry < 8; ++symmetry) {
      const Square square = image(first, symmetry, size);
      if (std::ranges::find(squares_, square) == squares_.end()) squares_.push_back(square);
    }
  }

  Mask subsets() const { return bit(static_cast<int>(squares_.size())); }

  Mask moved(Mask subset, int symmetry) const {
    Mask result = 0;
    for_each_bit(subset, [&](int i) {
      const auto found = std::ranges::find(squares_, image(squares_[i], symmetry, size_));
      result |= bit(static_cast<int>(found - squares_.begin()));
    });
    return result;
  }

  // Puts queens on the subset and blocks the rest. Returns false if they do not fit.
  bool settle(Mask subset, Board& board) const {
    for (; subset != 0; subset &= subset - 1) {
      const Square square = squares_[std::countr_zero(subset)];
      if (!board.is_open(square)) return false;
      board.place(square);
    }
    for (const Square square : squares_) board.block(square.row, bit(square.column));
    return true;
  }

 private:
  int size_;
  std::vector<Square> squares_;
};

// Settles one orbit after another, keeping one choice of each class under the symmetries that the board still has.
void settle_orbits(const Opening& opening, Mask symmetries, std::span<const Orbit> orbits, std::vector<Opening>& all) {
  const Board& board = opening.board;
  if (!board.may_be_solvable()) return;
  if (symmetries == identity_alone || orbits.empty() || board.size() - board.queens_left() >= most_opening_queens) {
    all.push_back(opening);
    return;
  }
  const Orbit& orbit = orbits.front();
  for (Mask subset = orbit.subsets(); subset-- > 0;) {
    Opening next = opening;
    if (!orbit.settle(subset, next.board)) continue;
    Mask kept = 0, least = subset;
    for_each_bit(symmetries, [&](int symmetry) {
      const Mask moved = orbit.moved(subset, symmetry);
      least = std::min(least, moved);
      if (moved == subset) kept |= bit(symmetry);
    });
    if (least != subset) continue;
    next.weight *= std::popcount(symmetries) / std::popcount(kept);
    settle_orbits(next, kept, orbits.subspan(1), all);
  }
}

}  // namespace

std::vector<Opening> openings_up_to_symmetry(int size) {
  std::vector<Orbit> orbits;
  // From the centre outwards: a queen there closes the most diagonals between the halves that will be joined.
  for (int column = (size - 1) / 2; column >= 0; --column) {
    for (int row = column; row >= 0; --row) orbits.emplace_back(Square{row, column}, size);
  }
  std::vector<Opening> all;
  settle_orbits({Board(size)}, all_symmetries, orbits, all);
  return all;
}

}  // namespace nqueens::counting
