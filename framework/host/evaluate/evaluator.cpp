#include "host/evaluate/evaluator.hpp"

#include <algorithm>
#include <cstring>
#include <ranges>

#include "base/clock.hpp"
#include "host/evaluate/call_batch.hpp"
#include "host/evaluate/call_scope.hpp"
#include "host/parallel/jobs.hpp"

namespace metaopt::host {

bool Evaluator::evaluate(const Batch& batch) {
  if (!front_) return evaluate_rows(batch);
  if (!batch.continues) front_->settle();
  Batch with_outputs = batch;
  own_outputs_.resize(batch.size * outputs_.size());
  own_costs_.resize(batch.size * objective_count());
  if (batch.outputs == nullptr) with_outputs.outputs = own_outputs_.data();
  if (batch.costs == nullptr) with_outputs.costs = own_costs_.data();
  return evaluate_rows(with_outputs);
}

Score Evaluator::score(const void* genome) {
  if (!front_) return problem_.evaluate(genome);
  own_outputs_.resize(outputs_.size());
  own_costs_.resize(objective_count());
  const Score found = outputs_.evaluate(genome, own_outputs_.data());
  front_->settle();
  offer_to_front(genome, found, own_outputs_.data(), own_costs_.data());
  return found;
}

bool Evaluator::evaluate_rows(const Batch& batch) {
  if (!batch.continues) {
    start_.ledger = run_.ledger;
    start_.longest_search = longest_search_;
    start_.best_replaced = false;
  }
  const bool too_late = !may_begin(0);
  const Rows rows = list_wanted(batch);
  const Effort effort = batch.local_search != nullptr ? improve_rows(batch, rows)
                        : recorder_.is_recording()    ? call_rows(batch, rows)
                                                      : score_rows(batch, rows);
  const bool whole = effort.whole && !too_late;
  if (!whole) abandon();
  run_.ledger.evaluations += effort.evaluations;
  keep_best(batch, rows);
  failed_ = false;
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  return whole;
}

std::size_t Evaluator::calls_at_once() const {
  const std::size_t workers = recorder_.policy().workers;
  return workers == 0 || run_.nested ? 1 : workers * rank_count();
}

/// The run notes how things stand when it hears of it, so for that moment they are as before the iteration.
void Evaluator::abandon() {
  const auto exchange_with_start = [&] {
    std::swap(run_.ledger, start_.ledger);
    if (start_.best_replaced)
      std::swap_ranges(start_.best.begin(), start_.best.end(), static_cast<std::byte*>(run_.best));
  };
  if (front_) front_->abandon();
  exchange_with_start();
  run_.abandon();
  exchange_with_start();
  longest_search_ = start_.longest_search;
}

Evaluator::Rows Evaluator::list_wanted(const Batch& batch) {
  wanted_.resize(batch.size);
  std::size_t* const wanted = wanted_.data();
  std::size_t count = 0;
  // Without a branch, since which rows are known is a matter of chance.
  for (std::size_t row = 0; row < batch.size; ++row) {
    wanted[count] = row;
    count += batch.known != nullptr && batch.known[row] != 0 ? 0 : 1;
  }
  if (recorder_.policy().noisy) {  // only a row that is thrown away stays as it is
    const auto is_wanted = [&](std::size_t row) {
      return batch.known == nullptr || batch.known[row] == 0 || batch.scores[row] != Score::worst();
    };
    count = std::ranges::copy_if(std::views::iota(std::size_t{0}, batch.size), wanted, is_wanted).out - wanted;
  }
  std::fill_n(batch.statuses, batch.size, Status::known);
  const Rows rows(wanted, count);
  for (const std::size_t row : rows) {
    batch.statuses[row] = Status::skipped;
    batch.scores[row] = Score::worst();
  }
  return rows;
}

/// The rows are cut to the budget first, so that even the last batch can use every thread.
Evaluator::Effort Evaluator::score_rows(const Batch& batch, Rows rows) {
  Rows rest = rows.first(std::min<std::uint64_t>(rows.size(), evaluations_left()));
  const bool has_ranks = rank_settings_ && has_other_ranks();
  if (has_ranks && seconds_each_ < worth_sending && !rest.empty()) {
    score_timed(batch, rest.front());
    rest = rest.subspan(1);
  }
  if (has_ranks && seconds_each_ >= worth_sending) {
    score_on_ranks(batch, rest);
  } else {
    try {
      const Announcement announcement = announce(batch, rest, nullptr);
      for_each(rest, [&](std::size_t index, std::size_t /*worker*/) { score_row(batch, rest[index]); });
    } catch (...) {
      note_failure();
    }
  }
  const auto scored = static_cast<std::size_t>(std::count(batch.statuses, batch.statuses + batch.size, Status::scored));
  return {scored, scored == rows.size()};
}

/// A call that has failed is counted like any other, with the worst score.
Evaluator::Effort Evaluator::call_rows(const Batch& batch, Rows rows) {
  const Rows afforded = rows.first(std::min<std::uint64_t>(rows.size(), evaluations_left()));
  std::atomic<std::size_t> made = 0;
  const auto take = [&](std::size_t index, const CallRecord& record) {
    const std::size_t row = afforded[index];
    batch.scores[row] = record.score;
    batch.statuses[row] = record.failed() ? Status::failed : Status::scored;
    if (batch.outputs != nullptr) std::ranges::copy(record.outputs, batch.outputs + row * record.outputs.size());
    ++made;
  };
  try {
    const bool is_slow = recorder_.policy().expensive || (has_other_ranks() && recorder_.is_slow());
    if (is_slow && !*run_.stop) {
      std::vector<const void*> genomes(afforded.size());
      std::ranges::transform(afforded, genomes.begin(), [&](std::size_t row) { return batch.genomes[row]; });
      CallBatch{recorder_, run_.nested ? 1 : run_.workers, rank_settings_}.make(genomes, take);
    } else if (!recorder_.policy().expensive) {
      StopFlag& stop = CallScope::current()->stop;
      std::vector<std::uint64_t> seeds(afforded.size());
      for (std::size_t i = 0; i < seeds.size() && may_begin(afforded[i]); ++i) {
        seeds[i] = recorder_.seed_for(batch.genomes[afforded[i]]);
      }
      const Announcement announcement = announce(batch, afforded, seeds.data());
      for_each(afforded, [&](std::size_t index, std::size_t /*worker*/) {
        if (!may_begin(afforded[index])) return;
        if (const auto record = recorder_.obtain(batch.genomes[afforded[index]], seeds[index], &stop))
          take(index, *record);
      });
    }
  } catch (...) {
    note_failure();
  }
  return {made, made == rows.size()};
}

/// After a stop the rows may be unwritten.
Announcement Evaluator::announce(const Batch& batch, Rows rows, const std::uint64_t* seeds) const {
  return {recorder_.batches(), *run_.stop ? 0 : rows.size(),
          [&](std::size_t i) { return std::pair(batch.genomes[rows[i]], seeds != nullptr ? seeds[i] : 0); }};
}

void Evaluator::score_row(const Batch& batch, std::size_t row) {
  if (!may_begin(row)) return;
  try {
    batch.scores[row] = batch.outputs != nullptr
                            ? outputs_.evaluate(batch.genomes[row], batch.outputs + row * outputs_.size())
                            : problem_.evaluate(batch.genomes[row]);
    batch.statuses[row] = Status::scored;
  } catch (...) {
    batch.statuses[row] = Status::failed;
    note_failure();
  }
}

void Evaluator::score_timed(const Batch& batch, std::size_t row) {
  const base::Clock::time_point start = base::Clock::now();
  score_row(batch, row);
  seconds_each_ = base::seconds_since(start);
}

void Evaluator::score_on_ranks(const Batch& batch, Rows rows) {
  const Work work{.next = [&]() -> std::optional<std::uint64_t> {
                    if (rows.empty() || !may_begin(rows.front())) return std::nullopt;
                    return std::exchange(rows, rows.subspan(1)).front();
                  },
                  .run_here = [&](std::uint64_t row) { score_timed(batch, row); },
                  .kind = job_kind,
                  .context = *rank_settings_,
                  .pack =
                      [&](std::uint64_t row) {
                        const auto* genome = static_cast<const std::uint8_t*>(batch.genomes[row]);
                        return base::Bytes(genome, genome + problem_.encoding().genome_size());
                      },
                  .unpack =
                      [&](std::uint64_t row, const base::Bytes& reply) {
                        std::vector<double> outputs;
                        base::load(reply, batch.scores[row], outputs);
                        if (outputs.size() != outputs_.size()) throw InputError("another rank has other outputs");
                        if (batch.outputs != nullptr) std::ranges::copy(outputs, batch.outputs + row * outputs.size());
                        batch.statuses[row] = Status::scored;
                      }};
  try {
    run_jobs(work, run_.workers, failed_);
  } catch (...) {
    note_failure();
  }
}

/// A local search may take any part of the budget. So only as many run together as the budget has room for, each with
/// a fixed share. Near the end that is one at a time, and the last of them uses the budget up exactly.
///
/// One that outruns its share would not have under a larger budget, so the iteration cannot be saved and is the run's
/// last. That search still goes on, and so do the others, with what is left.
Evaluator::Effort Evaluator::improve_rows(const Batch& batch, Rows rows) {
  constexpr std::uint64_t margin = 16;  // over the longest search so far
  const std::uint64_t most = batch.local_search->cost();
  const bool is_limited = run_.budget.evaluations != unlimited;
  waiting_.assign(rows.begin(), rows.end());
  Effort total{.whole = true};
  for (std::size_t next = 0; next < waiting_.size();) {
    const std::uint64_t left = evaluations_left() - total.evaluations;
    if (!total.whole && (left == 0 || !may_begin(1))) break;
    const std::uint64_t room_for_one = longest_search_ == 0 ? most : std::min(most, margin * longest_search_);
    const std::size_t count = waiting_.size() - next;
    const std::size_t together =
        is_limited ? std::clamp<std::uint64_t>(left / std::max<std::uint64_t>(room_for_one, 1), 1, count) : count;
    const Effort effort =
        improve_together(batch, Rows(waiting_).subspan(next, together), is_limited ? left / together : unlimited);
    total = {total.evaluations + effort.evaluations, total.whole && effort.whole};
    for (std::size_t index = 0; together > 1 && index < together; ++index) {
      if (!outcomes_[index].whole) waiting_.push_back(waiting_[next + index]);
    }
    next += together;
  }
  return total;
}

Evaluator::Effort Evaluator::improve_together(const Batch& batch, Rows rows, std::uint64_t allowance) {
  outcomes_.assign(rows.size(), {});
  for_each(rows, [&](std::size_t index, std::size_t worker) {
    const std::size_t row = rows[index];
    if (!may_begin(row)) return;
    try {
      outcomes_[index] =
          batch.local_search->improve(worker, batch.genomes[row], nullptr, batch.streams[row], allowance);
    } catch (...) {
      batch.statuses[row] = Status::failed;
      note_failure();
    }
  });
  Effort effort{.whole = true};
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const abi::Subsearch::Outcome& outcome = outcomes_[index];
    effort = {effort.evaluations + outcome.evaluations, effort.whole && outcome.whole};
    longest_search_ = std::max(longest_search_, outcome.evaluations);
    if (outcome.evaluations == 0 && !outcome.whole) continue;
    batch.scores[rows[index]] = outcome.score;
    batch.statuses[rows[index]] = Status::scored;
  }
  return effort;
}

