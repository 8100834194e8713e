#pragma once

#include "tune/report/findings.hpp"

namespace metaopt::tune {

/// report.html
std::string tuning_page(const Findings& findings);

}  // namespace metaopt::tune
