#pragma once

#include <metaopt/abi/variables.hpp>
#include <optional>
#include <string>
#include <vector>

#include "host/evaluate/wrapped_problem.hpp"
#include "host/settings/front_options.hpp"

namespace metaopt::host {

/// A problem with several objectives under --weights and --limits. Each limit is one more constraint, whose number
/// follows the problem's own outputs.
class CombinedProblem final : public WrappedProblem, private abi::Variables {
 public:
  /// Throws an InputError if the options do not fit the objectives.
  CombinedProblem(const abi::Problem& inner, const FrontOptions& options);

  void evaluate_all(std::span<abi::Evaluation> rows, const StopFlag* stop) const override;
  [[nodiscard]] const void* find_view(const char* view_id) const override;
  /// The problem's own would know nothing of the weights and the limits.
  [[nodiscard]] abi::State* state() const override { return nullptr; }

 private:
  void settle_weights();
  void declare_limits();
  void combine(abi::Evaluation& row) const;

  [[nodiscard]] double gene(const void* genome, std::size_t variable, std::size_t item) const override {
    return model_->gene(genome, variable, item);
  }
  [[nodiscard]] Value value(std::size_t variable, double gene) const override { return model_->value(variable, gene); }
  [[nodiscard]] bool exists(const void* genome, std::size_t variable) const override {
    return model_->exists(genome, variable);
  }
  void settle(void* genome) const override { model_->settle(genome); }

  const abi::Variables* model_ = inner_.view<abi::Variables>();
  abi::Objectives several_ = *inner_.view<abi::Objectives>();
  std::vector<std::optional<double>> weights_;  ///< one for each objective
  std::vector<std::optional<double>> limits_;   ///< likewise
  std::vector<std::string> limit_names_;
  std::vector<Output> all_outputs_;
};

}  // namespace metaopt::host
