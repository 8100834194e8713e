#pragma once

#include <cstdint>
#include <metaopt/rng.hpp>
#include <metaopt/tree.hpp>
#include <utility>

namespace metaopt::host {

/// Tells the calls on this thread which search they belong to, since Problem::evaluate takes only a genome.
/// A call's seed follows from its number among the run's evaluations, so it is the same after a resume.
class CallScope {
 public:
  /// `counted` are the evaluations that the algorithm has counted so far. Both references must outlive it.
  CallScope(Rng stream, const std::uint64_t& counted, StopFlag& stop_flag)
      : stop(stop_flag), stream_(stream), counted_(counted), outer_(std::exchange(current_, this)) {}
  ~CallScope() { current_ = outer_; }
  CallScope(const CallScope&) = delete;
  CallScope& operator=(const CallScope&) = delete;

  /// Null outside a search.
  static CallScope* current() { return current_; }

  std::uint64_t next_seed() {
    Rng own = stream_here();
    ++uncounted_;
    return own.bits();
  }

  /// For the scopes of a loop's indices, which may run on other threads.
  Rng stream_here() {
    if (std::exchange(seen_, counted_) != counted_) uncounted_ = 0;
    return stream_.fork(counted_ + uncounted_);
  }

  StopFlag& stop;

 private:
  static inline thread_local CallScope* current_ = nullptr;

  Rng stream_;
  const std::uint64_t& counted_;
  std::uint64_t seen_ = 0;
  std::uint64_t uncounted_ = 0;  ///< calls since `counted_` last changed
  CallScope* outer_;
};

}  // namespace metaopt::host
