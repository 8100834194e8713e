#pragma once

#include <string>
#include <vector>

#include "host/configure/loaded_problem.hpp"
#include "host/settings/run_spec.hpp"

namespace metaopt::host {

/// All that a run's options say: the problem ready for use, and the algorithm's settings.
struct Setup {
  /// `others` as in `route`.
  static Setup from(const Registry& registry, Options options, std::vector<std::string> others = {});

  const Registry& registry;
  RunOptions run;
  LoadedProblem problem;
  const Listing& algorithm;
  Options algorithm_options;
  std::vector<Genome> initial;               ///< from --init-file
  std::vector<StageSpec> saved_stages = {};  ///< what the algorithm had chosen, in a resumed run
};

}  // namespace metaopt::host
