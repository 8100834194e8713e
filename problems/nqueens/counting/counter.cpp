#include "nqueens/counting/counter.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>
#include <utility>

#include "nqueens/counting/search.hpp"

namespace nqueens {
namespace {

// A count is cut into about this many tasks, unless they would be too short to hand out or too long to lose.
constexpr double preferred_tasks = 2048;
constexpr double least_task_work = 2e3, most_task_work = 1e6;  // in microseconds
constexpr double most_tasks_of_opening = 0x1p48;

int checked_board_size(std::size_t n, std::size_t largest) {
  if (n < 1 || n > largest) {
    throw std::invalid_argument("the counter takes boards of 1 to " + std::to_string(largest) + " lines, not " +
                                std::to_string(n));
  }
  return static_cast<int>(n);
}

// The search for symmetric solutions is brief up to 14 queens, and grows about threefold with each further one.
std::uint64_t symmetric_task_count(int size) {
  std::uint64_t tasks = 1;
  for (; size > 14; --size) tasks *= 3;
  return tasks;
}

}  // namespace

Counter::Counter(std::size_t n, bool unique)
    : size_(checked_board_size(n, largest_empty_board)), symmetric_tasks_(unique ? symmetric_task_count(size_) : 0) {
  divide(counting::openings_up_to_symmetry(size_));
}

Counter::Counter(std::vector<std::uint32_t> allowed) : size_(checked_board_size(allowed.size(), largest_board)) {
  counting::Board board(size_);
  for (int row = 0; row < size_; ++row) board.block(row, ~allowed[row]);
  divide({{board}});
}

// The largest openings go first, so that the last tasks are short and the workers finish together.
void Counter::divide(const std::vector<counting::Opening>& openings) {
  std::vector<std::pair<counting::Estimate, const counting::Opening*>> estimates;
  double total = 0;
  for (const counting::Opening& opening : openings) {
    estimates.emplace_back(counting::estimate_search(opening.board), &opening);
    total += estimates.back().first.work;
  }
  std::ranges::sort(estimates, {}, [](const auto& entry) { return std::pair(-entry.first.work, entry.second); });
  const double task_work = std::clamp(total / preferred_tasks, least_task_work, most_task_work);
  for (const auto& [estimate, opening] : estimates) {
    const double shares = std::ceil(std::min(estimate.work / task_work, estimate.leaves));
    openings_.push_back(*opening);
    first_tasks_.push_back(first_tasks_.back() +
                           static_cast<std::uint64_t>(std::clamp(shares, 1.0, most_tasks_of_opening)));
  }
}

std::optional<Tally> Counter::count(std::uint64_t task, const std::atomic<bool>& stop) const {
  if (task >= tasks()) throw std::out_of_range("the count has no task " + std::to_string(task));
  const auto next = std::ranges::upper_bound(first_tasks_, task);
  const std::uint64_t first = *(next - 1);
  Tally tally;
  if (next == first_tasks_.end()) {
    tally = counting::count_symmetric(size_, {task - first, symmetric_tasks_}, stop);
  } else {
    const counting::Opening& opening = openings_[next - 1 - first_tasks_.begin()];
    tally = counting::count_solutions(opening.board, {task - first, *next - first}, stop);
    tally.solutions *= opening.weight;
    if (symmetric_tasks_ > 0) tally.class_shares = tally.solutions;
  }
  if (stop.load()) return std::nullopt;
  return tally;
}

}  // namespace nqueens
