#pragma once

#include <string>

#include "compare/analysis.hpp"
#include "compare/side_by_side.hpp"

namespace metaopt::compare {

/// report.html
std::string report_html(const Analysis& analysis, const Traces& traces);

}  // namespace metaopt::compare
