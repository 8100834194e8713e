#pragma once

#include "host/run/engine.hpp"

namespace metaopt::host {

/// A run's settings once everything is settled: defaults, recommendations and what `prepare` has filled in.
struct RunDescription {
  /// Before the first step. Throws an InputError for a planned swap that could not be made.
  RunDescription(const Setup& setup, const Engine& engine);

  Options settings;     ///< as Setup::settled
  base::Record config;  ///< the result's
  Paths inner_files;    ///< that operators, stages and nested algorithms read, planned swaps included
};

}  // namespace metaopt::host
