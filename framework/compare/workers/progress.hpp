#pragma once

#include "compare/experiment/run.hpp"
#include "host/run/session.hpp"

namespace metaopt::compare {

/// Runs the session to its end, and fills in the run's curve or its earlier fronts. Unless `is_whole`, it keeps only
/// the last improvement. That does not change the run.
void record_progress(host::Session& session, bool is_whole, Run& run);

}  // namespace metaopt::compare
