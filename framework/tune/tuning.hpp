#pragma once

#include "compare/comparison.hpp"

namespace metaopt::tune {

/// `metaopt tune`. It has the folder, the workers and the statistics of a comparison, and ends with one. `stop` may be
/// null.
compare::Outcome run_tuning(const host::Registry& registry, host::Options options, compare::WorkerPool::Start start,
                            const StopFlag* stop);

}  // namespace metaopt::tune
