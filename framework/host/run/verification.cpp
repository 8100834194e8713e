#include "host/run/verification.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <metaopt/detail/rounding.hpp>

namespace metaopt::host {
namespace {

constexpr auto check_advice = " run `metaopt check` on your plugins";

bool nearly_equal(double claimed, double fresh) {
  return claimed == fresh ||
         std::abs(claimed - fresh) <= 1e-6 * std::max(1.0, std::min(std::abs(claimed), std::abs(fresh)));
}

bool scores_agree(const abi::Problem& problem, Score claimed, Score fresh) {
  if (nearly_equal(claimed.cost, fresh.cost) && nearly_equal(claimed.violation, fresh.violation)) return true;
  const bool has_deltas = std::unique_ptr<abi::State>(problem.state()) != nullptr;
  return has_deltas && detail::rounding_explains(problem, claimed, fresh);
}

[[noreturn]] void refuse_invalid(const LoadedProblem& problem, Assessment& best) {
  best.feasible = best.verified = false;
  throw PluginError(fmt::format("the best genome is no valid {}: an operator or the problem is broken;{}",
                                problem->encoding().name(), check_advice));
}

void require_possible(const LoadedProblem& problem, const Assessment& fresh) {
  const double least = problem->traits().least_cost;
  if (fresh.score.violation > 0 || fresh.score.cost >= least || nearly_equal(least, fresh.score.cost)) return;
  throw PluginError(fmt::format("'{}' says that no objective is better than {}, but a solution has {}",
                                problem.component().listing->name(), problem->objective(least), fresh.objective));
}

}  // namespace

Verification verify(const LoadedProblem& problem, const void* genome, Score claimed) {
  Verification outcome{Assessment(*problem, genome, claimed), nullptr};
  Assessment& best = outcome.assessment;
  best.valid = best.verified = false;
  try {
    if (!problem->encoding().valid(genome)) refuse_invalid(problem, best);
    best.valid = true;
    best.evaluate();
    outcome.disagrees = !scores_agree(*problem, claimed, best.score);
    if (outcome.disagrees) {
      throw PluginError(
          fmt::format("the search took its best for objective {} and violation {}, but '{}' evaluates it to {} and {}: "
                      "its objective does not repeat or its delta is wrong; declare it noisy, or{}",
                      problem->objective(claimed.cost), claimed.violation, problem.component().listing->name(),
                      best.objective, best.score.violation, check_advice));
    }
    best.verified = true;
    require_possible(problem, best);
    best.measure();
  } catch (const std::exception&) {
    outcome.fault = std::current_exception();
  }
  return outcome;
}

Verification verify_point(const LoadedProblem& problem, const void* genome, fronts::Point costs) {
  const std::vector<double> claimed = with_signs(*problem->view<abi::Objectives>(), costs);
  Verification outcome{Assessment(*problem, genome, {0, costs[0]}), nullptr};
  Assessment& point = outcome.assessment;
  point.objectives = claimed;
  try {
    point.valid = point.verified = problem->encoding().valid(genome);
    if (!point.valid) refuse_invalid(problem, point);
    if (problem.recorder().policy().noisy) point.samples = 0;
    if (!point.samples) point.evaluate();
    outcome.disagrees = point.score.violation > 0 || !std::ranges::equal(claimed, point.objectives, nearly_equal);
    if (outcome.disagrees) {
      throw PluginError(fmt::format(
          "the search took a point for feasible with the objectives {}, but '{}' evaluates it to {} with violation {}: "
          "its objectives do not repeat; declare it noisy, or{}",
          fmt::join(claimed, ", "), problem.component().listing->name(), fmt::join(point.objectives, ", "),
          point.score.violation, check_advice));
    }
    point.measure();
  } catch (const std::exception&) {
    point.verified = false;
    outcome.fault = std::current_exception();
  }
  return outcome;
}

Verification verify(const LoadedProblem& problem, const Estimate& estimate) {
  Verification outcome{Assessment(*problem, estimate.genome.data(), estimate.score), nullptr};
  Assessment& best = outcome.assessment;
  best.take(estimate.score, estimate.outputs);
  best.standard_errors = estimate.standard_errors;
  best.samples = estimate.samples;
  best.standard_error = estimate.standard_error;
  try {
    best.valid = problem->encoding().valid(best.genome);
    if (!best.valid) refuse_invalid(problem, best);
    best.measure();
  } catch (const std::exception&) {
    outcome.fault = std::current_exception();
  }
  return outcome;
}

}  // namespace metaopt::host
