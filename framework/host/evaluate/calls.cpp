#include "host/evaluate/calls.hpp"

#include <fmt/format.h>

#include "base/piped_process.hpp"
#include "base/services.hpp"

namespace metaopt::host {

/// Each call may be a process. One that could not start for want of files would count against its design.
Calls::Calls(const abi::Problem& problem, std::uint64_t run_seed)
    : problem_(problem),
      run_seed_(run_seed),
      most_under_way_(traits_.takes_batches ? 0 : base::room_for_processes(traits_.calls.workers)) {
  if (most_under_way_ == 0 || most_under_way_ == traits_.calls.workers) return;
  base::warn(fmt::format("the limit on open files allows only {} of the {} workers at once; `ulimit -n` raises it",
                         most_under_way_, traits_.calls.workers));
}

std::uint64_t Calls::seed_for(const void* genome) const {
  if (!traits_.makes_calls) return 0;
  Rng rng(run_seed_);
  for (const unsigned char byte : store_.key_of(genome, 0)) rng = rng.fork(byte);
  return rng.bits();
}

bool Calls::answer_from_store(const std::string& key, abi::Evaluation& row, const Origin& origin) {
  const CallRecord* stored = store_.find(key);
  if (stored == nullptr) return false;
  stored->write_to(row);
  if (origin.run != Origin::samples) leaders_.offer(*stored, traits_.calls.noisy);
  return true;
}

bool Calls::look_up(abi::Evaluation& row, const Origin& origin) {
  const std::string key = store_.key_of(row.genome, row.seed);
  const std::scoped_lock lock(mutex_);
  return answer_from_store(key, row, origin);
}

/// Failures tend to return soonest, so the program is not blamed while a call may still succeed.
bool Calls::may_begin() const {
  return under_way_ == 0 || (!streak_.is_alarming() && (most_under_way_ == 0 || under_way_ < most_under_way_));
}

void Calls::make(std::span<abi::Evaluation> rows, StopFlag& stop, const Origin& origin) {
  const bool is_keyed = traits_.calls.expensive && rows.size() == 1;  // another thread may want the same design
  const std::string key = is_keyed ? store_.key_of(rows[0].genome, rows[0].seed) : "";
  std::unique_lock lock(mutex_);
  call_ended_.wait(lock,
                   [&] { return store_.find(key) != nullptr || (may_begin() && !keys_under_way_.contains(key)); });
  if (is_keyed && answer_from_store(key, rows[0], origin)) return;
  if (streak_.is_alarming()) require_working(stop);
  if (is_keyed) keys_under_way_.insert(key);
  most_at_once_ = std::max(most_at_once_, ++under_way_);
  const std::uint64_t failures_before = store_.counts().failures;
  lock.unlock();

  auto [arrived, fault] = make_calls(problem_, rows, &stop);

  lock.lock();
  // A user may tell a batch in parts. Each is kept at once, and the rest is awaited even past the time limit.
  while (traits_.calls.told && !fault && !arrived.empty() && arrived.size() < rows.size()) {
    keep(arrived, origin, failures_before);
    rows = rows.subspan(arrived.size());
    lock.unlock();
    Answers more = make_calls(problem_, rows, nullptr);
    lock.lock();
    arrived = std::move(more.records);
    fault = more.fault;
  }
  --under_way_;
  keys_under_way_.erase(key);
  keep(arrived, origin, failures_before);
  if (fault) std::rethrow_exception(fault);
  if (arrived.size() < rows.size()) stop = true;  // after an interrupt, sooner than the alarm would
}

std::vector<double> Calls::stored_outputs(const void* genome) {
  const std::string key = store_.key_of(genome, seed_for(genome));
  const std::scoped_lock lock(mutex_);
  const CallRecord* record = store_.find(key);
  return record != nullptr ? record->outputs : std::vector<double>();
}

void Calls::note_batch(std::size_t size) {
  const std::scoped_lock lock(mutex_);
  most_at_once_ = std::max(most_at_once_, size);
}

std::uint64_t Calls::failures() {
  const std::scoped_lock lock(mutex_);
  return store_.counts().failures;
}

void Calls::add(const CallRecord& record, const Origin& origin, std::uint64_t failures_before) {
  const std::scoped_lock lock(mutex_);
  keep({record}, origin, failures_before);
}

void Calls::keep(const std::vector<CallRecord>& records, const Origin& origin, std::uint64_t failures_before) {
  call_ended_.notify_all();
  const std::uint64_t meanwhile = store_.counts().failures - std::min(store_.counts().failures, failures_before);
  for (const CallRecord& record : records) {
    if (record.failed() && store_.counts().failures == 0)
      base::warn("a call failed and is passed over; later failures are only counted. The cause: " + record.failure);
    store_.add(record);
    streak_.note(record, meanwhile);
    if (traits_.makes_calls && origin.run != Origin::samples) leaders_.offer(record, traits_.calls.noisy);
  }
  for (const Observer& observer : observers_) observer(records, origin);
}

void Calls::require_working(const StopFlag& stop) {
  require_success();
  if (leaders_.best.empty()) return streak_.clear();
  const CallRecord& known = leaders_.best.front();
  const std::optional<CallRecord> again = make_call(problem_, known.genome.data(), known.seed, &stop);
  if (!again) return;
  if (!again->failed()) return streak_.clear();
  throw PluginError(
      fmt::format("{} calls in a row have failed, and so has a design that worked before. A run that is resumed from "
                  "its checkpoint tries them again. The cause: {}",
                  streak_.length(), again->failure));
}

void Calls::require_success() const {
  const auto [calls, failures] = store_.counts();
  if (calls == 0 || failures < calls) return;
  throw PluginError(calls == 1
                        ? "the only call failed: " + streak_.cause()
                        : fmt::format("all of the first {} calls failed. One of them: {}", calls, streak_.cause()));
}

void Calls::archive(Archive& archive) {
  store_.archive(archive, archive.loading() ? 0 : streak_.in_doubt(), [&] { archive(leaders_); });
}

void Calls::restore(std::vector<CallRecord> journal) {
  const auto fits = [&](const CallRecord& record) { return record.fits(problem_) && !record.failed(); };
  if (!std::ranges::all_of(leaders_.best, fits) ||
      !std::ranges::all_of(leaders_.draws, fits, [](auto& draw) { return draw.second; }))
    throw InputError("a saved call has other variables or outputs than the problem");
  if (!leaders_.best.empty()) streak_.note(leaders_.best.front());
  for (const CallRecord& record : journal) {
    if (!record.fits(problem_)) throw InputError("a saved call has other variables or outputs than the problem");
    streak_.note(record);
  }
  journal.resize(journal.size() - std::min<std::uint64_t>(journal.size(), streak_.in_doubt()));
  streak_.clear();
  for (const CallRecord& record : journal) store_.add(record);
  // Under noise a record may be a sample of the result, so it leads only once the search asks for it again.
  if (traits_.calls.noisy) return;
  for (const CallRecord& record : store_.records()) leaders_.offer(record, false);
}

}  // namespace metaopt::host
