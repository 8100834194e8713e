#pragma once

#include <atomic>
#include <cstdint>

#include <metaopt/detail/standard.hpp>

// The words that a problem's search tree and counter share with the algorithms that walk them.

namespace metaopt {

/// One branch of a search tree: a gene for a position.
struct Choice {
  std::uint32_t position = 0;
  std::int32_t value = 0;

  friend constexpr bool operator==(const Choice&, const Choice&) = default;
};

enum class Pruning : std::uint32_t {
  automatic,   ///< whatever is fastest
  none,        ///< `allows` is never asked; only complete genomes are judged
  constraint,  ///< each choice is tested against those before it
  forward,     ///< also drops a node that leaves a variable no value, and branches on the most constrained
};

struct TreeOptions {
  Pruning pruning = Pruning::automatic;
  /// Every feasible genome is wanted, exactly once, so the tree must not skip equivalent or dominated ones.
  bool exhaustive = false;
};

/// What one task of a counter found.
struct Tally {
  std::uint64_t solutions = 0;
  /// Summed over all tasks and divided by the problem's `symmetries`, the count up to symmetry.
  std::uint64_t class_shares = 0;
  std::uint64_t nodes = 0;

  constexpr Tally& operator+=(const Tally& other) {
    solutions += other.solutions;
    class_shares += other.class_shares;
    nodes += other.nodes;
    return *this;
  }
};

/// Set when work under way is no longer wanted.
using StopFlag = std::atomic<bool>;

}  // namespace metaopt
