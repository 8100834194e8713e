#pragma once

#include <cstddef>

// What `metaopt check` asks about a component's source.

namespace metaopt::abi {

/// A member whose name is nearly that of an optional one, which the struct lacks.
struct NearMiss {
  const char* written;  ///< null if a tree only lacks the member
  const char* meant;
};

/// A component that has any hands this out through `find`. It is constant, and lives as long as the library.
struct NearMisses {
  static constexpr auto id = "near-misses/1";

  const NearMiss* items;
  std::size_t count;
};

}  // namespace metaopt::abi
