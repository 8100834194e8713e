#pragma once

#include <cstdint>
#include <metaopt/abi/tasks.hpp>

#include "base/bytes.hpp"
#include "base/clock.hpp"
#include "host/settings/options.hpp"

namespace metaopt::host {

/// Runs an algorithm's tasks on threads and ranks, a short round at a time.
class TaskRounds final : public abi::Tasks {
 public:
  static constexpr auto job_kind = "task";

  struct Means {
    std::size_t threads = 1;
    bool is_thread_safe = false;  ///< the problem
    Options rank_settings;        ///< set the run up on other ranks; empty to leave them out
    std::uint64_t stage = 0;      ///< which of the run's algorithms this is
  };

  TaskRounds(abi::TaskWorker& worker, Means means, const StopFlag& stop);
  /// Does one task, here or on another rank.
  static base::Bytes reply_to(const base::Bytes& request, abi::TaskWorker& worker, const StopFlag& pause);

  [[nodiscard]] std::size_t workers() const override;
  [[nodiscard]] bool is_due() const override;
  void run(std::size_t count, Round& round) override;

 private:
  [[nodiscard]] bool has_ranks() const;
  [[nodiscard]] double round_seconds() const;

  abi::TaskWorker& worker_;
  Means means_;
  const StopFlag& stop_;
  base::Clock::time_point begun_ = base::Clock::now();
  base::Clock::time_point alone_since_ = begun_;
  double seconds_alone_;  ///< before the next round is due
};

}  // namespace metaopt::host
