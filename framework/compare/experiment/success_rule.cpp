#include "compare/experiment/success_rule.hpp"

#include <algorithm>
#include <cmath>

namespace metaopt::compare {
namespace {

void find_arrival(Run& run, double goal, const Facts& facts) {
  run.arrival.reset();
  if (!run.success || run.curve.empty()) return;
  const auto first = std::ranges::find_if(
      run.curve, [&](const Sample& sample) { return sample.violation == 0 && reaches(sample.objective, goal, facts); });
  // The curve's objectives may have drifted by incremental evaluation, but its last sample is the final best.
  run.arrival = first != run.curve.end() ? *first : run.curve.back();
}

void judge(Run& run, double optimum, const Facts& facts) {
  run.success = run.feasible && run.objective && reaches(*run.objective, optimum, facts);
  find_arrival(run, optimum, facts);
}

}  // namespace

bool reaches(double objective, double goal, const Facts& facts) {
  const bool whole = objective == std::floor(objective) && goal == std::floor(goal);
  const double slack = whole || std::isinf(goal) ? 0 : 1e-11 * std::abs(goal);
  return facts.maximizes ? objective >= goal - slack : objective <= goal + slack;
}

bool proves_optimum(const Run& run) { return run.status == "optimal" && run.objective && !run.front; }

void time_own_success(Run& run, std::optional<double> target, const Facts& facts) {
  // One lucky draw is no success.
  if (run.objective && !facts.is_noisy && (target || run.stop == "solved"))
    find_arrival(run, target.value_or(*run.objective), facts);
}

SuccessRule::SuccessRule(const Experiment& experiment) {
  for (std::size_t i = 0; i < experiment.instances.size(); ++i)
    instances_.emplace(experiment.instances[i].label, Instance{experiment.facts[i], experiment.target(i)});
}

bool SuccessRule::settle(Run& run, Runs& runs) {
  auto& [facts, target, optimum] = instances_.at(run.instance);
  time_own_success(run, target, facts);
  if (target) return false;
  // Runs stop at the problem's bound by themselves, and a count, which goes on, succeeds only by finishing.
  const bool is_news = proves_optimum(run) && run.objective != facts.best_possible &&
                       !(optimum && reaches(*optimum, *run.objective, facts));
  if (is_news) optimum = run.objective;
  if (!optimum) return false;
  judge(run, *optimum, facts);
  if (!is_news) return false;
  bool changed = false;
  for (auto other = runs.lower_bound({run.instance, "", 0});
       other != runs.end() && other->second.instance == run.instance; ++other) {
    const bool before = other->second.success;
    judge(other->second, *optimum, facts);
    changed = changed || other->second.success != before;
  }
  return changed;
}

}  // namespace metaopt::compare
