#pragma once

#include <string>

#include "compare/statistics/analysis.hpp"

namespace metaopt::compare {

/// For the terminal: the rankings, the settings that differ, and a table and the verdicts for each instance.
std::string summary_text(const Analysis& analysis);
/// The same figures, unrounded.
Json summary_json(const Analysis& analysis);

}  // namespace metaopt::compare
