#pragma once

#include <metaopt/abi/calls.hpp>
#include <optional>
#include <string>
#include <vector>

#include "host/evaluate/wrapped_problem.hpp"
#include "host/settings/front_options.hpp"

namespace metaopt::host {

/// A problem with several objectives under --weights and --limits. Each limit is one more constraint, whose number
/// follows the problem's own outputs.
class CombinedProblem final : public WrappedProblem, private abi::Calls {
 public:
  /// Throws an InputError if the options do not fit the objectives.
  CombinedProblem(abi::Problem& inner, const FrontOptions& options);

  [[nodiscard]] Score evaluate(const void* genome) const override { return call(genome, nullptr, {}); }
  [[nodiscard]] const void* find_view(const char* view_id) const override;

 private:
  /// One for each objective.
  using Numbers = std::vector<std::optional<double>>;

  void settle_weights();
  void declare_limits();

  Score evaluate(const void* genome, double* numbers) const override { return call(genome, numbers, {}); }
  Score call(const void* genome, double* numbers, const abi::Call& details) const override;

  const abi::Calls* calls_ = inner_.view<abi::Calls>();
  Outputs inner_outputs_{inner_};
  Numbers weights_;
  Numbers limits_;
  std::vector<std::string> limit_names_;
  std::vector<Output> all_outputs_;
};

}  // namespace metaopt::host
