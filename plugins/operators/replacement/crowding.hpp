#pragma once

#include <numeric>

#include <metaopt/plugin.hpp>

namespace metaopt::replacement {

/// After Mahfoud's deterministic crowding (1992). The rival is the parent that the child takes after, and the child
/// wins a tie.
struct Crowding {
  static constexpr auto name = "crowding";
  static constexpr auto summary = "A child takes its own parent's place unless it is worse";

  void replace(const Generation& generation, std::span<std::uint32_t> survivors, Rng& /*rng*/) const {
    std::iota(survivors.begin(), survivors.end(), 0);
    for (std::size_t i = 0; i < generation.children.size(); ++i) {
      std::uint32_t& holder = survivors[generation.parent_of[i]];
      if (!(generation.score(holder) < generation.children[i])) holder = generation.child(i);
    }
  }
};

}  // namespace metaopt::replacement
