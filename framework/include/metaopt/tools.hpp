#pragma once

// The commands compare, tune and check, for a program that links metaopt::host. docs/embedding.md is their reference.
// All work in copies of the calling process, so call them while its other threads hold no lock that a component needs.

#include <cstdint>
#include <string>
#include <vector>

#include <metaopt/component_set.hpp>

namespace metaopt {

struct Comparison {
  std::string json;  ///< what --json prints
  std::string text;  ///< the table
  bool was_interrupted = false;
};

/// `arguments` are those of `metaopt compare`. Once `stop` is set, it returns with the runs that are done.
__attribute__((visibility("default"))) Comparison compare_algorithms(const std::vector<std::string>& arguments,
                                                                     const ComponentSet& own = {},
                                                                     const StopFlag* stop = nullptr);

using Tuning = Comparison;

/// Likewise `metaopt tune`.
__attribute__((visibility("default"))) Tuning tune_algorithm(const std::vector<std::string>& arguments,
                                                             const ComponentSet& own = {},
                                                             const StopFlag* stop = nullptr);

struct CheckResult {
  enum class Verdict { passed, faulty, untested };

  std::string component;  ///< as KIND/NAME
  Verdict verdict = Verdict::untested;
  std::string text;  ///< what `metaopt check` prints for it
};

__attribute__((visibility("default"))) std::vector<CheckResult> check_components(const ComponentSet& own,
                                                                                 std::uint64_t seed = 1);

namespace detail {

// For the Python package, which starts processes before it has a component, and gives warnings as its own.
__attribute__((visibility("default"))) abi::Services& process_services();
__attribute__((visibility("default"))) void hold_warnings();
__attribute__((visibility("default"))) std::vector<std::string> take_warnings();

}  // namespace detail

}  // namespace metaopt
