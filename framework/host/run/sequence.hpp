#pragma once

#include "host/run/engine.hpp"

namespace metaopt::host {

/// The algorithms that a chooser names, or named before the run was resumed, one after another. Each starts from the
/// best genome so far, and the run's counters are the sums of theirs.
class Sequence final : public Engine {
 public:
  Sequence(const Setup& setup, Signals& signals, std::unique_ptr<SingleRun> chooser);

  [[nodiscard]] const SingleRun& named() const override { return *chooser_; }
  [[nodiscard]] std::vector<StageSpec> stages() const override { return specs_; }
  [[nodiscard]] std::vector<std::string> chosen() const override;
  [[nodiscard]] Budget budget() const override;
  void limit(const Budget& whole) override;
  void advance(std::uint64_t until) override;
  [[nodiscard]] std::optional<Stop> finished() const override;
  [[nodiscard]] abi::Ledger totals() const override;
  [[nodiscard]] base::Record figures() const override;
  void swap(const std::string& slot, const std::string& operators) override;
  void archive(base::SectionArchive& archive) override;
  void rollback() override { run(current_).rollback(); }

 private:
  void add_stage(const StageSpec& spec, bool is_last);
  [[nodiscard]] Runs begun() const override { return Runs(runs_).first(current_ + 1); }
  [[nodiscard]] std::uint64_t iterations_before(std::size_t stage) const override {
    return spent_before(stage).iterations;
  }
  [[nodiscard]] abi::Ledger spent_before(std::size_t stage) const;

  const Setup& setup_;
  Signals& signals_;
  std::unique_ptr<SingleRun> chooser_;
  std::vector<StageSpec> specs_;
  std::vector<Budget> budgets_;  ///< of each stage, if the whole leaves it that much
  Budget whole_;
  std::uint64_t current_ = 0;
};

}  // namespace metaopt::host