void Evaluator::keep_best(const Batch& batch, Rows rows) {
  abi::Ledger& ledger = run_.ledger;
  const void* best = nullptr;
  for (const std::size_t row : rows) {
    if (batch.statuses[row] != Status::scored) continue;
    if (front_) {
      offer_to_front(batch.genomes[row], batch.scores[row], batch.outputs + row * outputs_.size(),
                     batch.costs + row * objective_count());
    } else if (batch.costs != nullptr) {
      batch.costs[row] = batch.scores[row].cost;
    }
    if (ledger.has_best != 0 && !(batch.scores[row] < ledger.best)) continue;
    best = batch.genomes[row];
    ledger.best = batch.scores[row];
    ledger.has_best = ledger.just_improved = 1;
    ledger.stalled = 0;
  }
  if (best == nullptr) return;
  const std::size_t size = problem_.encoding().genome_size();
  auto* kept = static_cast<std::byte*>(run_.best);
  if (!std::exchange(start_.best_replaced, true)) start_.best.assign(kept, kept + size);
  std::memcpy(kept, best, size);
}

void Evaluator::offer_to_front(const void* genome, Score score, const double* outputs, double* costs) {
  several_->write_costs(outputs, costs);
  if (!front_->offer(genome, score, {costs, objective_count()})) return;
  run_.ledger.just_improved = 1;
  run_.ledger.stalled = 0;
}

std::uint64_t Evaluator::evaluations_left() const {
  return run_.budget.evaluations - std::min(run_.budget.evaluations, run_.ledger.evaluations);
}

/// Even a run that is stopped at once scores one genome, so that it has something to show.
bool Evaluator::may_begin(std::size_t row) const {
  if (failed_.load(std::memory_order_relaxed)) return false;
  return !run_.stop->load(std::memory_order_relaxed) || (row == 0 && run_.ledger.has_best == 0);
}

/// In a catch block, on any thread.
void Evaluator::note_failure() {
  const std::scoped_lock lock(failure_mutex_);
  if (!failure_) failure_ = std::current_exception();
  failed_ = true;
}

template <class Body>
void Evaluator::for_each(Rows rows, const Body& body) {
  const Body* closure = &body;
  const auto cover = [](void* address, std::size_t begin, std::size_t end, std::size_t worker) {
    const Body& call = **static_cast<const Body**>(address);
    for (std::size_t index = begin; index < end; ++index) call(index, worker);
  };
  if (!rows.empty()) run_.for_each(rows.size(), cover, static_cast<void*>(&closure));
}

}  // namespace metaopt::host
