#pragma once

#include <algorithm>
#include <numeric>

#include <metaopt/plugin.hpp>

namespace metaopt::replacement {

/// Schwefel's (mu + lambda). A child wins a tie, so that the population can drift across a plateau.
struct Plus {
  static constexpr auto name = "plus";
  static constexpr auto summary = "The best of parents and children together survive";

  void replace(const Generation& generation, std::span<std::uint32_t> survivors, Rng& /*rng*/,
               const Context<>& context) const {
    const auto ahead = [&](std::uint32_t one, std::uint32_t other) {
      const Score score = generation.score(one);
      return score == generation.score(other) ? one > other : score < generation.score(other);
    };
    const auto everyone = context.scratch<std::uint32_t>(generation.parents.size() + generation.children.size());
    std::iota(everyone.begin(), everyone.end(), 0);
    const auto last = everyone.begin() + (survivors.size() - 1);
    std::nth_element(everyone.begin(), last, everyone.end(), ahead);
    // By index, because the order that nth_element leaves differs between standard libraries.
    std::uint32_t candidate = 0;
    for (std::uint32_t& survivor : survivors) {
      while (ahead(*last, candidate)) ++candidate;
      survivor = candidate++;
    }
  }
};

}  // namespace metaopt::replacement
