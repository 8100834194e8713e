#pragma once

#include <condition_variable>
#include <functional>
#include <metaopt/abi/algorithm.hpp>
#include <mutex>
#include <unordered_set>

#include "host/evaluate/call_store.hpp"
#include "host/evaluate/failure_streak.hpp"

namespace metaopt::host {

/// Where in a run a call is made. A resumed run that does an iteration again makes its calls at the same places.
struct Origin {
  static constexpr std::uint64_t samples = unlimited;

  std::uint64_t run = 0;  ///< the island or the stage, or `samples` for those of a noisy result
  std::uint64_t iteration = 0;
  std::uint64_t evaluations = 0;  ///< counted before it
};

/// The recorded calls of one problem, which all runs and threads share. It holds them to the problem's workers, lets
/// no expensive one be made twice, and records each answer as it arrives.
class Calls {
 public:
  /// Hears of new records. Calls never overlap.
  using Observer = std::function<void(const std::vector<CallRecord>& records, const Origin& origin)>;

  Calls(const abi::Problem& problem, std::uint64_t run_seed);

  /// Before the search.
  void observe(Observer observer) { observers_.push_back(std::move(observer)); }
  /// Whether every evaluation of a search must pass through here.
  [[nodiscard]] bool is_recording() const { return traits_.makes_calls || !observers_.empty(); }

  // From any thread.

  /// The seed that a genome gets unless the problem is noisy.
  [[nodiscard]] std::uint64_t seed_for(const void* genome) const;
  /// Gives the row its stored answer, and returns whether there is one.
  bool look_up(abi::Evaluation& row, const Origin& origin);
  /// Of the genome's stored call; empty if there is none.
  [[nodiscard]] std::vector<double> stored_outputs(const void* genome);
  /// Answers the rows in one call of the problem; several only if it takes batches. A row stays skipped if `stop` came
  /// first. Throws a PluginError if so many calls have failed that the program is at fault.
  void make(std::span<abi::Evaluation> rows, StopFlag& stop, const Origin& origin);
  /// So many calls are wanted at once.
  void note_batch(std::size_t size);
  [[nodiscard]] std::uint64_t failures();
  /// Takes a record that was made elsewhere. Its call began when there had been so many `failures`.
  void add(const CallRecord& record, const Origin& origin, std::uint64_t failures_before = unlimited);

  // While no answer can arrive.

  [[nodiscard]] const CallStore& store() const { return store_; }
  [[nodiscard]] const Leaders& leaders() const { return leaders_; }
  [[nodiscard]] const FailureStreak& streak() const { return streak_; }
  /// The most calls that were ever wanted at once.
  [[nodiscard]] std::size_t most_at_once() const { return most_at_once_; }
  /// Throws a PluginError that shows a failure, if there were calls and none has succeeded.
  void require_success() const;
  /// The same if a design that has worked before fails too. If it works, the failures so far are final.
  void require_working(const StopFlag& stop);
  /// Failures that are in doubt are not saved.
  void archive(Archive& archive);
  /// After loading: takes the records that were made after the save, but for failures that are in doubt.
  void restore(std::vector<CallRecord> journal);

 private:
  bool answer_from_store(const std::string& key, abi::Evaluation& row, const Origin& origin);
  [[nodiscard]] bool may_begin() const;
  void keep(const std::vector<CallRecord>& records, const Origin& origin, std::uint64_t failures_before);

  const abi::Problem& problem_;
  const abi::Problem::Traits& traits_ = problem_.traits();
  std::uint64_t run_seed_;
  std::size_t most_under_way_;  ///< 0 for no limit
  std::vector<Observer> observers_;

  std::mutex mutex_;
  std::condition_variable call_ended_;
  std::unordered_set<std::string> keys_under_way_;
  std::size_t under_way_ = 0;
  std::size_t most_at_once_ = 0;
  CallStore store_{problem_};
  Leaders leaders_;
  FailureStreak streak_{problem_};
};

}  // namespace metaopt::host
