#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "nqueens/counting/symmetry.hpp"
#include "nqueens/counting/tally.hpp"

namespace nqueens {

// Counts a board's solutions as independent tasks; docs/counting.md has the method. The tasks' numbering and tallies
// depend on the constructor's arguments alone. Summed over all tasks, `solutions` is the count, and `class_shares` / 8
// is the count up to symmetry. Arguments out of range throw std::invalid_argument or std::out_of_range.
class Counter {
 public:
  static constexpr std::size_t largest_board = counting::Board::largest;
  static constexpr std::size_t largest_empty_board = 28;  // the next count would overflow

  // The empty board. `class_shares` is filled only if `unique`.
  Counter(std::size_t n, bool unique);

  // One mask of allowed squares for each line, which covers blocked squares and given queens. Uses no symmetry.
  explicit Counter(std::vector<std::uint32_t> allowed);

  std::uint64_t tasks() const { return first_tasks_.back() + symmetric_tasks_; }

  // Thread-safe. Gives up, with no result, soon after `stop` is set, which must then stay set.
  std::optional<Tally> count(std::uint64_t task, const std::atomic<bool>& stop) const;

 private:
  void divide(const std::vector<counting::Opening>& openings);

  int size_;
  std::vector<counting::Opening> openings_;
  std::vector<std::uint64_t> first_tasks_{0};  // of each opening, and then of the search for symmetric solutions
  std::uint64_t symmetric_tasks_ = 0;
};

}  // namespace nqueens
