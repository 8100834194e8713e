#pragma once

#include <vector>

#include "report/charts/figure.hpp"

namespace metaopt::report {

struct MeanRank {
  SeriesName name;
  double rank = 1;
};

/// Demšar's critical-difference diagram of two or more, the best first. A bar joins those whose ranks are within
/// `critical` of each other, or all unless `any_differ`.
Chart rank_diagram(const std::vector<MeanRank>& ranks, double critical, bool any_differ);

}  // namespace metaopt::report
