#pragma once

#include "host/run/engine.hpp"

namespace metaopt::host {

/// Copies of one algorithm that evolve apart, and trade their best at fixed iterations. Between two migrations no
/// island hears of another, so it does not matter which thread or rank runs it, or how fast.
class Archipelago final : public Engine {
 public:
  static constexpr auto job_kind = "island";

  Archipelago(const Setup& setup, Signals& signals, std::unique_ptr<SingleRun> first);

  [[nodiscard]] Budget budget() const override { return budget_; }
  void limit(const Budget& whole) override;
  void advance(std::uint64_t until) override;
  [[nodiscard]] std::optional<Stop> finished() const override;
  void archive(base::SectionArchive& archive) override;

 private:
  /// A migration under way. Among many islands it takes long enough to be interrupted.
  struct Migration {
    Genome genomes;  ///< of each island's emigrants
    std::vector<Score> scores;
    std::uint64_t departures = 0;  ///< islands whose emigrants are copied out
    std::uint64_t arrivals = 0;    ///< pairs of sender and neighbour that are done
  };

  [[nodiscard]] std::uint64_t meeting() const { return migrated_at_ + layout_.interval; }
  [[nodiscard]] bool all_arrived(std::uint64_t iteration) const;
  void run_to(std::uint64_t iteration);
  bool migrate();

  const Setup& setup_;
  Signals& signals_;
  abi::Islands::Layout layout_;
  Budget budget_;
  std::uint64_t migrated_at_ = 0;
  Migration migration_;
};

}  // namespace metaopt::host
