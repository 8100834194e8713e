#pragma once

#include <vector>

#include "compare/experiment/entry.hpp"
#include "compare/experiment/problems.hpp"

namespace metaopt::compare {

/// Takes out the options that tell instances apart, and a list of targets. Of several problems, each instance has its
/// problem and all of that problem's options.
std::vector<Entry> take_instances(host::Options& options, const std::vector<NamedProblem>& problems);

/// Of all lists that --target gives.
std::vector<std::string> take_targets(host::Options& options);

}  // namespace metaopt::compare
