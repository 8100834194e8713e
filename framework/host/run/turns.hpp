#pragma once

#include "host/run/staged.hpp"

namespace metaopt::host {

/// Stages that take short turns, and hear of each other's best. One that has lately improved the best gets more time.
/// A stage's own --max-evals says how many of its evaluations take as long as the default budget. Time is reckoned from
/// that, unless a time limit is the only budget, so that a seed and a count of work give one answer.
class Turns final : public Staged {
 public:
  Turns(const Setup& setup, Signals& signals, std::unique_ptr<SingleRun> chooser, const std::vector<StageSpec>& specs);

  [[nodiscard]] std::vector<std::string> chosen() const override;
  [[nodiscard]] Budget budget() const override { return whole_; }
  void limit(const Budget& whole) override;
  void advance(std::uint64_t until) override;
  [[nodiscard]] std::optional<Stop> finished() const override;
  [[nodiscard]] abi::Ledger totals() const override;
  [[nodiscard]] base::Record figures() const override;
  [[nodiscard]] std::optional<double> share_done() const override;
  void archive(base::SectionArchive& archive) override;

 private:
  struct Account {
    double seconds = 0;    ///< until its last slice
    double due = 0;        ///< its seconds, each over its share at the time. The least has the next turn
    double successes = 0;  ///< turns that have improved the best; old ones count less
  };

  /// A turn is made of slices, whose ends are fixed in advance, so that it does not matter where steps end.
  struct Turn {
    std::uint64_t slice_end = 1;           ///< in the stage's iterations
    double clock_seconds = 0;              ///< of this slice
    double seconds = 0;                    ///< of its earlier slices
    std::uint64_t evaluations_before = 0;  ///< the stage's, when this slice began
    Score best_before = Score::worst();
  };

  [[nodiscard]] bool reads_clock() const;
  [[nodiscard]] double seconds_spent() const;
  [[nodiscard]] bool is_slice_over() const;
  void end_slice();
  void end_turn();
  void begin_turn();
  void begin_slice();
  [[nodiscard]] double turn_length() const;
  [[nodiscard]] double share_of(std::size_t stage) const;

  std::vector<double> seconds_each_;  ///< by stage: what an evaluation is reckoned to take
  std::vector<Account> accounts_;
  Turn turn_;
  std::uint64_t last_progress_ = 0;  ///< the run's iteration, as of the last turn
};

}  // namespace metaopt::host
