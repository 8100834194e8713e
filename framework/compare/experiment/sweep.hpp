#pragma once

#include <string>
#include <vector>

#include "host/plugins/registry.hpp"

namespace metaopt::compare {

inline constexpr std::size_t most_contenders = 100;

/// A list of numbers in a SPEC, as in "ga --population 20,50" or "ga --selection tournament:size=2,3", makes one SPEC
/// of each, and several lists every combination. Throws an InputError if there are too many in all.
std::vector<std::string> swept(const host::Registry& registry, const std::vector<std::string>& specs);

}  // namespace metaopt::compare
