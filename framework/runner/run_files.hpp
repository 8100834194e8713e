#pragma once

#include <optional>

#include "replay/outputs.hpp"
#include "runner/checkpoint/checkpointer.hpp"
#include "runner/failures.hpp"
#include "runner/opened_run.hpp"
#include "runner/solution_file.hpp"

namespace metaopt::runner {

/// The files that a run writes: its checkpoint, history, log, replay and solution.
class RunFiles : public host::Listener {
 public:
  /// Before the first step. It listens to the session. Throws an InputError if a file cannot be written.
  explicit RunFiles(const OpenedRun& run);

  void on_stage(const host::HeardStage& stage) override { replays_->on_stage(stage); }
  void on_event(const Event& event, const abi::Ledger& ledger) override { replays_->on_event(event, ledger); }
  void on_front_point(const void* genome, fronts::Point costs, const abi::Ledger& ledger) override {
    replays_->on_front_point(genome, costs, ledger);
  }
  abi::Narration* narration() override { return replays_->narration(); }
  void on_solution(const void* genome) override { solutions_->add(genome); }

  [[nodiscard]] bool is_empty() const {
    return !checkpointer_ && !history_ && !replays_->wanted() && outputs_.solution.empty();
  }
  /// How often `between_steps` wants to be called.
  [[nodiscard]] double seconds_between() const { return checkpointer_ ? outputs_.checkpoint_every : infinity; }
  void between_steps();

  /// Once the search has ended, or failed: writes all that it can, and returns the result. If the run has failed before
  /// it had anything to show, throws that failure.
  host::Result finish(Failures& failures);
  /// Throws if the last checkpoint could not be written.
  void require_saved() const;

 private:
  void add_marks(base::SectionArchive& saving);

  host::Session& session_;
  host::OutputOptions outputs_;
  std::optional<HistoryFile> history_;
  HistoryMark history_mark_;  ///< kept also by a job that writes no history
  std::optional<Checkpointer> checkpointer_;
  std::optional<replay::Outputs> replays_;
  std::optional<SolutionFile> solutions_;
};

}  // namespace metaopt::runner
