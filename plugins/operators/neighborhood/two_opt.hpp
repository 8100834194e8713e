#pragma once

#include <algorithm>

#include <metaopt/plugin.hpp>

#include "pairs.hpp"

namespace metaopt::neighborhood {

inline Move reversal(std::size_t one, std::size_t other) {
  return Move::reverse(std::min(one, other), std::max(one, other) + 1);
}

/// Croes (1958). A position lists the segments that begin or end there.
struct TwoOpt : Pairs<reversal> {
  static constexpr auto name = "2-opt";
  static constexpr auto summary = "Reverses a segment, which replaces two edges of a tour";
  static constexpr auto kind = moves::reverse;
};

}  // namespace metaopt::neighborhood
