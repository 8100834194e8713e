#pragma once

#include "compare/json.hpp"
#include "host/plugins/registry.hpp"

namespace metaopt::compare {

/// Sets a run up, and tells `inspect` of its instance and settings.
Json describe_setup(const host::Registry& registry, const host::Options& options);

}  // namespace metaopt::compare
