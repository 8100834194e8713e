#pragma once

#include <atomic>
#include <vector>

#include "nqueens/counting/join_plan.hpp"
#include "nqueens/counting/tally.hpp"

namespace nqueens::counting {

// Counts a board's solutions by listing the fillings of its upper and lower halves and pairing those that fit, on the
// widest vectors that the processor has. The result means nothing once `stop` is set.
Tally join_halves(const JoinPlan& plan, const std::atomic<bool>& stop);

using JoinVersion = Tally (*)(const JoinPlan&, const std::atomic<bool>& stop);
// One for each instruction set that this processor has, the widest first.
std::vector<JoinVersion> join_versions();
// The one in use, which a test may change.
JoinVersion& join_version();

}  // namespace nqueens::counting
