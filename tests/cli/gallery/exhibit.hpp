#pragma once

#include <metaopt/plugin.hpp>

namespace gallery {

using namespace metaopt;

template <class On>
struct Exhibit {
  static constexpr auto summary = "Shows what `metaopt check` finds, and what it lets pass";
  using Encoding = On;
  using Genes = std::span<typename On::Gene>;
  using ConstGenes = std::span<const typename On::Gene>;
};

struct AnyEncoding {
  static constexpr auto summary = Exhibit<Bits>::summary;
};

}  // namespace gallery
