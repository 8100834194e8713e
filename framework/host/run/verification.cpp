#include "host/run/verification.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <metaopt/detail/rounding.hpp>
#include <metaopt/fronts/thinning.hpp>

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
  return has_deltas && !problem.traits().calls.expensive && detail::rounding_explains(problem, claimed, fresh);
}

/// Replaces the claim with a fresh evaluation, and throws if that differs.
void evaluate_afresh(const LoadedProblem& problem, Assessment& claim) {
  const Score score = claim.score;
  const std::vector<double> objectives = claim.objectives;
  std::vector<double> outputs(problem->traits().outputs);
  const Score fresh = problem.answer_for(claim.genome, outputs.data());
  claim.take(fresh, std::move(outputs));
  const std::string name = problem.component().listing->name();
  if (objectives.empty() && !scores_agree(*problem, score, fresh)) {
    throw Disagreement(fmt::format(
        "the search took its best for objective {} and violation {}, but '{}' evaluates it to {} and {}: "
        "its objective does not repeat or its delta is wrong; declare it noisy, or{}",
        problem->objective(score.cost), score.violation, name, claim.objective, fresh.violation, check_advice));
  }
  if (!objectives.empty() && (fresh.violation > 0 || !std::ranges::equal(objectives, claim.objectives, nearly_equal))) {
    throw Disagreement(fmt::format(
        "the search took a point for feasible with the objectives {}, but '{}' evaluates it to {} with violation {}: "
        "its objectives do not repeat; declare it noisy, or{}",
        fmt::join(objectives, ", "), name, fmt::join(claim.objectives, ", "), fresh.violation, check_advice));
  }
}

void require_possible(const LoadedProblem& problem, const Assessment& fresh) {
  const double least = problem->traits().least_cost;
  if (fresh.score.violation > 0 || fresh.score.cost >= least || nearly_equal(least, fresh.score.cost)) return;
  throw PluginError(fmt::format("'{}' says that no objective is better than {}, but a solution has {}",
                                problem.component().listing->name(), problem->objective(least), fresh.objective));
}

/// `fault` gets the first thing that is wrong.
Assessment verified(const LoadedProblem& problem, Assessment claim, std::exception_ptr& fault) {
  claim.valid = claim.verified = false;
  try {
    if (!problem->encoding().valid(claim.genome)) {
      claim.feasible = false;
      throw Disagreement(fmt::format("the best genome is no valid {}: an operator or the problem is broken;{}",
                                     problem->encoding().name(), check_advice));
    }
    claim.valid = true;
    if (!claim.samples) evaluate_afresh(problem, claim);
    claim.verified = true;
    require_possible(problem, claim);
    claim.measure();
  } catch (const std::exception&) {
    if (!fault) fault = std::current_exception();
  }
  return claim;
}

std::optional<Assessment> best_claim(const LoadedProblem& problem, const Findings& findings,
                                     const std::vector<Assessment>& estimates) {
  if (!estimates.empty()) return std::ranges::min(estimates, std::less(), &Assessment::score);
  const abi::Problem::Traits& traits = problem->traits();
  const std::vector<CallRecord>& leaders = problem.calls().leaders().best;
  if (findings.genome == nullptr || (traits.makes_calls && leaders.empty())) return std::nullopt;
  if (!traits.calls.noisy) return Assessment(*problem, findings.genome, findings.score);
  Assessment draw(*problem, leaders.front().genome.data(), leaders.front().score, leaders.front().outputs);
  draw.samples = 0;
  return draw;
}

/// Thins the front to --front-size, and measures it. All but the points.
FrontResult outline_of(const Setup& setup, Front front) {
  FrontResult result{
      .objectives = abi::front_objectives(*setup.problem), .found = front.size(), .is_whole = front.is_whole()};
  front.thin_to(setup.run.front.shown());
  const fronts::Points points = front.points();
  result.storage = std::make_shared<const Front>(std::move(front));
  std::vector<double> reference = reference_costs(*result.objectives, setup.run.front);
  if (points.size() > 0) {
    const fronts::Extent extent(points);
    const fronts::Points scaled = fronts::scaled(points, extent);
    result.extremes = fronts::extremes_of(scaled);
    result.balanced = fronts::most_balanced(scaled);
    if (reference.empty()) reference = extent.reference();
  }
  result.reference = with_signs(*result.objectives, reference);
  if (fronts::is_measurable(points.objective_count(), points.size())) {
    result.hypervolume = points.size() > 0 ? fronts::hypervolume(points, reference) : 0;
  }
  return result;
}

/// Estimates that turn out infeasible or dominated are left out.
FrontResult verified_front(const Setup& setup, Front found, const std::vector<Assessment>& estimates,
                           std::exception_ptr& fault) {
  const abi::Objectives& several = *abi::front_objectives(*setup.problem);
  if (!estimates.empty()) found.clear();
  for (const Assessment& estimate : estimates) {
    if (estimate.feasible) found.add(estimate.genome, with_signs(several, estimate.objectives));
  }
  FrontResult result = outline_of(setup, std::move(found));
  const Front& front = *result.storage;
  for (std::size_t index = 0; index < front.size(); ++index) {
    Assessment point(*setup.problem, front.genome(index), {0, front.costs(index)[0]});
    point.objectives = with_signs(several, front.costs(index));
    if (setup.problem->traits().calls.noisy) point.samples = 0;
    const auto is_it = [&](const Assessment& other) { return other.feasible && other.objectives == point.objectives; };
    const auto estimate = std::ranges::find_if(estimates, is_it);
    result.points.push_back(verified(setup.problem, estimate != estimates.end() ? *estimate : point, fault));
  }
  return result;
}

}  // namespace

void add_verified(Result& result, const Setup& setup, Findings findings, const std::vector<Assessment>& estimates) {
  if (findings.front) result.front = verified_front(setup, std::move(*findings.front), estimates, result.failure);
  if (result.front && !result.front->points.empty()) return;
  if (const std::optional<Assessment> claim = best_claim(setup.problem, findings, estimates))
    (result.front ? result.front->nearest_miss : result.best) = verified(setup.problem, *claim, result.failure);
}

bool agrees_at_its_scale(const Result& verified, const Findings& claimed) {
  const auto is_close = [](double one, double other, double scale = 0) {
    return one == other || std::abs(one - other) <= 1e-6 * (std::abs(one) + scale);
  };
  if (verified.best) {
    const abi::Problem& problem = *verified.best->problem;
    const Score fresh = verified.best->score;
    return (is_close(claimed.score.cost, fresh.cost) && is_close(claimed.score.violation, fresh.violation)) ||
           std::unique_ptr<abi::State>(problem.state()) || detail::rounding_explains(problem, claimed.score, fresh);
  }
  if (!verified.front) return true;
  const Front& front = *verified.front->storage;
  for (std::size_t index = 0; index < front.size(); ++index) {
    const std::vector<double> fresh = with_signs(*verified.front->objectives, verified.front->points[index].objectives);
    for (std::size_t i = 0; i < fresh.size(); ++i) {
      const double scale = std::abs(front.costs(0)[i]) + std::abs(front.costs(front.size() - 1)[i]);
      if (!is_close(front.costs(index)[i], fresh[i], scale)) return false;
    }
  }
  return true;
}

}  // namespace metaopt::host
