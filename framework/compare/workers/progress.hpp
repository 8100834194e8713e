#pragma once

#include "compare/experiment/run.hpp"
#include "host/run/session.hpp"

namespace metaopt::compare {

/// Before the first step: fills in the run's curve as the session goes, or steps it to fill in its earlier fronts. That
/// does not change the run.
void record_progress(host::Session& session, Run& run);

}  // namespace metaopt::compare
