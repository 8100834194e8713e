#pragma once

#include "host/run/result.hpp"
#include "report/table.hpp"

// The rows of a result that tell how the search went.

namespace metaopt::report {

/// The algorithm's own figures.
Table figure_rows(const host::Result& result);
/// A few of the generations in which the best improved. Empty unless the algorithm breeds.
Table improvement_rows(const host::Result& result);
/// Without the counts that the figures have shown.
std::string effort_text(const host::Result& result);

}  // namespace metaopt::report
