#pragma once

#include "host/run/archipelago.hpp"

namespace metaopt::host {

/// Islands that all take up the best that any has found. They meet ever less often, so that meeting costs little and
/// a fiftieth of the run at most passes before they hear of each other.
class WalkingIslands final : public Archipelago {
 public:
  WalkingIslands(const Setup& setup, Signals& signals, std::unique_ptr<SingleRun> first, const AlgorithmSpec& spec,
                 std::optional<Budget> given);

  void limit(const Budget& whole) override;
  [[nodiscard]] std::optional<Stop> finished() const override;
  [[nodiscard]] abi::Ledger totals() const override;

 private:
  [[nodiscard]] std::uint64_t meeting() const override { return met_at_ + std::max(layout_.interval, met_at_ / 50); }
  bool meet() override;
};

}  // namespace metaopt::host
