#pragma once

#include <string>

#include "compare/experiment/run.hpp"
#include "host/run/session.hpp"

namespace metaopt::compare {

/// The time limit of a run that is done again for the player.
inline constexpr double rerun_seconds = 2;

/// Does a row's run again, and gives the trace of its opening. That ends on the row's result however far it gets.
std::string rerun_trace(host::Session& session, const Run& row);

}  // namespace metaopt::compare
