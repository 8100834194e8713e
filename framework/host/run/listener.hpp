#pragma once

#include <metaopt/abi/narration.hpp>
#include <metaopt/fronts/points.hpp>
#include <string>

namespace metaopt::host {

/// The algorithm that is heard from now on.
struct HeardStage {
  std::size_t index = 0;
  std::size_t count = 1;
  std::string spec = {};  ///< empty unless a chooser has named it
  abi::Ledger own = {};
  abi::Ledger totals = {};  ///< of the whole run
};

/// Hears what a run does, on the thread that steps it.
struct Listener {
  virtual ~Listener() = default;
  /// When it begins to listen, and whenever another stage goes to work.
  virtual void on_stage(const HeardStage& /*stage*/) {}
  /// Only if the run was asked to trace. The ledger is the stage's own.
  virtual void on_event(const Event& /*event*/, const abi::Ledger& /*ledger*/) {}
  /// Null unless it wants more than events.
  virtual abi::Narration* narration() { return nullptr; }
  virtual void on_solution(const void* /*genome*/) {}
  /// With several objectives, these take the place of events.
  virtual void on_front_point(const void* /*genome*/, fronts::Point /*costs*/, const abi::Ledger& /*ledger*/) {}
};

}  // namespace metaopt::host
