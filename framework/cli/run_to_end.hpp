#pragma once

#include "runner/opened_run.hpp"

namespace metaopt::cli {

/// Runs the session, writes all that was asked for, and returns the exit status. If the run fails, it still writes and
/// prints the best so far, and then throws the failure on.
int run_to_end(const runner::OpenedRun& run);

}  // namespace metaopt::cli
