#pragma once

#include "host/plugins/registry.hpp"
#include "tune/space.hpp"

namespace metaopt::tune {

/// From SPECs in which `a..b` is a range and `a|b` a choice; several SPECs are a choice too. Throws an InputError for a
/// name or a value that no run would take, and if nothing is to be tuned.
Space read_space(const host::Registry& registry, const std::vector<std::string>& specs);

}  // namespace metaopt::tune
