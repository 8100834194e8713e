#pragma once

#include "compare/export/file.hpp"
#include "compare/statistics/analysis.hpp"

namespace metaopt::compare {

/// A folder for each contender. Each instance is one of IOHanalyzer's functions, with an index and a file of data.
std::vector<ExportedFile> iohanalyzer_files(const Analysis& analysis);

}  // namespace metaopt::compare
