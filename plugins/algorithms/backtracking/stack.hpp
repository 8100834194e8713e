#pragma once

#include <cstdint>
#include <metaopt/archive.hpp>
#include <metaopt/score.hpp>
#include <metaopt/tree.hpp>
#include <vector>

namespace backtracking {

/// Checkpoints hold these as they are.
struct Node {
  std::uint64_t choices;
  std::uint64_t tried;
  double bound;
  metaopt::Choice taken;  ///< the choice that leads to the next node of the stack
  double cutoff;          ///< that the tree was given here
};

/// The nodes from the root down. It says all about where a search stands, and needs no tree for that.
using Stack = std::vector<Node>;

/// The version is backtracking's. The first had no cutoffs.
inline void archive_stack(metaopt::Archive& archive, Stack& stack, std::uint32_t version) {
  if (version > 1) return archive(stack);
  struct FirstNode {
    std::uint64_t choices, tried;
    double bound;
    metaopt::Choice taken;
  };
  std::vector<FirstNode> saved;
  archive(saved);
  for (const FirstNode& node : saved)
    stack.push_back({node.choices, node.tried, node.bound, node.taken, metaopt::infinity});
}

}  // namespace backtracking
