#include "host/evaluate/local_searches.hpp"

#include <algorithm>

namespace metaopt::host {

/// A local search may take any part of the budget. So only as many run together as the budget has room for, each with
/// a fixed share. Near the end that is one at a time, and the last of them uses the budget up exactly.
///
/// One that outruns its share would not have under a larger budget, so the iteration cannot be saved and is the run's
/// last. That search still goes on, and so do the others, with what is left.
void LocalSearches::improve(const abi::Evaluator::Batch& batch, std::span<const std::size_t> rows, Effort& effort) {
  constexpr std::uint64_t margin = 16;  // over the longest search so far
  const std::uint64_t most = batch.local_search->cost();
  const std::uint64_t limit = run_.budget.evaluations;
  waiting_.assign(rows.begin(), rows.end());
  effort.whole = true;
  for (std::size_t next = 0; next < waiting_.size();) {
    const std::uint64_t left = limit - std::min(limit, run_.ledger.evaluations + effort.evaluations);
    if (!effort.whole && (left == 0 || *run_.stop)) return;
    const std::uint64_t room_for_one = longest == 0 ? most : std::min(most, margin * longest);
    const std::size_t count = waiting_.size() - next;
    const std::size_t together =
        limit == unlimited ? count
                           : std::clamp<std::uint64_t>(left / std::max<std::uint64_t>(room_for_one, 1), 1, count);
    improve_together(batch, std::span(waiting_).subspan(next, together), limit == unlimited ? limit : left / together,
                     effort);
    for (std::size_t index = 0; together > 1 && index < together; ++index) {
      if (!outcomes_[index].whole) waiting_.push_back(waiting_[next + index]);
    }
    next += together;
  }
}

void LocalSearches::improve_together(const abi::Evaluator::Batch& batch, std::span<const std::size_t> rows,
                                     std::uint64_t allowance, Effort& effort) {
  outcomes_.assign(rows.size(), {});
  std::exception_ptr fault;
  try {
    loop_.for_ranges(rows.size(), run_.workers, [&](std::size_t begin, std::size_t end, std::size_t worker) {
      for (std::size_t index = begin; index < end && (index == 0 || !*run_.stop); ++index) {
        const std::size_t row = rows[index];
        outcomes_[index] =
            batch.local_search->improve(worker, batch.genomes[row], nullptr, batch.streams[row], allowance);
      }
    });
  } catch (...) {
    fault = std::current_exception();
  }
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const abi::Subsearch::Outcome& outcome = outcomes_[index];
    effort = {effort.evaluations + outcome.evaluations, effort.whole && outcome.whole};
    longest = std::max(longest, outcome.evaluations);
    if (outcome.evaluations == 0 && !outcome.whole) continue;
    batch.scores[rows[index]] = outcome.score;
    batch.statuses[rows[index]] = abi::Evaluation::Status::scored;
  }
  if (fault) std::rethrow_exception(fault);
}

}  // namespace metaopt::host
