#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <metaopt/tree.hpp>
#include <optional>
#include <span>
#include <vector>

#include "board.hpp"

namespace nqueens {

/// Queens placed one at a time. Without looking ahead it is the textbook's tree: columns from the left, rows from the
/// first. With it, the next queen goes to the tightest column or row.
class Tree {
 public:
  /// With `distinct_rows`, a row that is in use is not even offered.
  Tree(const Board& board, metaopt::Pruning pruning, bool distinct_rows);

  [[nodiscard]] bool complete() const { return placed_ == size_; }
  [[nodiscard]] bool looks_ahead() const { return looks_ahead_; }
  std::size_t branch();
  [[nodiscard]] metaopt::Choice choice(std::size_t index) const;
  [[nodiscard]] bool allows(metaopt::Choice choice) const { return is_free(choice.position, choice.value); }
  /// The leftmost queen that attacks the square.
  [[nodiscard]] std::optional<std::size_t> blame(metaopt::Choice choice) const;
  void push(metaopt::Choice choice);
  void pop(metaopt::Choice choice);

  template <class Gene>
  void write(std::span<Gene> rows) const {
    std::ranges::transform(rows_, rows.begin(), [](std::int32_t row) { return static_cast<Gene>(row); });
  }

 private:
  static constexpr std::int32_t empty = -1;

  static constexpr std::int32_t filled = 1 << 29;  // added to a line's freedom, so that it is never the least

  struct Square {
    std::uint32_t column;
    std::uint32_t row;
  };

  [[nodiscard]] bool is_attacked(std::size_t column, std::size_t row) const {
    return (in_row_[row] | on_diagonal_[column + row] | on_diagonal_[3 * size_ + column - row]) != 0;
  }
  [[nodiscard]] bool is_free(std::size_t column, std::size_t row) const {
    return !is_attacked(column, row) && !board_.forbidden(column, row);
  }
  /// Lines are numbered: the columns, the rows, then the diagonals of either direction.
  [[nodiscard]] std::array<std::size_t, 4> lines_through(std::size_t column, std::size_t row) const {
    return {column, size_ + row, 2 * size_ + column + row, 5 * size_ + column - row};
  }
  /// The middle first, then outwards to either side in turn.
  [[nodiscard]] std::size_t from_middle(std::size_t rank) const {
    return rank % 2 == 0 ? size_ / 2 + rank / 2 : size_ / 2 - (rank + 1) / 2;
  }
  [[nodiscard]] std::size_t most_constraining(std::int32_t freedom) const;
  void count_freedom();
  void mark(metaopt::Choice choice, std::int32_t change);
  void adjust_freedom(metaopt::Choice choice, std::int32_t change);

  const Board& board_;
  std::size_t size_;
  bool looks_ahead_;
  bool distinct_rows_;
  std::size_t placed_ = 0;
  std::vector<std::int32_t> rows_;
  std::vector<std::int32_t> in_row_;
  std::vector<std::int32_t> on_diagonal_;

  // For looking ahead: the free squares of each column and row, and the line branched on at each depth.
  std::vector<std::int32_t> freedom_;
  std::vector<std::size_t> branched_;
  /// On a board that is mostly blocked, each line's allowed squares; otherwise empty.
  std::vector<std::vector<Square>> allowed_on_;
};

}  // namespace nqueens
