#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "instance.hpp"

namespace knapsack {

enum class DecimalMark { automatic, point, comma };

/// The items of a CSV table; nothing if no row of the text is such a table's header.
std::optional<Listing> read_table(std::string_view text, const std::string& source, DecimalMark mark);

}  // namespace knapsack
