#include "compare/statistics/analysis.hpp"

#include <algorithm>

#include "compare/experiment/success_rule.hpp"
#include "compare/statistics/merit.hpp"

namespace metaopt::compare {
namespace {

void test_pair(PairTest& pair, const Performance& first, const Performance& second, const Facts& facts,
               bool by_seconds) {
  if (!first.has_results() || !second.has_results()) return;
  std::vector<Merit> merits;
  for (const Performance* performance : {&first, &second}) {
    for (const Run* run : performance->runs) merits.push_back(merit_of(*run, facts, by_seconds));
  }
  std::ranges::sort(merits);
  const auto places = [&](const Performance& performance) {
    std::vector<double> found(performance.runs.size());
    std::ranges::transform(performance.runs, found.begin(), [&](const Run* run) {
      return static_cast<double>(std::ranges::lower_bound(merits, merit_of(*run, facts, by_seconds)) - merits.begin());
    });
    return found;
  };
  pair.test = mann_whitney(places(first), places(second));
  if (merits.front() == merits.back()) {
    pair.finding = PairTest::Finding::all_tied;
  } else if (first.runs_alike || second.runs_alike) {  // a test would count one result once for each seed
    pair.finding = PairTest::Finding::one_result;
  } else {
    pair.finding = std::min(first.runs.size(), second.runs.size()) < 2 ? PairTest::Finding::too_few_runs
                                                                       : PairTest::Finding::undecided;
  }
}

/// Only a faulty plugin makes proofs disagree, and then the best solution stands.
bool proves_more(const Run& run, const Run* proof, const Facts& facts) {
  if (!proves_optimum(run)) return proof == nullptr && run.status == "infeasible";
  return proof == nullptr || !proof->objective || !reaches(*proof->objective, *run.objective, facts);
}

Analysis::OfInstance analyse_instance(const Experiment& experiment, std::size_t instance, const Runs& runs) {
  Analysis::OfInstance found;
  const Facts& facts = experiment.facts[instance];
  found.has_goal = experiment.target(instance) || facts.satisfaction;
  for (const Entry& contender : experiment.contenders) {
    const std::string& label = experiment.instances[instance].label;
    std::vector<const Run*> own;
    const auto end = runs.upper_bound({label, contender.label, unlimited});
    for (auto run = runs.lower_bound({label, contender.label, 0}); run != end; ++run) own.push_back(&run->second);
    for (const Run* run : own) {
      if (proves_more(*run, found.proof, facts)) found.proof = run;
      if (run->arrival && run->stop != "solved") found.timed_by_curves = true;
    }
    if (found.performances.emplace_back(std::move(own), facts).successes > 0) found.has_goal = true;
  }
  for (std::size_t first = 0; first < found.performances.size(); ++first) {
    for (std::size_t second = first + 1; second < found.performances.size(); ++second) {
      const Performance& one = found.performances[first];
      const Performance& other = found.performances[second];
      PairTest pair{first, second};
      test_pair(pair, one, other, facts, experiment.by_seconds());
      found.pair_tests.push_back(pair);
    }
  }
  return found;
}

}  // namespace

double usable_objective(std::optional<double> objective, double violation, const Facts& facts) {
  if (objective && violation == 0) return *objective;
  return facts.maximizes ? -infinity : infinity;
}

Performance::Performance(std::vector<const Run*> its_runs, const Facts& facts) : runs(std::move(its_runs)) {
  std::vector<double> objectives;
  std::vector<double> times;
  std::vector<double> times_to_goal;
  std::vector<double> efforts;
  double all_seconds = 0;
  double all_effort = 0;
  for (const Run* run : runs) {
    successes += run->success ? 1 : 0;
    failures += run->failed() ? 1 : 0;
    idle_runs += !run->failed() && !run->nodes && run->iterations == 0 ? 1 : 0;
    counts_nodes = counts_nodes || run->nodes;
    objectives.push_back(usable_objective(run->objective, run->violation, facts));
    times.push_back(run->seconds);
    all_seconds += times_to_goal.emplace_back(run->seconds_to_goal());
    if (run->failed()) continue;
    efforts.push_back(static_cast<double>(run->nodes.value_or(run->evaluations)));
    all_effort += static_cast<double>(run->effort_to_goal());
  }
  success_interval = wilson_interval(successes, runs.size());
  expected_seconds = successes > 0 ? all_seconds / static_cast<double>(successes) : infinity;
  expected_effort = successes > 0 && failures == 0 ? all_effort / static_cast<double>(successes) : infinity;
  if (!has_results()) return;
  objective = Quartiles::of(std::move(objectives));
  seconds = Quartiles::of(std::move(times));
  seconds_to_goal = Quartiles::of(std::move(times_to_goal));
  effort = Quartiles::of(std::move(efforts));
  runs_alike = runs.size() > 1 && std::ranges::all_of(runs, [&](const Run* run) { return same_path(*runs[0], *run); });
}

Analysis::Analysis(const Experiment& of, const Runs& runs) : experiment(of), runs_done(runs.size()) {
  for (std::size_t i = 0; i < of.instances.size(); ++i) instances.push_back(analyse_instance(of, i, runs));
  std::vector<PairTest*> tested;
  std::vector<double> p_values;
  for (OfInstance& instance : instances) {
    for (const Performance& performance : instance.performances) failures += performance.failures;
    for (PairTest& pair : instance.pair_tests) {
      if (!pair.tested()) continue;
      tested.push_back(&pair);
      p_values.push_back(pair.test.p);
    }
  }
  tests = tested.size();
  const std::vector<double> corrected = holm(p_values);
  for (std::size_t i = 0; i < tests; ++i) {
    tested[i]->corrected_p = corrected[i];
    if (corrected[i] >= significance_level) continue;
    tested[i]->finding =
        tested[i]->test.effect > 0.5 ? PairTest::Finding::first_better : PairTest::Finding::second_better;
  }
}

}  // namespace metaopt::compare
