#include "host/run/description.hpp"

#include <algorithm>

namespace metaopt::host {

RunDescription::RunDescription(const Setup& setup, const SingleRun& run)
    : setup_(setup),
      algorithm_record_(run.algorithm().record()),
      set_by_operators_(run.algorithm().set_by_operators()),
      budget_(run.budget_in_force()),
      plan_(run.algorithm()->plan()),
      has_tasks_(run.algorithm().object().as<abi::TaskWorker>() != nullptr),
      inner_files_(run.algorithm().inner_files()) {
  for (const Swap& planned : setup_.run.swaps) {
    const std::unique_ptr<Portfolio> trial = run.algorithm().try_out(planned.slot, planned.operators);
    swaps_.push_back({planned.iteration, planned.slot, trial->text()});
    inner_files_.merge(trial->files());
  }
}

void RunDescription::add_stages(std::vector<StageSpec> stages, const Budget& budget, Paths files) {
  stages_ = std::move(stages);
  budget_ = budget;
  inner_files_.merge(files);
}

Options RunDescription::settings() const {
  const Component& problem = setup_.problem.component();
  Options options = as_options({{"plugin", setup_.registry.user_libraries()},
                                {"problem", problem.listing->name()},
                                {"encoding", std::string(setup_.problem->encoding().name())},
                                {"algo", setup_.algorithm.name()}});
  const auto append = [&](const base::Record& record, const ParameterList& parameters, const std::string& prefix) {
    for (Option& option : as_options(parameters.anchored(record), prefix)) options.push_back(std::move(option));
  };
  RunOptions run = setup_.run;
  run.threads.reset();
  run.swaps = swaps_;
  append(run.record(), run.parameters(), "");
  append(run.front.parameters().record(), run.front.parameters(), std::string(run_prefix));
  append(setup_.problem.given(), problem.parameters, problem_prefix);
  append(algorithm_record_, Component(setup_.algorithm).parameters, algorithm_prefix);
  for (const StageSpec& stage : stages_) {
    options.insert(options.end(), {{StageSpec::brief_option, stage.brief}, {StageSpec::whole_option, stage.whole}});
  }
  return options;
}

base::Record RunDescription::config() const {
  RunOptions run = setup_.run;
  const auto in_force = [](std::uint64_t limit) { return limit == unlimited ? std::nullopt : std::optional(limit); };
  if (!run.max_evaluations) run.max_evaluations = in_force(budget_.evaluations);
  run.max_iterations = in_force(budget_.iterations);
  run.stall = in_force(budget_.stall);
  base::Record all{{"problem", setup_.problem.component().listing->name()},
                   {"encoding", std::string(setup_.problem->encoding().name())},
                   {"algo", setup_.algorithm.name()}};
  const base::Record own = run.record();
  const base::Record& of_problem = setup_.problem.component().settings;
  const auto append = [&](const base::Record& record, const base::Record& rival, const std::string& prefix) {
    for (const auto& [name, value] : record) {
      const bool taken = std::ranges::count(own, name, &base::Field::name) +
                             std::ranges::count(rival, name, &base::Field::name) +
                             std::ranges::count(all, name, &base::Field::name) >
                         0;
      all.push_back({taken ? prefix + name : name, value});
    }
  };
  append(of_problem, algorithm_record_, problem_prefix);
  append(algorithm_record_, of_problem, algorithm_prefix);
  all.insert(all.end(), own.begin(), own.end());
  if (setup_.problem->view<abi::Objectives>() == nullptr) return all;
  if (abi::front_objectives(*setup_.problem) != nullptr) run.front.size = run.front.shown();
  append(run.front.parameters().record(), {}, std::string(run_prefix));
  return all;
}

}  // namespace metaopt::host
