#pragma once

#include "host/plugins/registry.hpp"

namespace metaopt::tune {

/// The options of the tuning and of its final test, without --algo.
struct TwoSets {
  host::Options training;
  host::Options test;
};

/// Each of `tests` is a file for --instance, or values for the problem's parameters, such as "n=40,50". They replace
/// those of the training. A list of targets is for the training's instances, and may go on with the test's.
TwoSets split_instances(const host::Registry& registry, const host::Options& options,
                        const std::vector<std::string>& tests);

}  // namespace metaopt::tune
