#pragma once

#include <functional>
#include <memory>
#include <metaopt/tree.hpp>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "compare/experiment/experiment.hpp"
#include "compare/workers/job.hpp"
#include "compare/workers/worker_pool.hpp"
#include "report/progress_line.hpp"

namespace metaopt::compare {

/// Gets an experiment's jobs done by workers, on this machine and on the other ranks.
class JobRunner {
 public:
  static constexpr auto job_kind = "comparison";

  struct Batch {
    const char* what;  ///< plural, for the progress line
    std::size_t size;
    std::function<Job(std::size_t index)> job;
    /// Gets every answer that is done or broken. Calls never overlap.
    std::function<void(std::size_t index, const Answer& answer)> take;
    std::size_t earlier = 0;  ///< jobs of other batches, which the progress line counts too
    std::size_t later = 0;
  };

  struct Settings {
    std::size_t threads;
    double time_limit;
    double grace;
    WorkerPool::Start start;
    const StopFlag* stop;  ///< may be null
  };

  JobRunner(const host::Registry& registry, const Settings& settings);

  [[nodiscard]] bool interrupted() const;

  /// Returns early after an interrupt.
  void run(const Batch& batch);

 private:
  /// Shows what a job has printed, each line only once.
  void pass_on(const std::string& printed);

  host::Options context_;
  std::shared_ptr<WorkerPool> pool_;
  Settings settings_;
  StopFlag is_abandoned_ = false;  ///< a signal has ended a job
  report::ProgressLine line_;
  std::set<std::string> shown_;
};

}  // namespace metaopt::compare
