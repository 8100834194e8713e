#pragma once

#include <string>

#include "compare/statistics/analysis.hpp"

// The report's charts, as figure elements with their captions. Those with nothing to show are left out.

namespace metaopt::compare {

/// Success and effort against the instances' sizes.
std::string size_figures(const Analysis& analysis);
/// Convergence curves, or else fronts, and box plots.
std::string instance_figures(const Analysis& analysis, std::size_t instance);

/// The contender's symbol and name.
std::string contender_html(const Experiment& experiment, std::size_t contender);

}  // namespace metaopt::compare
