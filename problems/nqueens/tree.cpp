#include "tree.hpp"

#include <cstdlib>
#include <metaopt/error.hpp>
#include <metaopt/score.hpp>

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
  if (looks_ahead_) count_freedom();
}

void Tree::count_freedom() {
  if (size_ >= filled) throw metaopt::InputError("a board this large is beyond backtracking; use a local search");
  branched_.resize(size_);
  freedom_.assign(2 * size_, static_cast<std::int32_t>(size_));
  if (!board_.restricted()) return;
  std::size_t allowed = size_ * size_;
  for (std::size_t column = 0; column < size_; ++column) {
    for (std::size_t row = 0; row < size_; ++row) {
      if (!board_.forbidden(column, row)) continue;
      --freedom_[column];
      --freedom_[size_ + row];
      --allowed;
    }
  }
  if (allowed > std::min<std::size_t>(size_ * size_ / 2, 1'000'000)) return;
  allowed_on_.resize(6 * size_);
  for (std::uint32_t column = 0; column < size_; ++column) {
    for (std::uint32_t row = 0; row < size_; ++row) {
      if (board_.forbidden(column, row)) continue;
      for (const std::size_t line : lines_through(column, row)) allowed_on_[line].push_back({column, row});
    }
  }
}

/// On an open board the tightest rows are the middle ones, and filling those first strands the corners. So there a row
/// is taken only when it has no choice left, and of equally tight columns the outermost goes first.
std::size_t Tree::branch() {
  if (!looks_ahead_) return distinct_rows_ ? size_ - placed_ : size_;
  const auto least_from = [&](std::size_t first) {
    std::int32_t least = filled;
    for (std::size_t line = first; line < first + size_; ++line) least = std::min(least, freedom_[line]);
    return least;
  };
  const std::int32_t in_column = least_from(0);
  const std::int32_t in_row = least_from(size_);
  const bool takes_row = in_row < in_column && (in_row <= 1 || !allowed_on_.empty());
  const std::int32_t least = takes_row ? in_row : in_column;
  if (!allowed_on_.empty() && least > 1 && least < 8) {
    branched_[placed_] = most_constraining(least);
    return static_cast<std::size_t>(least);
  }
  const std::size_t first = takes_row ? size_ : 0;
  std::size_t rank = size_ - 1;
  while (freedom_[first + from_middle(rank)] != least) --rank;
  branched_[placed_] = first + from_middle(rank);
  return static_cast<std::size_t>(least);
}

/// Of the lines with this freedom, the one whose every choice takes the most from other tight lines.
std::size_t Tree::most_constraining(std::int32_t freedom) const {
  const auto is_open = [&](Square square) {
    return rows_[square.column] == empty && !is_attacked(square.column, square.row);
  };
  const auto pressure = [&](Square queen) {
    double sum = 0;
    for (const std::size_t line : lines_through(queen.column, queen.row)) {
      for (const Square square : allowed_on_[line]) {
        if (!is_open(square) || (square.column == queen.column && square.row == queen.row)) continue;
        for (const std::size_t crossing : {std::size_t{square.column}, size_ + square.row}) {
          if (crossing != line) sum += 1 / static_cast<double>(freedom_[crossing]) / freedom_[crossing];
        }
      }
    }
    return sum;
  };
  std::size_t chosen = 0;
  double least_slack = metaopt::infinity;
  int candidates = 32;  // enough to choose well, and a bound on the work at each node of a large board
  for (std::size_t line = 0; line < 2 * size_ && candidates > 0; ++line) {
    if (freedom_[line] != freedom) continue;
    --candidates;
    double slack = 0;
    for (const Square square : allowed_on_[line]) slack += is_open(square) ? 1 / (0.1 + pressure(square)) : 0;
    if (slack >= least_slack) continue;
    least_slack = slack;
    chosen = line;
  }
  return chosen;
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
  const std::size_t line = branched_[placed_];
  const auto is_wanted = [&](Choice candidate) {
    return rows_[candidate.position] == empty && allows(candidate) && index-- == 0;
  };
  for (std::size_t rank = 0;; ++rank) {
    const Choice candidate = !allowed_on_.empty() ? square(allowed_on_[line][rank].column, allowed_on_[line][rank].row)
                             : line < size_       ? square(line, from_middle(rank))
                                                  : square(from_middle(rank), line - size_);
    if (is_wanted(candidate)) return candidate;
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
  const auto take = [&](std::size_t at_column, std::size_t at_row, bool was_free) {
    freedom_[at_column] += was_free ? change : 0;
    freedom_[size_ + at_row] += was_free ? change : 0;
  };
  freedom_[choice.position] -= change * filled;
  freedom_[size_ + row] -= change * filled;
  if (!allowed_on_.empty()) {
    const std::array<std::size_t, 4> lines = lines_through(choice.position, row);
    for (const std::size_t line : lines) {
      for (const auto [at_column, at_row] : allowed_on_[line]) {
        const bool is_open = line == choice.position || rows_[at_column] == empty;
        const bool is_safe = !is_attacked(at_column, at_row);
        take(at_column, at_row, is_open && is_safe);
      }
    }
    return;
  }
  const auto adjust = [&](std::size_t at_column, std::size_t at_row) {
    if (at_row < size_) take(at_column, at_row, is_free(at_column, at_row));  // else off the board, on either side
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
