#pragma once

#include <bit>
#include <cstdint>

#include "nqueens/counting/board.hpp"

namespace nqueens::counting {

// One of `count` parts of a search tree. It is found by walking down from the root, so no list of parts is stored.
struct Share {
  std::uint64_t index = 0, count = 1;

  // Of all the shares that reach a node, this one does the node's own work.
  bool owns_node() const { return index == 0; }

  // Deals a node's branches, which are the bits of a mask, among the shares that reach it, or those shares among the
  // branches if they are more. Calls visit(branch, share of that branch) for what falls to this one.
  template <class Visit>
  void for_each_branch(Mask branches, Visit visit) const {
    const auto width = static_cast<std::uint64_t>(std::popcount(branches));
    std::uint64_t place = 0;
    for_each_bit(branches, [&](int branch) {
      if (count <= width) {
        if (count == 1 || place % count == index) visit(branch, Share{});
      } else if (index % width == place) {
        visit(branch, Share{index / width, (count - place + width - 1) / width});
      }
      ++place;
    });
  }
};

}  // namespace nqueens::counting
