#include "tree.hpp"

#include <cstdlib>
#include <limits>

namespace nqueens {

using metaopt::Choice;

Tree::Tree(const Board& board, metaopt::Pruning pruning, bool distinct_rows)
    : board_(board),
      size_(board.size()),
      looks_ahead_(pruning == metaopt::Pruning::forward || pruning == metaopt::Pruning::automatic),
      distinct_rows_(distinct_rows),
      rows_(size_, empty),
      in_row_(size_),
      on_diagonal_(4 * size_) {
  if (!looks_ahead_) return;
  branched_.resize(size_);
  row_freedom_ = column_freedom_ = std::vector(size_, static_cast<std::int32_t>(size_));
  for (std::size_t column = 0; column < size_ && board.restricted(); ++column) {
    for (std::size_t row = 0; row < size_; ++row) {
      if (!board.forbidden(column, row)) continue;
      --column_freedom_[column];
      --row_freedom_[row];
    }
  }
}

std::size_t Tree::branch() {
  if (!looks_ahead_) return distinct_rows_ ? size_ - placed_ : size_;
  std::int32_t least = std::numeric_limits<std::int32_t>::max();
  const auto consider = [&](std::size_t index, bool is_row, std::int32_t freedom) {
    if (freedom >= least) return;
    least = freedom;
    branched_[placed_] = {static_cast<std::uint32_t>(index), is_row};
  };
  for (std::size_t rank = 0; rank < size_; ++rank) {
    const std::size_t column = from_middle(rank);
    if (rows_[column] == empty) consider(column, false, column_freedom_[column]);
  }
  for (std::size_t rank = 0; rank < size_; ++rank) {
    const std::size_t row = from_middle(rank);
    if (in_row_[row] == 0) consider(row, true, row_freedom_[row]);
  }
  return static_cast<std::size_t>(least);
}

Choice Tree::choice(std::size_t index) const {
  const auto square = [](std::size_t column, std::size_t row) {
    return Choice{static_cast<std::uint32_t>(column), static_cast<std::int32_t>(row)};
  };
  if (!looks_ahead_) {
    if (!distinct_rows_) return square(placed_, index);
    std::size_t row = 0;
    while (in_row_[row] != 0 || index-- > 0) ++row;
    return square(placed_, row);
  }
  const Line line = branched_[placed_];
  for (std::size_t rank = 0;; ++rank) {
    const Choice candidate =
        line.is_row ? square(from_middle(rank), line.index) : square(line.index, from_middle(rank));
    if (rows_[candidate.position] == empty && allows(candidate) && index-- == 0) return candidate;
  }
}

std::optional<std::size_t> Tree::blame(Choice choice) const {
  for (std::size_t column = 0; column < size_; ++column) {
    const std::int64_t across = std::abs(static_cast<std::int64_t>(column) - choice.position);
    const std::int64_t down = std::abs(rows_[column] - choice.value);
    if (rows_[column] != empty && (down == 0 || down == across)) return column;
  }
  return std::nullopt;
}

void Tree::push(Choice choice) {
  rows_[choice.position] = choice.value;
  if (looks_ahead_) adjust_freedom(choice, -1);
  mark(choice, 1);
  ++placed_;
}

void Tree::pop(Choice choice) {
  --placed_;
  mark(choice, -1);
  if (looks_ahead_) adjust_freedom(choice, 1);
  rows_[choice.position] = empty;
}

void Tree::mark(Choice choice, std::int32_t change) {
  const auto row = static_cast<std::size_t>(choice.value);
  in_row_[row] += change;
  on_diagonal_[choice.position + row] += change;
  on_diagonal_[3 * size_ + choice.position - row] += change;
}

/// Counts off the squares that a queen, not yet marked, takes from the other lines.
void Tree::adjust_freedom(Choice choice, std::int32_t change) {
  const auto row = static_cast<std::size_t>(choice.value);
  const auto adjust = [&](std::size_t at_column, std::size_t at_row) {
    if (at_row >= size_) return;  // off the board, on either side
    const std::int32_t by = is_free(at_column, at_row) ? change : 0;
    column_freedom_[at_column] += by;
    row_freedom_[at_row] += by;
  };
  for (std::size_t other = 0; other < size_; ++other) {
    if (in_row_[other] == 0) adjust(choice.position, other);
    if (rows_[other] != empty) continue;
    adjust(other, row);
    adjust(other, row + other - choice.position);
    adjust(other, row + choice.position - other);
  }
}

}  // namespace nqueens
