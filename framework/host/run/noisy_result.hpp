#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "host/evaluate/call_batch.hpp"
#include "host/evaluate/front.hpp"

// The best score of a noisy search is a lucky draw. So fresh samples choose among its leaders, and others then measure
// the winner.

namespace metaopt::host {

struct SamplingPlan {
  /// For a run of so many evaluations in all. `samples` as in the CallPolicy.
  static SamplingPlan within(std::uint64_t evaluations, std::uint64_t samples);
  /// Once the search has made its evaluations, of `most` in all, and the time left would allow `affordable` more.
  static SamplingPlan after(std::uint64_t searched, std::uint64_t most, double affordable, std::uint64_t samples);

  [[nodiscard]] std::uint64_t total() const { return for_choice + for_winner; }

  std::uint64_t for_choice = 0;
  std::uint64_t for_winner = 0;
};

/// The share of a time limit that is left to the search.
inline constexpr double noisy_search_share = 0.8;

/// The means of a genome's samples.
struct Estimate {
  Genome genome;
  Score score = Score::worst();
  std::vector<double> outputs = {};
  std::uint64_t samples = 0;                  ///< that succeeded
  std::optional<double> standard_error = {};  ///< of the objective; from two samples on
  std::vector<double> standard_errors = {};   ///< likewise of each of several
};

struct SampledResult {
  Estimate winner;
  std::uint64_t evaluations = 0;
  std::vector<Estimate> points = {};  ///< of a front, each with a sample at least
};

/// In this thread's CallScope. The recorder must have leaders. After a stop there are fewer samples, or none.
SampledResult sample_result(const abi::Problem& problem, const CallBatch& batch, SamplingPlan plan);

/// Likewise for a front that is not empty. It takes as many of its points as can have a few samples each, up to `most`.
SampledResult sample_front(const abi::Problem& problem, const CallBatch& batch, SamplingPlan plan, Front front,
                           std::size_t most);

}  // namespace metaopt::host
