#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "edge_change.hpp"
#include "instance.hpp"

// Cities without coordinates are drawn on a circle. A picture of too many cities is empty.

namespace tsp {

std::string draw_text(const Instance& instance, Tour tour);
/// `placed` is empty for a whole tour, or else 0 at each position that has no city yet. The edges of
/// `change` stand out.
std::string draw_svg(const Instance& instance, Tour tour, std::span<const std::uint8_t> placed,
                     const EdgeChange& change = {});

}  // namespace tsp
