#pragma once

#include "compare/statistics/analysis.hpp"
#include "report/table.hpp"

namespace metaopt::tune {

/// The winner against the defaults, over all instances at once.
struct FinalTest {
  enum class Verdict { better, unclear, worse };

  /// Of a comparison of those two, in that order.
  explicit FinalTest(const compare::Analysis& analysis);

  [[nodiscard]] Verdict verdict() const;

  double effect = 0;  ///< the chance that a run of the winner beats one of the defaults on the same instance
  double p = 1;
  std::uint64_t runs = 0;    ///< of each
  bool has_results = false;  ///< the winner has
  bool are_alike = true;     ///< no run of either beats one of the other
  report::Table rows;        ///< the headings, and then each instance
  std::vector<std::string> failures;
};

}  // namespace metaopt::tune
