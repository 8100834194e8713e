#pragma once

#include <string>

#include "compare/experiment/run.hpp"
#include "host/run/session.hpp"

// Sentences that put a run's effort in proportion. Each is empty if it has nothing to say.

namespace metaopt::compare {

/// How many solutions there are to choose from, feasible or not.
std::string search_space_text(const abi::Problem& problem);

/// What the row's search would have tried without pruning. It finds that out by a short run.
std::string pruning_text(const host::Session& session, const Run& row);

}  // namespace metaopt::compare
