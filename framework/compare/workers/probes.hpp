#pragma once

#include "compare/json.hpp"
#include "host/configure/loaded_problem.hpp"

// A probe is a problem's answer for a fixed design. An experiment's folder keeps a few for each instance, and asks for
// them again before it goes on. That notices a changed function, program, plugin or data file alike.

namespace metaopt::compare {

/// One for an expensive problem, and otherwise several.
Json new_probes(const host::LoadedProblem& problem);

bool passes_probes(const host::LoadedProblem& problem, const Json& probes);

}  // namespace metaopt::compare
