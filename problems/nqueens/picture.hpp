#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "board.hpp"

// Row 1 is at the top. Both are empty for a board that is too large to take in.

namespace nqueens {

std::string board_text(const Board& board, std::span<const std::uint32_t> rows);
/// With a line between each attacking pair. `placed` is empty, or 0 for the columns without a queen.
std::string board_svg(const Board& board, std::span<const std::uint32_t> rows, std::span<const std::uint8_t> placed);

}  // namespace nqueens
