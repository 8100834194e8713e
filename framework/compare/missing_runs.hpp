#pragma once

#include <vector>

#include "compare/store/folder.hpp"
#include "compare/workers/job_runner.hpp"

namespace metaopt::compare {

struct WantedRun {
  [[nodiscard]] Run::Key key(const Experiment& experiment) const {
    return {experiment.instances[instance].label, contender->label, seed};
  }

  std::size_t instance;
  const Entry* contender;
  std::uint64_t seed;
};

/// Seed by seed, so that an experiment that is cut short has about as many runs of each contender.
std::vector<WantedRun> all_runs(const Experiment& experiment);

/// Does those that the folder lacks, and stores each as it ends. Returns early after an interrupt.
void do_missing_runs(const Experiment& experiment, std::vector<WantedRun> wanted, Folder& folder, JobRunner& runner);

}  // namespace metaopt::compare
