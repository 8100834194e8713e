#pragma once

#include <cstdint>
#include <vector>

#include "nqueens/counting/board.hpp"

namespace nqueens::counting {

// A board to search, which stands for `weight` boards that are its mirror images and rotations.
struct Opening {
  Board board;
  std::uint64_t weight = 1;
};

// Divides the solutions of the empty board among openings, so that about one in eight is searched.
std::vector<Opening> openings_up_to_symmetry(int size);

}  // namespace nqueens::counting
