#pragma once

#include <metaopt/plugin.hpp>

#include "wheel.hpp"

namespace metaopt::selection {

/// Holland (1975), De Jong (1975).
struct Roulette {
  static constexpr auto name = "roulette";
  static constexpr auto summary = "Picks each parent with a chance in proportion to its fitness";

  void select(std::span<const double> fitness, std::span<std::uint32_t> pool, Rng& rng,
              const Context<>& context) const {
    proportional_wheel(fitness, context).spin(pool, rng);
  }
};

}  // namespace metaopt::selection
