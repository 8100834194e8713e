#pragma once

// The one header that most plugins need. docs/sdk.md is its reference.

#include <metaopt/concepts.hpp>
#include <metaopt/detail/entry.hpp>
#include <metaopt/encodings.hpp>
#include <metaopt/parameters.hpp>
#include <metaopt/services.hpp>
#include <metaopt/views.hpp>

namespace metaopt {
using Measures = abi::Measures;
}  // namespace metaopt

/// Offers the listed structs as the components of this shared library. Once per library, outside any unnamed namespace.
#define METAOPT_PLUGIN(...)                                                                            \
  extern "C" __attribute__((visibility("default"))) const metaopt::abi::Descriptor* metaopt_plugin() { \
    return metaopt::detail::describe<__VA_ARGS__>();                                                   \
  }
