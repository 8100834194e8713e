#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "instance.hpp"

namespace knapsack {

/// How full the knapsack is, and which items it holds if they are few.
std::string draw_text(const Instance& instance, Packing packing);
/// Each item as a tile, or as a dot if they are many, above the profit and the load; empty for too many items.
/// `placed` is empty for a whole packing, or else 0 for each item that is undecided.
std::string draw_svg(const Instance& instance, Packing packing, std::span<const std::uint8_t> placed);

}  // namespace knapsack
