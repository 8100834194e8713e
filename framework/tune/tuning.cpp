#include "tune/tuning.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <metaopt/shown_text.hpp>

#include "base/files.hpp"
#include "compare/experiment/hypervolumes.hpp"
#include "compare/export/exports.hpp"
#include "compare/missing_runs.hpp"
#include "host/configure/routing.hpp"
#include "tune/report/page.hpp"
#include "tune/report/summary.hpp"
#include "tune/space_reader.hpp"
#include "tune/test_instances.hpp"

namespace metaopt::tune {
namespace {

using compare::Experiment;

/// To the final test, on each instance, from what the races have not needed.
constexpr std::uint64_t most_added_runs = 30;

compare::Entry contender_of(const std::string& spec) { return {compare::storable(spec), {{"algo", spec}}}; }

/// Of each of the two, on each instance: 6% of the budget in all.
std::uint64_t test_runs(std::uint64_t budget, std::size_t instances) {
  constexpr std::uint64_t fewest_in_all = 5;
  constexpr std::uint64_t fewest_for_races = 20;
  const std::uint64_t runs = std::max((fewest_in_all + instances - 1) / instances, 3 * budget / 100 / instances);
  if (const std::uint64_t test = 2 * runs * instances; budget < test + fewest_for_races) {
    throw InputError(fmt::format("--runs is the whole budget, and must be at least {}, since the final test takes {}",
                                 test + fewest_for_races, test));
  }
  return runs;
}

void refuse_seen_instances(const Experiment& training, const Experiment& test) {
  const auto whole_identity = [](const Experiment& experiment, compare::Identity identity) {
    identity.insert(experiment.shared.identity.begin(), experiment.shared.identity.end());
    identity.erase("target");
    return identity;
  };
  for (const compare::Entry& unseen : test.instances) {
    for (const compare::Entry& seen : training.instances) {
      if (whole_identity(test, unseen.identity) != whole_identity(training, seen.identity)) continue;
      throw InputError(fmt::format("--test {} is also tuned on, so it would flatter the winner", unseen.label));
    }
  }
}

/// What makes it this tuning, beside its instances.
void identify_tuning(Experiment& training, const std::vector<std::string>& specs, std::uint64_t budget,
                     const Experiment* unseen) {
  compare::Identity& identity = training.shared.identity;
  identity["algo"] = compare::storable(fmt::format("{}", fmt::join(specs, " and ")));
  identity["runs"] = std::to_string(budget);
  if (unseen == nullptr) return;
  std::vector<compare::Identity> tests(unseen->instances.size());
  std::ranges::transform(unseen->instances, tests.begin(), &compare::Entry::identity);
  std::ranges::sort(tests);
  identity["test"] = compare::dumped(tests);
}

/// Fronts keep the reference point of the first runs on their instance.
std::optional<std::vector<compare::Merit>> merits_of(const std::vector<Trial>& trials, Experiment& experiment,
                                                     compare::Folder& folder, compare::JobRunner& runner) {
  std::deque<compare::Entry> contenders;
  std::vector<compare::WantedRun> wanted;
  wanted.reserve(trials.size());
  for (const Trial& trial : trials)
    wanted.push_back(
        {trial.instance, &contenders.emplace_back(contender_of(*trial.spec)), experiment.seed + trial.repeat});
  do_missing_runs(experiment, wanted, folder, runner);
  compare::Runs runs;
  for (const compare::WantedRun& run : wanted) {
    const auto stored = folder.runs().find(run.key(experiment));
    if (stored == folder.runs().end()) return std::nullopt;
    time_own_success(runs.insert(*stored).first->second, experiment.target(run.instance),
                     experiment.facts[run.instance]);
  }
  measure_fronts(experiment, runs);
  std::vector<compare::Merit> merits;
  merits.reserve(wanted.size());
  for (const compare::WantedRun& run : wanted)
    merits.push_back(
        compare::merit_of(runs.at(run.key(experiment)), experiment.facts[run.instance], experiment.by_seconds()));
  return merits;
}

}  // namespace

compare::Outcome run_tuning(const host::Registry& registry, host::Options options, compare::WorkerPool::Start start,
                            const StopFlag* stop) {
  compare::CompareOptions own;
  std::vector<std::string> own_names = own.parameters().names();
  own_names.emplace_back("test");
  host::name_owners(options, host::plugins_named_in(registry, options), own_names);
  own.take_from(options);
  const std::vector<std::string> specs = host::take_all(options, "algo");
  const std::vector<std::string> tests = host::take_all(options, "test");
  const Space space = read_space(registry, specs);
  const TwoSets sets = split_instances(registry, options, tests);
  const auto experiment_of = [&](host::Options on, const std::vector<std::string>& contenders) {
    for (const std::string& spec : contenders) on.push_back({"algo", spec});
    return Experiment::from(registry, std::move(on), own_names);
  };

  Experiment training = experiment_of(sets.training, {space.defaults});
  Experiment test = tests.empty() ? training : experiment_of(sets.test, {space.defaults});
  if (!tests.empty()) refuse_seen_instances(training, test);
  const std::uint64_t budget = own.runs.value_or(1000);
  compare::CompareOptions of_test = own;
  of_test.out = std::filesystem::path(own.out) / test_folder;
  of_test.runs = test_runs(budget, test.instances.size());
  const compare::Exports checked(of_test.exports, of_test.out);
  training.is_tuning = true;
  identify_tuning(training, specs, budget, tests.empty() ? nullptr : &test);
  compare::JobRunner runner(registry, own.runner_settings(training, start, stop));
  prepare(training, own, registry, runner);
  if (!tests.empty()) prepare(test, of_test, registry, runner);  // so that a bad file is refused now
  if (runner.interrupted()) return {.json = "", .text = "", .was_interrupted = true};

  compare::Folder folder(own.out, training, own.seed, budget - 2 * *of_test.runs * test.instances.size());
  const Races races(space, training.instances.size(), training.runs, training.seed,
                    [&](const std::vector<Trial>& trials) { return merits_of(trials, training, folder, runner); });
  folder.measure(training);
  Findings findings(training, space, races, folder.runs(), !tests.empty());
  findings.races_are_over = !runner.interrupted();

  if (findings.needs_test() && !runner.interrupted()) {
    test = experiment_of(sets.test, {findings.leaders.front()->setting.spec, space.defaults});
    of_test.seed = training.seed + training.runs;
    *of_test.runs += std::min<std::uint64_t>(races.runs_left() / 2 / test.instances.size(), most_added_runs);
    prepare(test, of_test, registry, runner);
  }
  if (findings.needs_test() && !runner.interrupted()) {
    complete(test, of_test, runner, [&](const compare::Analysis& analysis) {
      if (!runner.interrupted()) findings.test.emplace(analysis);
    });
  }
  base::write_file(folder.report_path(), [&](std::FILE* file) { base::put(file, tuning_page(findings)); });
  return {compare::dumped(tuning_json(findings)) + "\n", printable(tuning_text(findings, own.out), "\n"), own.json,
          runner.interrupted(), findings.leaders.empty()};
}

}  // namespace metaopt::tune
