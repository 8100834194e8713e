#pragma once

#include <string>
#include <string_view>

#include "table.hpp"

namespace knapsack {

/// Reads "count capacity" followed by "profit weight" lines, Pisinger's layout, or a CSV table, which has no capacity.
/// Throws metaopt::InputError with `source`, the line and the cause.
Listing read_listing(std::string_view text, const std::string& source, DecimalMark mark);

}  // namespace knapsack
