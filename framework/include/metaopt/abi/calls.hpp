#pragma once

#include <cstddef>
#include <cstdint>

#include <metaopt/abi/extensible.hpp>
#include <metaopt/error.hpp>
#include <metaopt/score.hpp>
#include <metaopt/tree.hpp>

// What goes into an evaluation and what comes out. One that is expensive, is noisy or may fail is a call.

namespace metaopt::abi {

/// One row of Problem::evaluate_all.
struct Evaluation {
  enum class Status : std::uint8_t {
    skipped,  ///< the run ended before it had an answer; it has the worst score
    known,    ///< it has kept the score that it came with
    scored,
    failed,  ///< it has the worst score
  };

  const void* genome = nullptr;
  double* outputs = nullptr;       ///< if not null, gets the problem's Traits::outputs numbers
  std::uint64_t seed = 0;          ///< as in a Call
  TextSink* transcript = nullptr;  ///< as in a Call
  TextSink* failure = nullptr;     ///< if not null, takes the cause of a failure
  Score score = Score::worst();
  Status status = Status::skipped;
};

struct CallPolicy {
  bool noisy = false;         ///< the same genome may get another score
  bool expensive = false;     ///< every result is kept, and none is asked for twice
  std::uint32_t workers = 0;  ///< calls at once, in each process; 0 leaves it to --threads
  std::uint32_t retries = 0;  ///< of a call that fails
  std::uint32_t samples = 0;  ///< of a noisy result; 0 leaves it to the budget
  bool told = false;          ///< the user tells the answers, so there is no program that a repeated call could check
};

struct Call {
  std::uint64_t seed = 0;          ///< follows from the run's seed, and differs for every noisy call
  const StopFlag* stop = nullptr;  ///< once it is set, a long call should throw a CallFailure; may be null
  TextSink* transcript = nullptr;  ///< if not null, takes what was sent and what came back
};

/// A view of a problem that can tell only after its last call whether its answers were in order.
struct AuditsCalls {
  static constexpr auto id = "audits-calls/1";

  /// Throws a PluginError if they were not. No call is under way.
  virtual void audit_calls() const = 0;

 protected:
  ~AuditsCalls() = default;
};

/// This call has no result, but others may. The run counts it and goes on.
class __attribute__((visibility("default"))) CallFailure : public PluginError {
 public:
  using PluginError::PluginError;
};

}  // namespace metaopt::abi
