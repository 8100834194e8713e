#pragma once

#include <functional>
#include <optional>
#include <string>

#include "compare/statistics/analysis.hpp"
#include "compare/workers/job_runner.hpp"
#include "host/settings/parameter.hpp"

namespace metaopt::compare {

/// The options of a comparison or a tuning itself; the rest describe the experiment.
struct CompareOptions {
  /// Bound to this object's fields.
  host::ParameterList parameters(bool is_tuning = false);
  void take_from(host::Options& options);
  [[nodiscard]] JobRunner::Settings runner_settings(const Experiment& experiment, WorkerPool::Start start,
                                                    const StopFlag* stop) const;

  std::string out;
  std::optional<std::uint64_t> runs;
  std::optional<std::uint64_t> seed;
  std::optional<std::size_t> threads;
  std::optional<double> grace;
  std::string exports;
  std::string subject;
  bool json = false;
  bool allow_changes = false;
};

/// Inspects the experiment, and checks its problem against what the folder has stored.
void prepare(Experiment& experiment, const CompareOptions& own, const host::Registry& registry, JobRunner& runner);

/// What a comparison or a tuning prints.
struct Outcome {
  std::string json;  ///< this and the text are empty if it was interrupted before it had a folder
  std::string text;
  bool wants_json = false;
  bool was_interrupted = false;
  bool all_failed = false;
};

/// Does the runs that a prepared experiment's folder lacks, and writes its report. With a `reader`, which is shown the
/// analysis, no run is done again for a replay.
Outcome complete(Experiment& experiment, const CompareOptions& own, JobRunner& runner,
                 const std::function<void(const Analysis&)>& reader = {});

/// `metaopt compare`. `stop` may be null.
Outcome run_comparison(const host::Registry& registry, host::Options options, WorkerPool::Start start,
                       const StopFlag* stop);

}  // namespace metaopt::compare
