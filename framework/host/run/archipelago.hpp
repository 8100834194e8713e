#pragma once

#include <memory>
#include <vector>

#include "host/run/single_run.hpp"

namespace metaopt::host {

/// Copies of one algorithm that evolve apart, and trade their best at fixed iterations. Between two migrations no
/// island hears of another, so it does not matter which thread or rank runs it, or how fast.
class Archipelago final : public Engine {
 public:
  /// The RemoteKind of its islands.
  static constexpr auto job_kind = "island";

  /// `settings` set the run up on other ranks.
  Archipelago(const Setup& setup, Signals& signals, abi::Islands::Layout layout, Budget budget, Options settings);

  void listen(Listener* listener, bool trace_events) override { islands_.front()->listen(listener, trace_events); }
  void keep_resumable() override {}  // islands always are, since they travel between ranks
  void advance(std::uint64_t until) override;
  void salvage() override;
  [[nodiscard]] std::optional<Stop> finished() const override;
  [[nodiscard]] abi::Ledger totals() const override;
  [[nodiscard]] const void* best_genome() const override { return leading().best_genome(); }
  void add_to_front(Front& front, bool has_ended) const override;
  [[nodiscard]] base::Record figures() const override { return leading().figures(); }
  [[nodiscard]] std::vector<OperatorUse> uses() const override;
  void swap(const std::string& slot, const std::string& operators) override;
  void pin(const std::string& slot) override;
  void archive(base::SectionArchive& archive) override;
  void rewind() override;

 private:
  /// A migration under way. Among many islands it takes long enough to be interrupted.
  struct Migration {
    Genome genomes;  ///< of each island's emigrants
    std::vector<Score> scores;
    std::uint64_t departures = 0;  ///< islands whose emigrants are copied out
    std::uint64_t arrivals = 0;    ///< pairs of sender and neighbour that are done
  };

  [[nodiscard]] const SingleRun& leading() const;
  [[nodiscard]] std::uint64_t meeting() const { return migrated_at_ + layout_.interval; }
  [[nodiscard]] bool all_arrived(std::uint64_t iteration) const;
  void run_to(std::uint64_t iteration);
  bool migrate();

  const Setup& setup_;
  Signals& signals_;
  abi::Islands::Layout layout_;
  Budget budget_;
  Options settings_;
  std::vector<std::unique_ptr<SingleRun>> islands_;
  std::uint64_t migrated_at_ = 0;
  Migration migration_;
};

}  // namespace metaopt::host
