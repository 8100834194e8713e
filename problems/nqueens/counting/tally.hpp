#pragma once

#include <cstdint>

namespace nqueens {

// What one task adds to a count. The tallies of all tasks are simply summed.
struct Tally {
  std::uint64_t solutions = 0;     // includes the mirror images that were not searched
  std::uint64_t class_shares = 0;  // eight to each class of solutions under the board's symmetries
  std::uint64_t nodes = 0;         // partial placements really built

  bool operator==(const Tally&) const = default;

  Tally& operator+=(const Tally& other) {
    solutions += other.solutions;
    class_shares += other.class_shares;
    nodes += other.nodes;
    return *this;
  }
};

}  // namespace nqueens
