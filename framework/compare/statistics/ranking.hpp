#pragma once

#include <optional>
#include <vector>

#include "compare/statistics/analysis.hpp"

namespace metaopt::compare {

/// Where a contender stands, on one instance or as a mean over all.
struct Standing {
  std::size_t contender = 0;
  double rank = 1;  ///< equals share the mean of their places
  /// How far the median objective is behind the target, as a share of that. Infinite if that run has no solution, and
  /// absent without a target, or with a target of 0.
  std::optional<double> gap = {};
};

/// By the verdicts, and then by the mean place of each one's runs among all runs on the instance. The best is first.
std::vector<Standing> ranking_on(const Analysis& analysis, std::size_t instance);
/// The mean ranks and gaps over all instances. The best is first.
std::vector<Standing> overall_ranking(const Analysis& analysis);

/// Whether the mean ranks differ by more than chance, and then which of them do.
struct OverallTest {
  [[nodiscard]] bool finds_differences() const { return friedman.p < significance_level; }
  [[nodiscard]] double critical_difference() const { return nemenyi.critical_difference(significance_level); }

  FriedmanTest friedman;
  NemenyiTest nemenyi;
};

/// It takes two contenders and two instances.
std::optional<OverallTest> overall_test(const Analysis& analysis);

}  // namespace metaopt::compare
