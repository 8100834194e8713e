#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <utility>

namespace nqueens::counting {

using Mask = std::uint32_t;

struct Square {
  int row = 0, column = 0;
  bool operator==(const Square&) const = default;
};

constexpr Mask bit(int position) { return Mask{1} << position; }
constexpr Mask first_bits(int count) { return static_cast<Mask>((std::uint64_t{1} << count) - 1); }

// Calls `visit` with the position of each set bit, lowest first.
template <class Visit>
constexpr void for_each_bit(Mask mask, Visit visit) {
  for (; mask != 0; mask &= mask - 1) visit(std::countr_zero(mask));
}

// A partly filled board, as the squares on which the remaining queens may stand.
class Board {
 public:
  static constexpr int largest = 32;

  explicit Board(int size) : size_(size), free_rows_(first_bits(size)), free_columns_(free_rows_) {
    for (int row = 0; row < size; ++row) open_[row] = free_columns_;
  }

  int size() const { return size_; }
  int queens_left() const { return std::popcount(free_rows_); }
  Mask free_rows() const { return free_rows_; }
  Mask free_columns() const { return free_columns_; }
  Mask open(int row) const { return open_[row]; }
  bool is_open(Square square) const { return (open_[square.row] & bit(square.column)) != 0; }

  // Whether every free row and column still has an open square.
  bool may_be_solvable() const {
    Mask columns = 0;
    for (Mask rows = free_rows_; rows != 0; rows &= rows - 1) {
      const Mask squares = open_[std::countr_zero(rows)];
      if (squares == 0) return false;
      columns |= squares;
    }
    return columns == free_columns_;
  }

  // With rows and columns exchanged.
  Board transposed() const {
    Board other = *this;
    std::swap(other.free_rows_, other.free_columns_);
    other.open_ = {};
    for_each_bit(free_rows_,
                 [&](int row) { for_each_bit(open_[row], [&](int column) { other.open_[column] |= bit(row); }); });
    return other;
  }

  void block(int row, Mask columns) { open_[row] &= ~columns; }

  // The square must be open.
  void place(Square square) {
    const Mask queen = bit(square.column);
    free_rows_ ^= bit(square.row);
    free_columns_ ^= queen;
    open_[square.row] = 0;
    for_each_bit(free_rows_, [&](int row) {
      const int distance = row < square.row ? square.row - row : row - square.row;
      block(row, queen | queen << distance | queen >> distance);
    });
  }

 private:
  int size_;
  Mask free_rows_, free_columns_;
  std::array<Mask, largest> open_{};
};

}  // namespace nqueens::counting
