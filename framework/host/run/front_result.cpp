#include "host/run/front_result.hpp"

#include <algorithm>
#include <metaopt/fronts/thinning.hpp>

#include "host/run/verification.hpp"

namespace metaopt::host {
namespace {

/// All but the points.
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

void add_point(FrontResult& result, const Verification& verification, std::exception_ptr& fault) {
  result.points.push_back(verification.assessment);
  if (!fault) fault = verification.fault;
}

}  // namespace

FrontResult verified_front(const Setup& setup, Front found, std::exception_ptr& fault) {
  FrontResult result = outline_of(setup, std::move(found));
  const Front& front = *result.storage;
  for (std::size_t index = 0; index < front.size(); ++index) {
    add_point(result, verify_point(setup.problem, front.genome(index), front.costs(index)), fault);
  }
  return result;
}

FrontResult sampled_front(const Setup& setup, const std::vector<Estimate>& estimates, std::exception_ptr& fault) {
  const abi::Objectives& objectives = *abi::front_objectives(*setup.problem);
  Front means(*setup.problem, setup.run.front.shown());
  std::vector<double> costs(objectives.objective_count);
  for (const Estimate& estimate : estimates) {
    if (estimate.score.violation > 0) continue;
    objectives.write_costs(estimate.outputs.data(), costs.data());
    if (fronts::is_finite(costs)) means.add(estimate.genome.data(), costs);
  }
  FrontResult result = outline_of(setup, std::move(means));
  for (std::size_t index = 0; index < result.storage->size(); ++index) {
    const auto is_it = [&](const Estimate& estimate) {
      if (estimate.score.violation > 0) return false;
      objectives.write_costs(estimate.outputs.data(), costs.data());
      return std::ranges::equal(costs, result.storage->costs(index));
    };
    add_point(result, verify(setup.problem, *std::ranges::find_if(estimates, is_it)), fault);
  }
  return result;
}

}  // namespace metaopt::host
