#include "host/run/result.hpp"

#include <array>
#include <cmath>
#include <metaopt/abi/instance.hpp>

#include "base/services.hpp"

namespace metaopt::host {
namespace {

Status status_of_front(const FrontResult& front, bool has_seen_all) {
  if (!front.points.empty()) return has_seen_all && front.is_whole ? Status::optimal : Status::best_found;
  const bool keeps_constraints = front.nearest_miss && front.nearest_miss->score.violation == 0;
  if (has_seen_all && !keeps_constraints) return Status::infeasible;
  return front.nearest_miss ? Status::best_found : Status::unknown;
}

}  // namespace

const char* name_of(Status status) {
  return std::array{"optimal", "infeasible", "best-found", "unknown"}.at(static_cast<std::size_t>(status));
}

const char* name_of(Stop stop) {
  return std::array{"solved",     "exhausted", "target",        "time",        "evaluations",
                    "iterations", "stall",     "local-optimum", "interrupted", "error"}
      .at(static_cast<std::size_t>(stop));
}

void Assessment::take(Score known, std::vector<double> numbers) {
  score = known;
  objective = problem->objective(score.cost);
  feasible = problem->feasible(score) && std::isfinite(score.cost);
  outputs = std::move(numbers);
  const abi::Objectives* several = problem->view<abi::Objectives>();
  if (several == nullptr || outputs.empty()) return;
  objectives.clear();
  for (const auto& declared : objectives_in(*several)) objectives.push_back(outputs[declared.output]);
  feasible = feasible && (several->combined || fronts::is_finite(objectives));
}

base::Record Assessment::named_objectives() const {
  base::Record named(objectives.size());
  for (std::size_t i = 0; i < named.size(); ++i) {
    named[i] = {problem->view<abi::Objectives>()->objectives[i].name, base::number_datum(objectives[i])};
  }
  return named;
}

void Assessment::measure() {
  struct Collector final : abi::Measures {
    void add(const char* name, double value) override { record.push_back({name, base::number_datum(value)}); }
    base::Record record;
  } collector;
  problem->measure(genome, collector);
  measures = collector.record;
}

Status status_of(const Result& result, const abi::Problem& problem, const abi::Algorithm::Plan& plan, Ending ending,
                 const Tally& counted) {
  // Noise proves nothing, and a call that failed may have hidden a better solution.
  const abi::Problem::Omitted omitted = problem.traits().omitted;
  const bool may_lie_outside = omitted == abi::Problem::Omitted::any ||
                               (omitted == abi::Problem::Omitted::worse && !(result.best && result.best->feasible));
  const bool is_unsure = may_lie_outside || problem.traits().calls.noisy ||
                         (ending == Ending::exhausted && result.calls && result.calls->failures > 0);
  if (result.front) return status_of_front(*result.front, ending == Ending::exhausted && !result.failure && !is_unsure);
  if (result.failure || is_unsure) return result.best ? Status::best_found : Status::unknown;
  const bool exhausted = ending == Ending::exhausted;
  const bool complete = exhausted || !plan.ignores_target;  // a count is not done at its first solution
  const bool counted_some = counted.solutions > 0;          // a counter proves nothing about the best
  if (result.best) {
    // Its best is then the nearest miss among the calls, or an earlier stage's.
    if (exhausted && !counted_some && !problem.feasible(result.best->score)) return Status::infeasible;
    const bool proved = (exhausted && !counted_some) || result.best->score.cost <= problem.traits().least_cost;
    return result.best->feasible && proved && complete ? Status::optimal : Status::best_found;
  }
  if (counted_some) return problem.traits().satisfaction && complete ? Status::optimal : Status::unknown;
  return exhausted ? Status::infeasible : Status::unknown;
}

std::string describe_instance(const abi::Problem& problem) {
  StringSink sink;
  if (const auto* view = problem.view<abi::InstanceDescription>()) view->describe(sink);
  return sink.text;
}

std::string message_of(const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const std::exception& error) {
    return error.what();
  } catch (...) {
    return "something was thrown that is no std::exception";
  }
}

}  // namespace metaopt::host
