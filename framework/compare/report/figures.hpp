#pragma once

#include <string>
#include <vector>

#include "compare/statistics/analysis.hpp"
#include "report/charts/figure.hpp"

// The report's charts. Those with nothing to show are left out.

namespace metaopt::compare {

using FigureList = std::vector<report::Figure>;

/// The critical-difference diagram.
FigureList rank_figures(const Analysis& analysis);
/// Success and effort against the sizes of one problem's instances.
FigureList size_figures(const Analysis& analysis);
/// Any fronts, convergence curves and box plots.
FigureList instance_figures(const Analysis& analysis, std::size_t instance);

/// The contender's symbol and name.
std::string contender_html(const Experiment& experiment, std::size_t contender);

}  // namespace metaopt::compare
