#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <metaopt/abi/announcements.hpp>
#include <metaopt/abi/calls.hpp>
#include <metaopt/abi/variables.hpp>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "host/evaluate/call_record.hpp"
#include "host/evaluate/outputs.hpp"

namespace metaopt::host {

/// Leaves an algorithm whose run was stopped in the middle of a call. It is a PluginError to pass through adapters.
struct CallStopped : PluginError {
  CallStopped() : PluginError("the run was stopped during an evaluation") {}
};

[[noreturn]] void refuse_infinitely_good(const std::string& name, bool maximizes);

/// Makes a problem's calls, and keeps their records. It retries what fails, holds the calls to the problem's workers,
/// and never repeats an expensive one. Any thread may use it.
class CallRecorder {
 public:
  struct Counts {
    std::uint64_t calls = 0;
    std::uint64_t failures = 0;
  };

  /// Hears of each new record, with its number from 1. Calls never overlap.
  using Observer = std::function<void(const CallRecord& record, std::uint64_t number)>;

  CallRecorder(const abi::Problem& problem, std::string name);

  [[nodiscard]] const abi::CallPolicy& policy() const { return policy_; }
  /// Whether the problem is expensive, is noisy or may fail.
  [[nodiscard]] bool has_calls() const { return view_ != nullptr; }
  /// Null unless the problem takes batches.
  [[nodiscard]] const abi::Announcements* batches() const { return batches_; }
  /// Whether every evaluation of a search must pass through here.
  [[nodiscard]] bool is_recording() const { return has_calls() || !observers_.empty(); }

  // Before the search.
  void set_run_seed(std::uint64_t seed) { run_seed_ = seed; }
  void observe(Observer observer) { observers_.push_back(std::move(observer)); }
  /// Takes a record that was made after the last save.
  void restore(const CallRecord& record);

  /// Of a genome's next call, in this thread's CallScope.
  [[nodiscard]] std::uint64_t seed_for(const void* genome) const;
  /// An earlier record, or else a new one. Nothing if `stop` came first. Throws if the first calls have all failed.
  std::optional<CallRecord> obtain(const void* genome, std::uint64_t seed, StopFlag* stop);
  /// As `obtain`, for Problem::evaluate. Throws a CallStopped, and outside a search a CallFailure.
  Score evaluate(const void* genome, double* outputs);

  // For calls that other ranks make.
  [[nodiscard]] std::string key_of(const void* genome, std::uint64_t seed) const;
  [[nodiscard]] bool has(const std::string& key) const;
  [[nodiscard]] CallRecord blank_record(const void* genome, std::uint64_t seed) const;
  /// With retries, but without any record here. Nothing if it was stopped.
  [[nodiscard]] std::optional<CallRecord> make_call(const void* genome, abi::Call call) const;
  void add(const CallRecord& record);
  [[nodiscard]] bool is_slow() const;

  // While no call is under way.
  [[nodiscard]] Counts counts() const { return counts_; }
  /// Kept only if the problem is expensive.
  [[nodiscard]] const std::deque<CallRecord>& records() const { return records_; }
  /// The best calls of the search, the best first and each of another genome.
  [[nodiscard]] const std::vector<CallRecord>& leaders() const { return leaders_; }
  /// Of a noisy model with constraints: many of the search's calls, taken at random, by their seeds.
  [[nodiscard]] const std::map<std::uint64_t, CallRecord>& draws() const { return draws_; }
  /// From now on calls are samples of the result, and no leaders.
  void end_search() { is_searching_ = false; }
  /// Whether the workers went unused.
  [[nodiscard]] bool was_serial() const { return most_at_once_ == 1 && !has_remote_calls_ && batches_ == nullptr; }
  /// Throws a PluginError that shows the first failure, if there were calls and none has succeeded.
  void require_success() const;
  void archive(Archive& archive);

 private:
  [[nodiscard]] Score call_once(const void* genome, double* outputs, const abi::Call& call) const;
  [[nodiscard]] bool is_hopeless() const;
  [[nodiscard]] bool may_begin() const;
  void keep(const CallRecord& record);
  void weigh_first_failure(const Genome& genome);
  void note_leader(const CallRecord& record);

  const abi::Problem& problem_;
  std::string name_;
  const abi::Calls* view_;
  const abi::Announcements* batches_;
  const abi::Variables* model_;
  const abi::Objectives* several_;
  Outputs outputs_;
  abi::CallPolicy policy_;
  std::uint64_t run_seed_ = 0;
  std::vector<Observer> observers_;

  mutable std::mutex mutex_;
  std::condition_variable call_ended_;
  std::unordered_set<std::string> keys_under_way_;
  std::size_t under_way_ = 0;
  std::size_t most_at_once_ = 0;
  bool has_remote_calls_ = false;
  bool is_searching_ = true;
  double last_seconds_ = 0;
  std::uint64_t failures_in_a_row_ = 0;
  std::string first_failure_;
  double first_failures_ = 0;           ///< before any success, weighed
  std::vector<Genome> failed_genomes_;  ///< likewise

  Counts counts_;
  std::deque<CallRecord> records_;
  std::unordered_map<std::string, const CallRecord*> by_key_;
  std::vector<CallRecord> leaders_;
  std::map<std::uint64_t, CallRecord> draws_;
};

}  // namespace metaopt::host
