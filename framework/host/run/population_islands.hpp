#pragma once

#include "host/run/archipelago.hpp"

namespace metaopt::host {

/// Islands that send their best individuals to their neighbours.
class PopulationIslands final : public Archipelago {
 public:
  PopulationIslands(const Setup& setup, Signals& signals, std::unique_ptr<SingleRun> first, const AlgorithmSpec& spec,
                    std::optional<Budget> given);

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

  [[nodiscard]] std::uint64_t meeting() const override { return met_at_ + layout_.interval; }
  bool meet() override;

  Migration migration_;
};

}  // namespace metaopt::host
