#pragma once

#include <vector>

#include "host/configure/setup.hpp"
#include "host/evaluate/incumbent.hpp"
#include "host/run/result.hpp"

// From what a search claims to a result that has been checked, so that no wrong answer is passed off as right.

namespace metaopt::host {

/// The problem gives a solution another score than the search took it for, or that is no valid genome.
struct Disagreement : PluginError {
  using PluginError::PluginError;
};

/// Gives the result its best or its front, each solution evaluated afresh, and the first fault that this shows.
/// Under noise nothing can confirm a score: `estimates` are then the result, or without any the single draws are.
void add_verified(Result& result, const Setup& setup, Findings findings, const std::vector<Assessment>& estimates);

/// The final check lets small differences pass, which for a problem of small numbers may be all that there is to it.
bool agrees_at_its_scale(const Result& verified, const Findings& claimed);

}  // namespace metaopt::host
