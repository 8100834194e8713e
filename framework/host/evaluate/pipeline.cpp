#include "host/evaluate/pipeline.hpp"

#include "base/clock.hpp"
#include "host/parallel/jobs.hpp"

namespace metaopt::host {

void Pipeline::evaluate(std::span<abi::Evaluation> rows, std::size_t workers, StopFlag& stop, const Origin& origin) {
  if (!problem_.traits().calls.expensive) return dispatch({rows, workers, stop, origin});
  std::vector<abi::Evaluation> missing;
  std::unordered_set<std::string> keys;
  for (abi::Evaluation& row : rows) {
    if (!calls_.look_up(row, origin) && keys.insert(calls_.store().key_of(row.genome, row.seed)).second)
      missing.push_back(row);
  }
  std::exception_ptr fault;
  try {
    dispatch({missing, workers, stop, origin});
  } catch (...) {
    fault = std::current_exception();
  }
  for (abi::Evaluation& row : rows) calls_.look_up(row, origin);
  if (fault) std::rethrow_exception(fault);
}

void Pipeline::dispatch(Batch batch) {
  const abi::Problem::Traits& traits = problem_.traits();
  if (batch.rows.empty()) return;
  if (traits.makes_calls) calls_.note_batch(batch.rows.size());
  if (traits.takes_batches) return evaluate_here(batch, 0, batch.rows.size());
  const bool has_ranks = has_other_ranks() && !rank_settings_.empty();
  if (has_ranks && !traits.calls.expensive && seconds_each_ < worth_sending) {
    evaluate_timed(batch, 0);
    batch.rows = batch.rows.subspan(1);
    if (batch.rows.empty() || batch.stop) return;
  }
  if (traits.calls.expensive || seconds_each_ >= worth_sending) return hand_out(batch, has_ranks);
  loop_.for_ranges(batch.rows.size(), batch.workers, [&](std::size_t begin, std::size_t end, std::size_t /*worker*/) {
    if (begin == 0 || !batch.stop.load(std::memory_order_relaxed)) evaluate_here(batch, begin, end);
  });
}

/// One row at a time, to whichever thread or rank is free.
void Pipeline::hand_out(const Batch& batch, bool has_ranks) {
  std::vector<std::uint64_t> failures_before(batch.rows.size());
  const auto pack = [&](std::uint64_t row) {
    failures_before[row] = calls_.failures();
    CallRecord request = CallRecord::of(problem_, batch.rows[row].genome, batch.rows[row].seed);
    return base::saved(request);
  };
  const auto unpack = [&](std::uint64_t row, const base::Bytes& reply) {
    if (reply.empty()) return;  // it was stopped
    CallRecord record;
    base::load(reply, record);
    if (calls_.is_recording()) calls_.add(record, batch.origin, failures_before[row]);
    record.write_to(batch.rows[row]);
  };
  run_jobs({.next = jobs_below(batch.rows.size()),
            .run_here = [&](std::uint64_t row) { evaluate_timed(batch, row); },
            .kind = has_ranks ? job_kind : "",
            .context = rank_settings_,
            .pack = pack,
            .unpack = unpack,
            .threads_on_ranks = problem_.traits().calls.workers},
           std::min(batch.workers, batch.rows.size()), batch.stop);
}

void Pipeline::evaluate_here(const Batch& batch, std::size_t begin, std::size_t end) {
  if (!calls_.is_recording()) return problem_.evaluate_all(batch.rows.subspan(begin, end - begin), &batch.stop);
  const std::size_t together = problem_.traits().takes_batches ? end - begin : 1;
  for (std::size_t row = begin; row < end && (row == begin || !batch.stop); row += together)
    calls_.make(batch.rows.subspan(row, together), batch.stop, batch.origin);
}

void Pipeline::evaluate_timed(const Batch& batch, std::size_t row) {
  const base::Clock::time_point start = base::Clock::now();
  evaluate_here(batch, row, row + 1);
  seconds_each_ = base::seconds_since(start);
}

}  // namespace metaopt::host
