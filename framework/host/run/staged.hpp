#pragma once

#include "host/run/engine.hpp"

namespace metaopt::host {

/// With `budget` in place of its own, if there is one. Throws an InputError if it cannot be a stage.
std::unique_ptr<Engine> make_stage(const Setup& setup, Signals& signals, const StageSpec& stage,
                                   std::optional<Budget> budget, std::size_t index);

/// The algorithms that a chooser names, or named before the run was resumed. Each is a stage, of which one works at a
/// time, and the run's counters are the sums of theirs.
class Staged : public Engine {
 public:
  [[nodiscard]] const SingleRun& named() const override { return *chooser_; }
  [[nodiscard]] std::vector<StageSpec> stages() const override { return specs_; }
  [[nodiscard]] base::Record figures() const override;
  void listen(Listener* listener, bool trace_events) override;
  void swap(const std::string& slot, const std::string& operators) override;
  void archive(base::SectionArchive& archive) override;
  void rollback() override { at_work().rollback(); }

 protected:
  Staged(const Setup& setup, Signals& signals, std::unique_ptr<SingleRun> chooser);

  const Engine& add_stage(StageSpec spec, std::optional<Budget> budget);
  [[nodiscard]] Engine& at_work() const { return *stages_[current_]; }
  /// Tells the stage at work of the best so far.
  void hand_on_best();
  /// Tells the listener of the stage at work.
  void announce() const;
  /// The stage at work has found what ends the whole run.
  [[nodiscard]] bool is_settled() const { return is_decisive(at_work().finished()); }
  /// Why the user's budget is spent, if it is.
  [[nodiscard]] std::optional<Stop> spent_whole() const;

  static std::uint64_t left_of(std::uint64_t limit, std::uint64_t used) {
    return limit == unlimited ? unlimited : limit - std::min(limit, used);
  }
  static std::string without_count_limits(const std::string& spec);

  const Setup& setup_;
  Signals& signals_;
  std::shared_ptr<SingleRun> chooser_;
  std::vector<std::unique_ptr<Engine>> stages_;  ///< which share their runs with this
  std::vector<StageSpec> specs_;
  Budget whole_;
  std::uint64_t current_ = 0;
  Listener* listener_ = nullptr;

 private:
  [[nodiscard]] virtual std::size_t stages_begun() const { return stages_.size(); }
  [[nodiscard]] Runs begun() const final;
};

}  // namespace metaopt::host
