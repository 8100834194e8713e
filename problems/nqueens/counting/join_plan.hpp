#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "nqueens/counting/board.hpp"

namespace nqueens::counting {

// A board restated for the join: filled rows and columns are left out, and a diagonal is one bit of a signature.
// A diagonal holds its bit only from its first open square to its last, so few bits are needed.
struct JoinPlan {
  static constexpr int most_queens = 18;  // the join keeps a table entry for every set of columns

  struct Row {
    Mask open = 0;
    std::uint64_t passing = 0;  // diagonals with open squares both above and below this row
    // By column: those of the square's diagonals that have an open square above it, and below it.
    std::array<std::uint64_t, most_queens> above{}, below{};
  };

  explicit JoinPlan(const Board& board);  // with 1 to most_queens queens left

  // Whether a signature fits 32 bits, with one to spare at the middle row.
  [[nodiscard]] bool is_narrow() const { return signature_bits <= 32 && diagonals_across() < 32; }
  // Of two plans for one board, the easier is usually the quicker.
  [[nodiscard]] bool is_easier_than(const JoinPlan& other) const {
    return std::pair(!is_narrow(), diagonals_across()) < std::pair(!other.is_narrow(), other.diagonals_across());
  }
  [[nodiscard]] int diagonals_across() const { return std::popcount(rows[size / 2].passing); }

  int size = 0;
  int signature_bits = 0;
  std::array<Row, most_queens> rows;
};

}  // namespace nqueens::counting
