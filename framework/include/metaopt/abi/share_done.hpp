#pragma once

#include <metaopt/abi/extensible.hpp>

namespace metaopt::abi {

/// Found on an algorithm that ends by itself, and can guess how far it is. The progress line asks between steps.
struct ShareDone : Extensible {
  static constexpr auto id = "share-done/1";

  /// From 0 to 1, where 0 also stands for no idea. It must not change the course of the search.
  virtual double share_done() = 0;

 protected:
  ~ShareDone() = default;
};

}  // namespace metaopt::abi
