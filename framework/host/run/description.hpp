#pragma once

#include <vector>

#include "host/run/single_run.hpp"

namespace metaopt::host {

/// A run's settings once everything is settled: defaults, recommendations and what `prepare` has filled in.
class RunDescription {
 public:
  /// Throws an InputError for a planned swap that could not be made.
  RunDescription(const Setup& setup, const SingleRun& run);

  /// For an algorithm that has chosen others.
  void add_stages(std::vector<StageSpec> stages, const Budget& budget, Paths files);

  /// Options that set this run up again from any folder, with nothing left to defaults or recommendations.
  [[nodiscard]] Options settings() const;
  /// The result's `config`.
  [[nodiscard]] base::Record config() const;
  [[nodiscard]] const Budget& budget() const { return budget_; }
  [[nodiscard]] const abi::Algorithm::Plan& plan() const { return plan_; }
  [[nodiscard]] bool has_tasks() const { return has_tasks_; }
  [[nodiscard]] const std::vector<OperatorSettings>& set_by_operators() const { return set_by_operators_; }
  /// The files that operators and nested algorithms read, planned swaps included.
  [[nodiscard]] const Paths& inner_files() const { return inner_files_; }

 private:
  const Setup& setup_;
  base::Record algorithm_record_;
  std::vector<OperatorSettings> set_by_operators_;
  Budget budget_;
  abi::Algorithm::Plan plan_;
  bool has_tasks_;
  std::vector<Swap> swaps_;  ///< with every parameter
  std::vector<StageSpec> stages_;
  Paths inner_files_;
};

}  // namespace metaopt::host
