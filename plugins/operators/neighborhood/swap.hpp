#pragma once

#include <metaopt/plugin.hpp>

#include "pairs.hpp"

namespace metaopt::neighborhood {

struct Swap : Pairs<Move::swap> {
  static constexpr auto name = "swap";
  static constexpr auto summary = "Exchanges two genes";
  static constexpr bool is_default = true;
  static constexpr auto kind = moves::swap;
};

}  // namespace metaopt::neighborhood
