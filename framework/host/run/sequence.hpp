#pragma once

#include <memory>
#include <string>
#include <vector>

#include "host/run/single_run.hpp"

namespace metaopt::host {

/// The algorithms that a chooser has named, one after another. Each starts from the best genome so far, and the run's
/// counters are the sums of theirs.
class Sequence final : public Engine {
 public:
  Sequence(const Setup& setup, Signals& signals, const std::vector<StageSpec>& specs);

  /// With every setting, so that a resumed run has the same stages.
  [[nodiscard]] std::vector<StageSpec> specs() const;
  /// The user's, or else the sum of the stages'.
  [[nodiscard]] Budget budget() const;
  [[nodiscard]] Paths inner_files() const;
  /// `settings` set up the whole run.
  void share_with_ranks(const Options& settings);

  [[nodiscard]] const SingleRun& run_of(std::size_t stage) const { return stages_.at(stage)->run; }

  void listen(Listener* listener, bool trace_events) override { stages_.front()->run.listen(listener, trace_events); }
  void keep_resumable() override;
  void advance(std::uint64_t until) override;
  void salvage() override { current().salvage(); }
  [[nodiscard]] std::optional<Stop> finished() const override;
  [[nodiscard]] abi::Ledger totals() const override;
  [[nodiscard]] const void* best_genome() const override { return stages_[leading()]->run.best_genome(); }
  void add_to_front(Front& front, bool has_ended) const override;
  [[nodiscard]] base::Record figures() const override;
  [[nodiscard]] std::vector<OperatorUse> uses() const override;
  [[nodiscard]] std::vector<std::string> chosen() const override;
  [[nodiscard]] std::optional<double> share_done() const override {
    return stages_.size() == 1 ? current().share_done() : std::nullopt;
  }
  void swap(const std::string& slot, const std::string& operators) override;
  void pin(const std::string& /*slot*/) override {}
  void archive(base::SectionArchive& archive) override;
  void rewind() override { current().rewind(); }

 private:
  struct Stage {
    Stage(Setup own, Signals& signals, std::uint64_t index);

    Setup setup;
    SingleRun run;
    Budget budget;  ///< if the run's own leaves it that much
    StageSpec spec;
  };

  void add_stage(const StageSpec& spec, bool is_last);
  [[nodiscard]] SingleRun& current() const { return stages_[current_]->run; }
  /// The first stage that has found the best score.
  [[nodiscard]] std::size_t leading() const;
  /// Of the stages before this one.
  [[nodiscard]] abi::Ledger spent_before(std::size_t stage) const;
  void limit_current();

  const Setup& setup_;
  Signals& signals_;
  std::vector<std::unique_ptr<Stage>> stages_;
  std::uint64_t current_ = 0;
};

/// What the run's algorithm chooses, or what it chose before the run was resumed. Nothing if it is no chooser.
std::vector<StageSpec> stages_of(const Setup& setup, const SingleRun& run);

}  // namespace metaopt::host
