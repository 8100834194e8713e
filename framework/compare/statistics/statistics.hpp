#pragma once

#include <algorithm>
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

/// Counted from 1. Equals share the mean of their places.
template <class Value>
double rank_among(const std::vector<Value>& sorted, const Value& value) {
  const auto [first, last] = std::ranges::equal_range(sorted, value);
  return static_cast<double>((first - sorted.begin()) + (last - sorted.begin()) + 1) / 2;
}

struct RankTest {
  double u = 0;         ///< the pairs in which the first sample's value is the smaller; a tie counts half
  double effect = 0;    ///< Vargha and Delaney's A: `u` as a share of all pairs
  double p = 1;         ///< two-sided
  double variance = 0;  ///< of the effect, if chance alone makes it
};

/// The Mann-Whitney test: exact below 50 values each, with or without ties, and else normal with corrections for ties
/// and continuity. Neither sample is empty.
RankTest mann_whitney(std::vector<double> first, std::vector<double> second);

struct FriedmanTest {
  double chi_squared = 0;
  double p = 1;
};

/// Friedman's test, with the correction for ties. Each row has the ranks of the same two or more contenders.
FriedmanTest friedman(const std::vector<std::vector<double>>& ranks);

/// Nemenyi's test of the difference between two mean ranks. It allows for testing every pair.
struct NemenyiTest {
  [[nodiscard]] double p(double difference) const;
  /// The difference that has this p.
  [[nodiscard]] double critical_difference(double level) const;

  std::size_t contenders = 2;
  std::size_t instances = 1;
};

/// The p-values after Holm's correction, in the same order.
std::vector<double> holm(const std::vector<double>& p_values);

/// "negligible", "small", "medium" or "large", by Vargha and Delaney's thresholds.
const char* effect_magnitude(double effect);

}  // namespace metaopt::compare
