#pragma once

#include <tuple>

#include "compare/experiment/experiment.hpp"
#include "compare/experiment/run.hpp"

namespace metaopt::compare {

/// The order of runs in tests and rankings. Less is better.
using Merit = std::tuple<int, double, double>;

/// What a run spent until it succeeded.
inline double cost_of_success(const Run& run, bool by_seconds) {
  return by_seconds ? run.seconds_to_goal() : static_cast<double>(run.evaluations_to_goal());
}

/// A run that succeeds beats one that does not. Among those that do the quicker wins, in seconds or else in
/// evaluations, and among the rest the better solution.
inline Merit merit_of(const Run& run, const Facts& facts, bool by_seconds) {
  if (run.success) return {0, cost_of_success(run, by_seconds), 0};
  if (run.objective) return {1, run.violation, facts.maximizes ? -*run.objective : *run.objective};
  return {run.failed() ? 3 : 2, 0, 0};
}

inline bool is_failure(const Merit& merit) { return std::get<0>(merit) == 3; }

}  // namespace metaopt::compare
