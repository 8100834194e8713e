#pragma once

#include <string>

#include "host/run/result.hpp"

// A solution of a problem with named variables, for the terminal. For another problem, each is empty.

namespace metaopt::report {

/// A table of the variables, and one of the objective and the constraints.
std::string model_tables(const host::Assessment& assessment);
/// "stress fails by 12.5, load[3] by 2", the worst first.
std::string broken_constraints(const host::Assessment& assessment, std::size_t most_named = 8);

}  // namespace metaopt::report
