#pragma once

#include <metaopt/plugin.hpp>

#include "pairs.hpp"

namespace metaopt::neighborhood {

struct Swap : Pairs<Swap> {
  static constexpr auto name = "swap";
  static constexpr auto summary = "Exchanges two genes";
  static constexpr bool is_default = true;
  static constexpr auto kind = moves::swap;

  static Move between(std::size_t one, std::size_t other) { return Move::swap(one, other); }
};

}  // namespace metaopt::neighborhood
