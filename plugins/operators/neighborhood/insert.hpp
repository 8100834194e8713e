#pragma once

#include <metaopt/plugin.hpp>

#include "pairs.hpp"

namespace metaopt::neighborhood {

inline Move insertion(std::size_t from, std::size_t to) {
  return from < to ? Move::shift(from, from + 1, to + 1) : Move::shift(to, from, from + 1);
}

/// A position lists the moves of its own gene.
struct Insert : Pairs<insertion> {
  static constexpr auto name = "insert";
  static constexpr auto summary = "Moves one gene to another position";
  static constexpr auto kind = moves::shift;

  /// All but the last, one place back, which is also the previous gene's move one place on.
  std::size_t own_degree(std::size_t position, const Context<Encoding>& context) const {
    return degree(position, context) - (position > 0 ? 1 : 0);
  }

  bool contains(const Move& shift) const { return shift.second - shift.first <= 1 || shift.third - shift.second <= 1; }
};

}  // namespace metaopt::neighborhood
