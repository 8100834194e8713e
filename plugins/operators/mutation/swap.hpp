#pragma once

#include <utility>

#include <metaopt/plugin.hpp>

namespace metaopt::mutation {

/// Banzhaf (1990).
struct Swap {
  static constexpr auto name = "swap";
  static constexpr auto summary = "Exchanges two genes";
  static constexpr bool is_default = true;
  using Encoding = Permutation;

  void mutate(std::span<Encoding::Gene> genes, Rng& rng) const {
    const auto [one, other] = rng.two_below(genes.size());
    std::swap(genes[one], genes[other]);
  }
};

}  // namespace metaopt::mutation
