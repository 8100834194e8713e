#include "host/evaluate/combined_problem.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace metaopt::host {

CombinedProblem::CombinedProblem(abi::Problem& inner, const FrontOptions& options)
    : WrappedProblem(inner),
      weights_(numbers_by_objective(*this, options.weights, "weights")),
      limits_(numbers_by_objective(*this, options.limits, "limits")) {
  if (calls_ != nullptr) policy = calls_->policy;
  const bool leaves_one_free = std::ranges::count(limits_, false, &std::optional<double>::has_value) == 1;
  if (options.weights.empty() && leaves_one_free) {
    weights_[std::ranges::find(limits_, false, &std::optional<double>::has_value) - limits_.begin()] = 1;
  }
  combined = !options.weights.empty() || leaves_one_free;
  if (combined) settle_weights();
  declare_limits();
}

void CombinedProblem::settle_weights() {
  traits_.maximizes = true;
  for (std::size_t i = 0; i < objective_count; ++i) {
    if (weights_[i] == 0) weights_[i].reset();
    if (weights_[i] && !objectives[i].maximizes) traits_.maximizes = false;
    if (weights_[i].value_or(0) < 0) {
      throw InputError("--weights takes numbers of 0 or more; a maximised objective is subtracted by itself");
    }
  }
  if (std::ranges::none_of(weights_, &std::optional<double>::has_value)) throw InputError("--weights are all 0");
}

void CombinedProblem::declare_limits() {
  all_outputs_.assign(outputs, outputs + output_count);
  limit_names_.reserve(objective_count);  // so that the names stay where they are
  for (std::size_t i = 0; i < objective_count; ++i) {
    if (!limits_[i]) continue;
    const std::string& name = limit_names_.emplace_back(fmt::format("{} limit", objectives[i].name));
    all_outputs_.push_back({name.c_str(), Output::Role::constraint, {}, numbers_written++});
  }
  outputs = all_outputs_.data();
  output_count = all_outputs_.size();
}

const void* CombinedProblem::find_view(const char* view_id) const {
  const bool wants_calls = calls_ != nullptr && std::string_view(view_id) == abi::Calls::id;
  return wants_calls ? static_cast<const abi::Calls*>(this) : WrappedProblem::find_view(view_id);
}

Score CombinedProblem::call(const void* genome, double* numbers, const abi::Call& details) const {
  std::vector<double> own(numbers == nullptr ? numbers_written : 0);
  if (numbers == nullptr) numbers = own.data();
  Score score = calls_ != nullptr ? calls_->call(genome, numbers, details) : inner_outputs_.evaluate(genome, numbers);
  if (combined) score.cost = 0;
  double* excess = numbers + inner_outputs_.size();
  bool is_infinitely_good = false;
  for (std::size_t i = 0; i < objective_count; ++i) {
    const double cost = objectives[i].flipped_if_maximized(numbers[objectives[i].output]);
    is_infinitely_good = is_infinitely_good || cost == -infinity;
    if (weights_[i]) score.cost += *weights_[i] * cost;
    if (!limits_[i]) continue;
    *excess = cost - objectives[i].flipped_if_maximized(*limits_[i]);
    score.violation += std::max(*excess++, 0.0);
  }
  if (is_infinitely_good || std::isnan(score.cost)) score.cost = -infinity;  // which the host refuses
  return score;
}

}  // namespace metaopt::host
