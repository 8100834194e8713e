#pragma once

#include <cstddef>
#include <cstdint>

#include <metaopt/abi/problem.hpp>
#include <metaopt/error.hpp>

// Problems whose evaluations are expensive, noisy or may fail. Such an evaluation is a call.

namespace metaopt::abi {

struct CallPolicy {
  bool noisy = false;         ///< the same genome may get another score
  bool expensive = false;     ///< every result is kept, and none is asked for twice
  std::uint32_t workers = 0;  ///< calls at once, in each process; 0 leaves it to --threads
  std::uint32_t retries = 0;  ///< of a call that fails
  std::uint32_t samples = 0;  ///< of a noisy result; 0 leaves it to the budget
};

struct Call {
  std::uint64_t seed = 0;          ///< follows from the run's seed, and differs for every noisy call
  const StopFlag* stop = nullptr;  ///< once it is set, a long call should throw a CallFailure; may be null
  TextSink* transcript = nullptr;  ///< if not null, takes what was sent and what came back
};

/// This call has no result, but others may. The run counts it and goes on.
class __attribute__((visibility("default"))) CallFailure : public PluginError {
 public:
  using PluginError::PluginError;
};

/// The view that such a problem has.
struct Calls {
  static constexpr auto id = "calls/1";

  CallPolicy policy;

  /// `outputs`, if not null, as in Variables::evaluate.
  virtual Score call(const void* genome, double* outputs, const Call& call) const = 0;

 protected:
  ~Calls() = default;
};

inline CallPolicy call_policy_of(const Problem& problem) {
  const Calls* calls = problem.view<Calls>();
  return calls != nullptr ? calls->policy : CallPolicy();
}

}  // namespace metaopt::abi
