#pragma once

#include "compare/experiment/experiment.hpp"
#include "compare/experiment/run.hpp"

namespace metaopt::compare {

/// On each instance with several objectives: settles one reference point for all its runs, and makes each run's
/// hypervolume its objective and its curve. Returns whether there is such an instance.
bool measure_fronts(Experiment& experiment, Runs& runs);

}  // namespace metaopt::compare
