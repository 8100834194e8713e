#pragma once

#include <metaopt/abi/evaluator.hpp>
#include <span>
#include <vector>

#include "host/parallel/threads.hpp"

namespace metaopt::host {

/// What a batch has come to.
struct Effort {
  std::uint64_t evaluations = 0;
  bool whole = false;
};

/// Shares a run's budget among the local searches of a batch, in a way that does not depend on the threads.
class LocalSearches {
 public:
  explicit LocalSearches(const abi::Run& run, bool is_expensive) : run_(run), loop_(is_expensive) {}

  /// Improves these rows of the batch, and so scores them. `effort` is kept up to date, in case it throws.
  void improve(const abi::Evaluator::Batch& batch, std::span<const std::size_t> rows, Effort& effort);

  std::uint64_t longest = 0;  ///< the most evaluations that one search has taken

 private:
  void improve_together(const abi::Evaluator::Batch& batch, std::span<const std::size_t> rows, std::uint64_t allowance,
                        Effort& effort);

  const abi::Run& run_;
  LoopRunner loop_;
  std::vector<std::size_t> waiting_;
  std::vector<abi::Subsearch::Outcome> outcomes_;
};

}  // namespace metaopt::host
