#include "compare/experiment/hypervolumes.hpp"

#include <algorithm>
#include <metaopt/fronts/hypervolume.hpp>
#include <metaopt/fronts/scaling.hpp>
#include <metaopt/fronts/sorting.hpp>

namespace metaopt::compare {
namespace {

/// Turns values into costs, or back.
std::vector<double> turned(std::vector<double> numbers, const Facts& facts) {
  for (std::size_t i = 0; i < numbers.size(); ++i)
    numbers[i] = facts.objectives[i].maximizes ? 0 - numbers[i] : numbers[i];
  return numbers;
}

fronts::Points costs_of(const std::vector<std::vector<double>>& front, const Facts& facts) {
  fronts::Points points(facts.objectives.size());
  for (const std::vector<double>& values : front) {
    if (values.size() != points.objective_count())
      throw InputError("a stored run has other objectives than the problem");
    points.add(turned(values, facts));
  }
  return points;
}

/// Just beyond the best front that all runs make together. It is moved out until every run has a point inside, since
/// poor runs would otherwise all measure 0. Empty if no run has a point.
std::vector<double> common_reference(const std::vector<fronts::Points>& all, std::size_t objectives) {
  fronts::Points pooled(objectives);
  for (const fronts::Points& points : all) {
    for (std::size_t i = 0; i < points.size(); ++i) pooled.add(points[i]);
  }
  if (pooled.size() == 0) return {};
  const fronts::Extent best(pooled.at(fronts::layers_of(pooled).front()));
  fronts::Extent wider = best;
  for (const fronts::Points& points : all) {
    if (points.size() == 0) continue;
    const fronts::Point nearest = points[fronts::most_balanced(fronts::scaled(points, best))];
    for (std::size_t i = 0; i < objectives; ++i) wider.worst[i] = std::max(wider.worst[i], nearest[i]);
  }
  return wider.reference();
}

void measure_run(Run& run, const Facts& facts) {
  const auto volume = [&](const std::vector<std::vector<double>>& front) {
    return fronts::hypervolume(costs_of(front, facts), turned(facts.reference, facts));
  };
  run.objective = volume(*run.front);
  run.curve.clear();
  for (const auto& [seconds, evaluations, points] : run.earlier_fronts)
    run.curve.push_back({seconds, evaluations, volume(points)});
  run.curve.push_back({run.seconds, run.evaluations, *run.objective});
}

}  // namespace

bool measure_fronts(Experiment& experiment, Runs& runs) {
  for (std::size_t instance = 0; instance < experiment.instances.size(); ++instance) {
    Facts& facts = experiment.facts[instance];
    if (!facts.has_front()) continue;
    std::vector<Run*> own;
    std::vector<fronts::Points> costs;
    const std::string& label = experiment.instances[instance].label;
    for (auto run = runs.lower_bound({label, "", 0}); run != runs.end() && run->second.instance == label; ++run) {
      if (!run->second.front) continue;
      own.push_back(&run->second);
      costs.push_back(costs_of(*run->second.front, facts));
    }
    if (facts.reference.empty()) facts.reference = turned(common_reference(costs, facts.objectives.size()), facts);
    for (Run* run : own) {
      if (run->feasible) measure_run(*run, facts);
    }
  }
  return std::ranges::any_of(experiment.facts, &Facts::has_front);
}

}  // namespace metaopt::compare
