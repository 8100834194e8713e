#pragma once

#include <vector>

#include "host/evaluate/caller.hpp"
#include "host/run/result.hpp"

// What several samples of a noisy problem say.

namespace metaopt::host {

/// How far each of a model's constraints strays from call to call.
struct ConstraintNoise {
  explicit ConstraintNoise(const abi::Problem& problem);

  /// From samples of one genome.
  void measure(const std::vector<CallRecord>& samples);
  [[nodiscard]] bool is_felt() const { return std::ranges::count(deviations, 0.0) < std::ssize(deviations); }
  /// As if each constraint were so many deviations worse.
  [[nodiscard]] Score with_margin(Score score, const std::vector<double>& outputs, double margin) const;

  std::vector<std::size_t> places;  ///< among the outputs
  std::vector<double> deviations;
};

/// The means of a genome's samples. A model's constraint holds if its mean does.
Assessment estimate_of(const abi::Problem& problem, const void* genome, const std::vector<CallRecord>& samples);

}  // namespace metaopt::host
