#pragma once

#include <functional>
#include <optional>
#include <string>

#include "compare/workers/job_runner.hpp"
#include "host/settings/parameter.hpp"

namespace metaopt::compare {

/// The options of a comparison itself; the rest describe the experiment.
struct CompareOptions {
  /// Bound to this object's fields.
  host::ParameterList parameters();

  std::string out;
  std::optional<std::uint64_t> runs;
  std::optional<std::uint64_t> seed;
  std::optional<std::size_t> threads;
  std::optional<double> grace;
  bool json = false;
  bool keep_scores = false;
};

struct Comparison {
  /// Does the runs that the folder lacks, and writes its report. `stop` may be null.
  static Comparison run(const host::Registry& registry, host::Options options, WorkerPool::Start start,
                        const StopFlag* stop);

  std::string json;  ///< this and the text are empty if it was interrupted before it had a folder
  std::string text;
  bool wants_json = false;
  bool was_interrupted = false;
  bool all_failed = false;
};

}  // namespace metaopt::compare
