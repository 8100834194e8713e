#include "host/evaluate/call_recorder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <tuple>

#include "base/clock.hpp"
#include "base/copy_genome.hpp"
#include "base/services.hpp"
#include "host/evaluate/call_scope.hpp"
#include "host/parallel/alarm.hpp"
#include "host/parallel/jobs.hpp"

namespace metaopt::host {
namespace {

/// A model that fails on half of its range begins with so many failures once in a thousand runs.
constexpr double most_first_failures = 10;
constexpr std::uint64_t long_streak = 20;
constexpr std::size_t most_leaders = 32;
constexpr std::size_t most_draws = 1000;

template <class Number>
void append_bytes(std::string& key, Number number) {
  key.append(reinterpret_cast<const char*>(&number), sizeof number);
}

}  // namespace

void refuse_infinitely_good(const std::string& name, bool maximizes) {
  throw PluginError("the problem '" + name + "' gave an infinitely good objective; it " +
                    (maximizes ? "maximises, so the worst value is minus infinity"
                               : "minimises, so the worst value is plus infinity"));
}

CallRecorder::CallRecorder(const abi::Problem& problem, std::string name)
    : problem_(problem),
      name_(std::move(name)),
      view_(problem.view<abi::Calls>()),
      batches_(problem.traits().thread_safe ? nullptr : problem.view<abi::Announcements>()),
      model_(problem.view<abi::Variables>()),
      several_(problem.view<abi::Objectives>()),
      outputs_(problem),
      policy_(abi::call_policy_of(problem)) {}

/// By a model's true values, since on a log scale several genes give the same one.
std::string CallRecorder::key_of(const void* genome, std::uint64_t seed) const {
  std::string key;
  if (policy_.noisy) append_bytes(key, seed);
  if (model_ == nullptr) return key.append(static_cast<const char*>(genome), problem_.encoding().genome_size());
  for (std::size_t variable = 0; variable < model_->variable_count; ++variable) {
    const bool is_real = model_->variables[variable].kind == abi::Variables::Variable::Kind::real;
    for (std::size_t item = 0; item < model_->variables[variable].shape.size(); ++item) {
      const double gene = model_->gene(genome, variable, item);
      append_bytes(key, (is_real ? model_->value(variable, gene).number : gene) + 0.0);  // no minus zero
    }
  }
  return key;
}

std::uint64_t CallRecorder::seed_for(const void* genome) const {
  if (!has_calls()) return 0;
  if (policy_.noisy && CallScope::current() != nullptr) return CallScope::current()->next_seed();
  Rng rng(run_seed_);
  for (const unsigned char byte : key_of(genome, 0)) rng = rng.fork(byte);
  return rng.bits();
}

Score CallRecorder::call_once(const void* genome, double* outputs, const abi::Call& call) const {
  const Score score = view_ != nullptr ? view_->call(genome, outputs, call) : outputs_.evaluate(genome, outputs);
  for (std::size_t i = 0; several_ != nullptr && outputs != nullptr && i < several_->objective_count; ++i) {
    const abi::Objectives::Objective& objective = several_->objectives[i];
    if (objective.flipped_if_maximized(outputs[objective.output]) == -infinity)
      refuse_infinitely_good(name_, objective.maximizes);
  }
  if (score.cost == -infinity) refuse_infinitely_good(name_, problem_.traits().maximizes);
  return score;
}

CallRecord CallRecorder::blank_record(const void* genome, std::uint64_t seed) const {
  return {.genome = base::copy_genome(problem_.encoding(), genome),
          .seed = seed,
          .outputs = std::vector<double>(outputs_.size())};
}

std::optional<CallRecord> CallRecorder::make_call(const void* genome, abi::Call call) const {
  CallRecord record = blank_record(genome, call.seed);
  // A signal that is sent to all of a job's processes may end the program before the run has heard of it.
  const auto is_stopped = [&] { return call.stop != nullptr && (*call.stop || interrupted()); };
  const base::Clock::time_point start = base::Clock::now();
  for (std::uint32_t attempt = 0; attempt <= policy_.retries; ++attempt) {
    if (policy_.expensive && is_stopped()) return std::nullopt;
    try {
      record.score = call_once(genome, record.outputs.data(), call);
      record.failure.clear();
      break;
    } catch (const abi::CallFailure& failure) {
      if (is_stopped()) return std::nullopt;
      record.failure = *failure.what() != '\0' ? failure.what() : "no cause is given";
      if (policy_.noisy) call.seed = Rng(call.seed).bits();  // the seed may be the cause
    }
  }
  record.seconds = base::seconds_since(start);
  return record;
}

bool CallRecorder::is_hopeless() const {
  return counts_.failures == counts_.calls && first_failures_ >= most_first_failures;
}

/// Failures tend to return soonest, so the run is not given up while a call may still succeed.
bool CallRecorder::may_begin() const {
  return under_way_ == 0 || (!is_hopeless() && (policy_.workers == 0 || under_way_ < policy_.workers));
}

void CallRecorder::require_success() const {
  if (counts_.calls == 0 || counts_.failures < counts_.calls) return;
  throw PluginError(counts_.calls == 1 ? "the only call failed: " + first_failure_
                                       : fmt::format("all of the first {} calls failed. One of them: {}", counts_.calls,
                                                     first_failure_));
}

std::optional<CallRecord> CallRecorder::obtain(const void* genome, std::uint64_t seed, StopFlag* stop) {
  const std::string key = policy_.expensive ? key_of(genome, seed) : "";
  std::unique_lock lock(mutex_);
  call_ended_.wait(lock, [&] { return by_key_.contains(key) || (may_begin() && !keys_under_way_.contains(key)); });
  if (const auto known = by_key_.find(key); known != by_key_.end()) {
    note_leader(*known->second);
    return *known->second;
  }
  if (is_hopeless()) require_success();
  if (policy_.expensive) keys_under_way_.insert(key);
  most_at_once_ = std::max(most_at_once_, ++under_way_);
  lock.unlock();

  const auto end_call = [&] {
    lock.lock();
    --under_way_;
    keys_under_way_.erase(key);
    call_ended_.notify_all();
  };
  std::optional<CallRecord> record;
  try {
    record = make_call(genome, {seed, stop});
  } catch (...) {
    end_call();
    throw;
  }
  end_call();
  if (record) keep(*record);
  if (!record) *stop = true;  // after an interrupt, sooner than the alarm would
  return record;
}

Score CallRecorder::evaluate(const void* genome, double* outputs) {
  if (!is_recording()) return call_once(genome, outputs, {});
  CallScope* const scope = CallScope::current();
  if (scope == nullptr && !policy_.expensive) return call_once(genome, outputs, {seed_for(genome)});
  const std::optional<CallRecord> record = obtain(genome, seed_for(genome), scope != nullptr ? &scope->stop : nullptr);
  if (!record) throw CallStopped();
  if (record->failed() && scope == nullptr) throw abi::CallFailure(record->failure);
  if (outputs != nullptr) std::ranges::copy(record->outputs, outputs);
  return record->score;
}

bool CallRecorder::has(const std::string& key) const {
  const std::scoped_lock lock(mutex_);
  return by_key_.contains(key);
}

bool CallRecorder::is_slow() const {
  const std::scoped_lock lock(mutex_);
  return last_seconds_ >= worth_sending || (policy_.expensive && last_seconds_ == 0);
}

void CallRecorder::add(const CallRecord& record) {
  const std::scoped_lock lock(mutex_);
  has_remote_calls_ = true;
  keep(record);
  call_ended_.notify_all();
}

void CallRecorder::keep(const CallRecord& record) {
  last_seconds_ = record.seconds;
  if (record.failed() && counts_.failures == 0) {
    first_failure_ = record.failure;
    base::warn("a call failed and is passed over; later failures are only counted. The cause: " + record.failure);
  }
  failures_in_a_row_ = record.failed() ? failures_in_a_row_ + 1 : 0;
  if (failures_in_a_row_ == long_streak && counts_.failures < counts_.calls) {
    base::warn(
        fmt::format("{} calls in a row have failed, and the run goes on. The last: {}", long_streak, record.failure));
  }
  if (record.failed() && counts_.failures == counts_.calls) weigh_first_failure(record.genome);
  restore(record);
  note_leader(record);
  for (const Observer& observer : observers_) observer(record, counts_.calls);
}

/// A walk that starts where calls fail meets many such neighbours, and each says less against the program.
void CallRecorder::weigh_first_failure(const Genome& genome) {
  const abi::Encoding& encoding = problem_.encoding();
  const auto is_neighbor = [&](const Genome& earlier) {
    std::size_t changed = 0;
    for (std::size_t at = 0; at < earlier.size(); at += encoding.gene_size()) {
      changed += std::memcmp(&genome[at], &earlier[at], encoding.gene_size()) != 0 ? 1 : 0;
    }
    return changed > 0 && changed <= 2 && changed < encoding.length();
  };
  first_failures_ += std::ranges::any_of(failed_genomes_, is_neighbor) ? 0.2 : 1;
  failed_genomes_.push_back(genome);
}

void CallRecorder::restore(const CallRecord& record) {
  ++counts_.calls;
  counts_.failures += record.failed() ? 1 : 0;
  if (!policy_.expensive) return;
  CallRecord& kept = records_.emplace_back(record);
  kept.failure = kept.failure.substr(0, kept.failure.find('\n', 1));
  by_key_.emplace(key_of(kept.genome.data(), kept.seed), &kept);
}

/// Which they are does not depend on the order in which calls return, nor on whether some are made twice.
void CallRecorder::note_leader(const CallRecord& record) {
  if (!has_calls() || !is_searching_ || record.failed()) return;
  const bool keeps_draws = policy_.noisy && record.outputs.size() > 1;
  if (keeps_draws && (draws_.size() < most_draws || record.seed < draws_.rbegin()->first)) {
    draws_.emplace(record.seed, record);
    if (draws_.size() > most_draws) draws_.erase(std::prev(draws_.end()));
  }
  const auto comes_before = [](const CallRecord& one, const CallRecord& other) {
    return std::tie(one.score, one.genome) < std::tie(other.score, other.genome);
  };
  if (leaders_.size() == most_leaders && !comes_before(record, leaders_.back())) return;
  if (const auto same = std::ranges::find(leaders_, record.genome, &CallRecord::genome); same != leaders_.end()) {
    if (!comes_before(record, *same)) return;
    leaders_.erase(same);
  }
  leaders_.insert(std::ranges::upper_bound(leaders_, record, comes_before), record);
  if (leaders_.size() > most_leaders) leaders_.pop_back();
}

/// While no call has succeeded the program itself is likely at fault, and may be mended, so no failure is saved.
void CallRecorder::archive(Archive& archive) {
  Counts counts = counts_.failures < counts_.calls ? counts_ : Counts();
  std::uint64_t size = counts.calls > 0 ? records_.size() : 0;
  archive(counts, size);
  base::archive_each(archive, leaders_, [&](CallRecord& record) { archive(record); });
  std::vector<CallRecord> draws;
  draws.reserve(draws_.size());
  for (const auto& [seed, record] : draws_) draws.push_back(record);
  base::archive_each(archive, draws, [&](CallRecord& record) { archive(record); });
  for (const CallRecord& record : draws) draws_.emplace(record.seed, record);
  for (std::uint64_t i = 0; i < size; ++i) {
    CallRecord loaded;
    archive(archive.loading() ? loaded : records_[i]);
    if (archive.loading()) restore(loaded);
  }
  if (archive.loading()) counts_ = counts;
}

}  // namespace metaopt::host
