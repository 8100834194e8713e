#pragma once

#include <string>

#include "compare/analysis.hpp"

namespace metaopt::compare {

/// report.html
std::string report_html(const Analysis& analysis);

}  // namespace metaopt::compare
