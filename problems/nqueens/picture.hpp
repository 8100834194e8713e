#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "board.hpp"

// Row 1 is at the top. The text and the SVG are empty for a board that is too large to take in.

namespace nqueens {

inline constexpr std::size_t largest_matrix = 5000;  // 50 MB of text

std::string board_text(const Board& board, std::span<const std::uint32_t> rows);
/// Numbers: the board's size for a queen, and 0 elsewhere.
std::string board_matrix(std::span<const std::uint32_t> rows);
/// With a line between each attacking pair. `placed` is empty, or 0 for the columns without a queen; from 2
/// on it colours her square as just changed, refused or the cause of that.
std::string board_svg(const Board& board, std::span<const std::uint32_t> rows, std::span<const std::uint8_t> placed);

}  // namespace nqueens
