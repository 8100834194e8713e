#pragma once

#include <algorithm>
#include <span>

#include <metaopt/abi/variables.hpp>

namespace metaopt::detail {

/// Whether it is a model without an objective.
inline bool has_only_constraints(const abi::Problem& problem) {
  using Output = abi::Variables::Output;
  const abi::Variables* model = problem.view<abi::Variables>();
  const auto is_constraint = [](const Output& output) { return output.role == Output::Role::constraint; };
  return model != nullptr && std::ranges::all_of(std::span(model->outputs, model->output_count), is_constraint);
}

}  // namespace metaopt::detail
