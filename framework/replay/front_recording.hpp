#pragma once

#include <string>
#include <vector>

#include "host/run/session.hpp"

namespace metaopt::replay {

/// Listens to a run with several objectives, and keeps its front as it was at ever longer intervals.
class FrontRecording final : public host::Listener {
 public:
  struct Snapshot {
    std::uint64_t evaluations = 0;
    host::Front front;
  };

  explicit FrontRecording(const host::Session& session);

  void on_front_point(const void* genome, fronts::Point costs, const abi::Ledger& ledger) override;

  /// All but the last, which is the result.
  [[nodiscard]] const std::vector<Snapshot>& snapshots() const { return snapshots_; }

 private:
  const abi::Problem& problem_;
  std::size_t shown_;
  host::Front front_;
  std::uint64_t evaluations_ = 0;  ///< when the front last changed
  std::vector<Snapshot> snapshots_;
};

}  // namespace metaopt::replay
