#pragma once

#include "compare/experiment/experiment.hpp"
#include "compare/workers/job_runner.hpp"

namespace metaopt::compare {

/// Sets every contender up on every instance, and fills in the experiment's facts and plugins. Throws an InputError for
/// a bad instance or flag. A contender that merely fails, or does not suit an instance, is left to fail in its runs.
void inspect(Experiment& experiment, const host::Registry& registry, JobRunner& runner);

/// Gives each instance its probes: those that the folder has `stored`, which are then checked, or else new ones.
void probe(Experiment& experiment, const Json& stored, JobRunner& runner);

}  // namespace metaopt::compare
