#pragma once

#include <cstdlib>

/// libFuzzer keeps the input that makes a program abort.
inline void require(bool holds) {
  if (!holds) std::abort();
}
