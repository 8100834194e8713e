#pragma once

#include <metaopt/abi/objectives.hpp>
#include <metaopt/abi/variables.hpp>
#include <span>

// The numbers that an evaluation gives beside its score: a model's outputs, or a plain problem's several objectives.

namespace metaopt::host {

inline std::span<const abi::Objectives::Objective> objectives_in(const abi::Objectives& view) {
  return {view.objectives, view.objective_count};
}

class Outputs {
 public:
  explicit Outputs(const abi::Problem& problem)
      : problem_(problem), model_(problem.view<abi::Variables>()), several_(problem.view<abi::Objectives>()) {}

  [[nodiscard]] std::size_t size() const {
    return several_ != nullptr ? several_->numbers_written : model_ != nullptr ? model_->output_size() : 0;
  }

  /// `numbers` has room for `size()`.
  Score evaluate(const void* genome, double* numbers) const {
    return several_ != nullptr ? several_->evaluate(genome, numbers)
           : model_ != nullptr ? model_->evaluate(genome, numbers)
                               : problem_.evaluate(genome);
  }

 private:
  const abi::Problem& problem_;
  const abi::Variables* model_;
  const abi::Objectives* several_;
};

}  // namespace metaopt::host
