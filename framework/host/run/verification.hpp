#pragma once

#include <exception>

#include "host/configure/loaded_problem.hpp"
#include "host/run/noisy_result.hpp"
#include "host/run/result.hpp"

namespace metaopt::host {

struct Verification {
  /// With the fresh score if there is one, else with the claimed.
  Assessment assessment;
  std::exception_ptr fault;
  bool disagrees = false;  ///< the fault is that the problem gives it another score
};

/// Checks the genome that a search calls its best, so that no wrong answer is passed off as right.
Verification verify(const LoadedProblem& problem, const void* genome, Score claimed);

/// The same for a point of a front. Under noise it is a single draw, which nothing can confirm.
Verification verify_point(const LoadedProblem& problem, const void* genome, fronts::Point costs);

/// For a noisy problem, whose samples are the check. The estimate must outlive what it returns.
Verification verify(const LoadedProblem& problem, const Estimate& estimate);

}  // namespace metaopt::host
