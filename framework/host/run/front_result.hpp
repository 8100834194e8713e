#pragma once

#include <exception>
#include <vector>

#include "host/configure/setup.hpp"
#include "host/evaluate/front.hpp"
#include "host/run/noisy_result.hpp"
#include "host/run/result.hpp"

namespace metaopt::host {

/// Thins what a search has found to --front-size, evaluates each point afresh, and measures the hypervolume.
/// `fault` gets the first thing that is wrong. Under noise the points are single draws, and are taken as they are.
FrontResult verified_front(const Setup& setup, Front found, std::exception_ptr& fault);

/// The same for the means of fresh samples. Those that turn out infeasible or dominated are left out.
FrontResult sampled_front(const Setup& setup, const std::vector<Estimate>& estimates, std::exception_ptr& fault);

}  // namespace metaopt::host
