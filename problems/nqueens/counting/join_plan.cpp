#include "nqueens/counting/join_plan.hpp"

#include <algorithm>

namespace nqueens::counting {
namespace {

constexpr int diagonals_each_way = 2 * Board::largest;

std::array<int, 2> diagonals_through(int row, int column) {
  return {row + column, diagonals_each_way + Board::largest + row - column};
}

}  // namespace

JoinPlan::JoinPlan(const Board& board) {
  std::array<int, std::size_t{2} * diagonals_each_way> last_row{};
  for_each_bit(board.free_rows(), [&](int row) {
    for_each_bit(board.open(row), [&](int column) {
      for (const int diagonal : diagonals_through(row, column)) last_row[diagonal] = row;
    });
  });

  // At most 62 diagonals cross from one row to the next, so 64 bits always suffice.
  std::array<std::uint64_t, last_row.size()> bit_of{};
  std::uint64_t taken = 0;
  for_each_bit(board.free_rows(), [&](int row) {
    Row& planned = rows[size++];
    const auto packed = [&](int column) { return std::popcount(board.free_columns() & first_bits(column)); };
    for_each_bit(board.open(row), [&](int column) {
      planned.open |= bit(packed(column));
      for (const int diagonal : diagonals_through(row, column)) {
        planned.above[packed(column)] |= bit_of[diagonal];
        if (last_row[diagonal] == row) taken &= ~bit_of[diagonal];
      }
    });
    planned.passing = taken;
    for_each_bit(board.open(row), [&](int column) {
      for (const int diagonal : diagonals_through(row, column)) {
        if (last_row[diagonal] == row) continue;
        if (bit_of[diagonal] == 0) bit_of[diagonal] = ~taken & (taken + 1);
        taken |= bit_of[diagonal];
        planned.below[packed(column)] |= bit_of[diagonal];
      }
    });
    signature_bits = std::max(signature_bits, 64 - std::countl_zero(taken));
  });
}

}  // namespace nqueens::counting
