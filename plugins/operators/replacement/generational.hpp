#pragma once

#include <metaopt/plugin.hpp>

namespace metaopt::replacement {

struct Generational {
  static constexpr auto name = "generational";
  static constexpr auto summary = "The children replace their parents";
  static constexpr bool is_default = true;

  void replace(const Generation& generation, std::span<std::uint32_t> survivors, Rng& /*rng*/) const {
    for (std::size_t i = 0; i < survivors.size(); ++i) survivors[i] = generation.child(i);
  }
};

}  // namespace metaopt::replacement
