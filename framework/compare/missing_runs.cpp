#include "compare/missing_runs.hpp"

#include <tuple>

namespace metaopt::compare {

std::vector<WantedRun> all_runs(const Experiment& experiment) {
  std::vector<WantedRun> all;
  for (std::uint64_t run = 0; run < experiment.runs; ++run) {
    for (std::size_t instance = 0; instance < experiment.instances.size(); ++instance) {
      for (const Entry& contender : experiment.contenders) all.push_back({instance, &contender, experiment.seed + run});
    }
  }
  return all;
}

void do_missing_runs(const Experiment& experiment, std::vector<WantedRun> wanted, Folder& folder, JobRunner& runner) {
  std::erase_if(wanted, [&](const WantedRun& run) { return folder.runs().contains(run.key(experiment)); });
  const auto job = [&](std::size_t index) {
    const auto [instance, contender, seed] = wanted[index];
    return Job{experiment.is_tuning ? Job::Task::score : Job::Task::run,
               experiment.options_of(instance, *contender, seed)};
  };
  const auto take = [&](std::size_t index, const Answer& answer) {
    for (const Entry* entry :
         {&experiment.instances[wanted[index].instance], wanted[index].contender, &experiment.shared})
      entry->require_unchanged_files();
    const Json json = answer.json();
    Run run = json.contains("error") ? Run::failure(json.at("error"), answer.seconds) : Run::from(json);
    std::tie(run.instance, run.algorithm, run.seed) = wanted[index].key(experiment);
    folder.add(std::move(run));
  };
  const std::size_t before = folder.runs().size();
  runner.run({"runs", wanted.size(), job, take, before,
              experiment.total_runs() - std::min<std::uint64_t>(experiment.total_runs(), before + wanted.size())});
}

}  // namespace metaopt::compare
