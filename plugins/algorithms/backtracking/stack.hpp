#pragma once

#include <cstdint>
#include <metaopt/tree.hpp>
#include <vector>

namespace backtracking {

/// Checkpoints hold these as they are.
struct Node {
  std::uint64_t choices;
  std::uint64_t tried;
  double bound;
  metaopt::Choice taken;  ///< the choice that leads to the next node of the stack
};

/// The nodes from the root down. It says all about where a search stands, and needs no tree for that.
using Stack = std::vector<Node>;

}  // namespace backtracking
