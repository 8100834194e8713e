#pragma once

#include <metaopt/abi/narration.hpp>
#include <metaopt/fronts/points.hpp>

namespace metaopt::host {

/// Hears what a run does, on the thread that steps it.
struct Listener {
  virtual ~Listener() = default;
  /// Only if the run was asked to trace.
  virtual void on_event(const Event& /*event*/, const abi::Ledger& /*ledger*/) {}
  /// Null unless it wants more than events.
  virtual abi::Narration* narration() { return nullptr; }
  virtual void on_solution(const void* /*genome*/) {}
  /// With several objectives, these take the place of events.
  virtual void on_front_point(const void* /*genome*/, fronts::Point /*costs*/, const abi::Ledger& /*ledger*/) {}
};

}  // namespace metaopt::host
