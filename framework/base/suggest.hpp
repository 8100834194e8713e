#pragma once

#include <metaopt/detail/nearest_name.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace metaopt::base {

/// "; did you mean <prefix>NAME?" for the nearest name, or nothing.
std::string did_you_mean(std::string_view typed, const std::vector<std::string>& known, std::string_view prefix = "");

/// "a, b, c", sorted and without repeats; "none" if there are none.
std::string listed(std::vector<std::string> names);

}  // namespace metaopt::base
