#pragma once

#include <cstddef>
#include <span>
#include <vector>

// The textbook's statistics, with R's conventions. Nothing here knows of runs.

namespace metaopt::compare {

struct Interval {
  double low = 0;
  double high = 1;
};

/// The 95% score interval of a proportion, without continuity correction.
Interval wilson_interval(std::size_t successes, std::size_t trials);

/// Interpolates between order statistics (R's type 7). Infinities are allowed; `sorted` is not empty.
double quantile(std::span<const double> sorted, double share);

struct Quartiles {
  static Quartiles of(std::vector<double> values);

  double least = 0;
  double lower = 0;
  double median = 0;
  double upper = 0;
  double greatest = 0;
};

struct RankTest {
  double u = 0;       ///< the pairs in which the first sample's value is the smaller; a tie counts half
  double effect = 0;  ///< Vargha and Delaney's A: `u` as a share of all pairs
  double p = 1;       ///< two-sided
};

/// The Mann-Whitney test: exact below 50 values each, with or without ties, and else normal with corrections for ties
/// and continuity. Neither sample is empty.
RankTest mann_whitney(std::vector<double> first, std::vector<double> second);

/// The p-values after Holm's correction, in the same order.
std::vector<double> holm(const std::vector<double>& p_values);

/// "negligible", "small", "medium" or "large", by Vargha and Delaney's thresholds.
const char* effect_magnitude(double effect);

}  // namespace metaopt::compare
