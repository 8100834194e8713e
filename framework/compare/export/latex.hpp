#pragma once

#include <string>
#include <string_view>

#include "compare/statistics/analysis.hpp"

namespace metaopt::compare {

/// The first line of `latex_tables`.
inline constexpr std::string_view latex_notice = "% `metaopt compare --export latex` writes this file anew each time.";

/// Tables of instances by contenders, which need no package. The text compiles by itself, and also inside a document.
std::string latex_tables(const Analysis& analysis);

}  // namespace metaopt::compare
