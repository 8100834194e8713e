#pragma once

#include <cstdint>
#include <future>
#include <metaopt/abi/problem.hpp>
#include <mutex>
#include <set>

#include "host/parallel/alarm.hpp"
#include "host/settings/options.hpp"

namespace metaopt::host {

/// A problem's counter at work. Its tasks run in the background, so that a pause for the progress line or a checkpoint
/// leaves no core idle.
class Counting {
 public:
  static constexpr auto job_kind = "count";

  Counting(const abi::Counter& counter, Signals& signals) : counter_(counter), signals_(signals) {}
  ~Counting();
  Counting(const Counting&) = delete;
  Counting& operator=(const Counting&) = delete;

  /// `settings` set the run up on other ranks. After a stop, returns once all tasks under way have given up.
  void run_until_paused(const Options& settings, std::size_t threads);

  [[nodiscard]] const abi::Counter& counter() const { return counter_; }
  [[nodiscard]] bool complete() const;
  [[nodiscard]] Tally tally() const;
  [[nodiscard]] double share_done() const;
  void archive(Archive& archive);

 private:
  void work(const Options& settings, std::size_t threads);
  std::optional<std::uint64_t> next_task();
  void finish_task(std::uint64_t task, const Tally& found);

  const abi::Counter& counter_;
  Signals& signals_;

  // Every task below `handed_out_` is done, but for those that are `open_`.
  mutable std::mutex mutex_;
  std::uint64_t handed_out_ = 0;
  std::set<std::uint64_t> open_;
  std::vector<std::uint64_t> to_repeat_;  ///< were open when the count was saved
  Tally tally_;

  std::future<void> background_;  ///< last, since it uses the rest until it is destroyed
};

}  // namespace metaopt::host
