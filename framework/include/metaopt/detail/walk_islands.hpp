#pragma once

#include <algorithm>
#include <cstdint>

#include <metaopt/abi/algorithm.hpp>
#include <metaopt/parameters.hpp>

namespace metaopt::detail {

/// The flag of a walk that can run as islands. Such an algorithm has `islands()`, which returns this. If it also has
/// `move_to_best(search)`, that is called between steps when another island has found a better solution.
struct WalkIslands : abi::Islands::Layout {
  WalkIslands() : Layout{.walks = true} {}

  void declare(Parameters& parameters) {
    parameters.number("islands", islands, {1, 10'000}, "Walks that go on side by side, and share their best");
  }

  /// What each gets of a budget.
  [[nodiscard]] std::uint64_t share_of(std::uint64_t evaluations) const {
    return std::max<std::uint64_t>(evaluations / islands, 1);
  }
};

}  // namespace metaopt::detail
