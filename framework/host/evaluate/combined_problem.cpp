#include "host/evaluate/combined_problem.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace metaopt::host {

CombinedProblem::CombinedProblem(const abi::Problem& inner, const FrontOptions& options)
    : WrappedProblem(inner),
      weights_(numbers_by_objective(several_, options.weights, "weights")),
      limits_(numbers_by_objective(several_, options.limits, "limits")) {
  const bool leaves_one_free = std::ranges::count(limits_, false, &std::optional<double>::has_value) == 1;
  if (options.weights.empty() && leaves_one_free) {
    weights_[std::ranges::find(limits_, false, &std::optional<double>::has_value) - limits_.begin()] = 1;
  }
  several_.combined = !options.weights.empty() || leaves_one_free;
  if (several_.combined) settle_weights();
  declare_limits();
}

void CombinedProblem::settle_weights() {
  traits_.maximizes = true;
  for (std::size_t i = 0; i < weights_.size(); ++i) {
    if (weights_[i] == 0) weights_[i].reset();
    if (weights_[i] && !several_.objectives[i].maximizes) traits_.maximizes = false;
    if (weights_[i].value_or(0) < 0) {
      throw InputError("--weights takes numbers of 0 or more; a maximised objective is subtracted by itself");
    }
  }
  if (std::ranges::none_of(weights_, &std::optional<double>::has_value)) throw InputError("--weights are all 0");
}

void CombinedProblem::declare_limits() {
  if (model_ != nullptr) Variables::operator=(*model_);
  all_outputs_.assign(outputs, outputs + output_count);
  limit_names_.reserve(limits_.size());  // so that the names stay where they are
  for (std::size_t i = 0; i < limits_.size(); ++i) {
    if (!limits_[i]) continue;
    const std::string& name = limit_names_.emplace_back(fmt::format("{} limit", several_.objectives[i].name));
    all_outputs_.push_back({name.c_str(), Output::Role::constraint, {}, traits_.outputs++});
  }
  outputs = all_outputs_.data();
  output_count = all_outputs_.size();
}

const void* CombinedProblem::find_view(const char* view_id) const {
  const std::string_view wanted = view_id;
  if (model_ != nullptr && wanted == abi::Variables::id) return static_cast<const abi::Variables*>(this);
  return wanted == abi::Objectives::id ? &several_ : inner_.find_view(view_id);
}

void CombinedProblem::evaluate_all(std::span<abi::Evaluation> rows, const StopFlag* stop) const {
  const bool lends_room = rows.front().outputs == nullptr;
  std::vector<double> room(lends_room ? rows.size() * traits_.outputs : 0);
  for (std::size_t i = 0; lends_room && i < rows.size(); ++i) rows[i].outputs = &room[i * traits_.outputs];
  std::exception_ptr fault;
  try {
    inner_.evaluate_all(rows, stop);
  } catch (...) {
    fault = std::current_exception();
  }
  for (abi::Evaluation& row : rows) {
    if (row.status == abi::Evaluation::Status::scored) combine(row);
    if (lends_room) row.outputs = nullptr;
  }
  if (fault) std::rethrow_exception(fault);
}

void CombinedProblem::combine(abi::Evaluation& row) const {
  if (several_.combined) row.score.cost = 0;
  double* excess = row.outputs + inner_.traits().outputs;
  for (std::size_t i = 0; i < several_.objective_count; ++i) {
    const abi::Objectives::Objective& own = several_.objectives[i];
    const double cost = own.flipped_if_maximized(row.outputs[own.output]);
    if (weights_[i]) row.score.cost += *weights_[i] * cost;
    if (!limits_[i]) continue;
    *excess = cost - own.flipped_if_maximized(*limits_[i]);
    row.score.violation += std::max(*excess++, 0.0);
  }
  if (row.score.cost > -infinity) return;
  row.score = Score::worst();
  throw InputError("the sum under --weights is too large for a number; give smaller ones");
}

}  // namespace metaopt::host
