#pragma once

#include <vector>

#include "host/plugins/component.hpp"

namespace metaopt::compare {

struct NamedProblem {
  host::Component component;
  host::Options options;  ///< its own, if there are several problems
};

/// Takes out every --problem. Of several, each also takes the options that are its own: those in its SPEC, those that
/// follow it, and those before the first. Problems that are named one after another share what follows them.
std::vector<NamedProblem> take_problems(const host::Registry& registry, host::Options& options);

}  // namespace metaopt::compare
