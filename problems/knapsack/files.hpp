#pragma once

#include <string>
#include <string_view>

#include "instance.hpp"

namespace knapsack {

enum class DecimalMark { automatic, point, comma };

/// Reads "count capacity" followed by "profit weight" lines, or else a CSV table, which has no capacity.
/// Throws metaopt::InputError with `source`, the line and the cause.
Listing read_listing(std::string_view text, const std::string& source, DecimalMark mark);

}  // namespace knapsack
