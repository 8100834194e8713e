#pragma once

#include <map>
#include <string>

#include "compare/experiment/experiment.hpp"
#include "compare/experiment/run.hpp"

namespace metaopt::compare {

/// Whether an objective is as good as the goal, but for the rounding of a sum taken in another order.
bool reaches(double objective, double goal, const Facts& facts);

/// Whether the run's objective is known to be the best there is.
bool proves_optimum(const Run& run);

/// A run that has met its target or the problem's bound may still finish its iteration. This finds when it met that.
void time_own_success(Run& run, std::optional<double> target, const Facts& facts);

/// A run knows of success only by its target, the problem's bound or its own proof. Where there is no target, this
/// makes the optimum that any run has proved the goal of all runs on that instance.
class SuccessRule {
 public:
  /// Once the instances have their final labels and their facts.
  explicit SuccessRule(const Experiment& experiment);

  /// Settles the success of a run that is new among `runs`. Returns whether that has changed another's.
  bool settle(Run& run, Runs& runs);

 private:
  struct Instance {
    Facts facts;
    std::optional<double> target;
    std::optional<double> optimum = {};
  };

  std::map<std::string, Instance> instances_;  ///< by label
};

}  // namespace metaopt::compare
