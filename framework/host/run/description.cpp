#include "host/run/description.hpp"

#include <algorithm>

namespace metaopt::host {
namespace {

Options settings_of(const Setup& setup, const Engine& engine, const base::Record& names, RunOptions run) {
  Options options = as_options({{"plugin", setup.registry.user_libraries()}});
  const auto append = [&](const base::Record& record, const ParameterList& parameters, const std::string& prefix) {
    for (Option& option : as_options(parameters.anchored(record), prefix)) options.push_back(std::move(option));
  };
  const ConfiguredAlgorithm& algorithm = engine.named().algorithm();
  run.threads.reset();
  append(names, {}, "");
  append(run.record(), run.parameters(), "");
  append(run.front_parameters().record(), {}, "");
  append(setup.problem.given(), setup.problem.component().parameters, problem_prefix);
  append(algorithm.record(), algorithm.component().parameters, algorithm_prefix);
  for (const StageSpec& stage : engine.stages()) {
    options.insert(options.end(), {{StageSpec::brief_option, stage.brief}, {StageSpec::whole_option, stage.whole}});
    if (stage.takes_turns()) options.push_back({StageSpec::share_option, base::to_text(stage.share)});
  }
  return options;
}

base::Record config_of(const Setup& setup, const Engine& engine, base::Record all) {
  RunOptions run = setup.run;
  const auto in_force = [](std::uint64_t limit) { return limit == unlimited ? std::nullopt : std::optional(limit); };
  if (!run.max_evaluations) run.max_evaluations = in_force(engine.budget().evaluations);
  run.max_iterations = in_force(engine.budget().iterations);
  run.stall = in_force(engine.budget().stall);
  const base::Record own = run.record();
  const auto append = [&](const base::Record& record, const base::Record& rival, const std::string& prefix) {
    for (const auto& [name, value] : record) {
      const auto has_it = [&wanted = name](const base::Record& other) {
        return std::ranges::count(other, wanted, &base::Field::name) > 0;
      };
      all.push_back({has_it(own) || has_it(rival) || has_it(all) ? prefix + name : name, value});
    }
  };
  const base::Record& of_problem = setup.problem.component().settings;
  const base::Record& of_algorithm = engine.named().algorithm().record();
  append(of_problem, of_algorithm, problem_prefix);
  append(of_algorithm, of_problem, algorithm_prefix);
  all.insert(all.end(), own.begin(), own.end());
  if (setup.problem->view<abi::Objectives>() == nullptr) return all;
  if (abi::front_objectives(*setup.problem) != nullptr) run.front.size = run.front.shown();
  append(run.front_parameters().record(), {}, std::string(run_prefix));
  return all;
}

}  // namespace

RunDescription::RunDescription(const Setup& setup, const Engine& engine)
    : inner_files(engine.named().algorithm().files(false)) {
  for (const auto& own : engine.stages().empty() ? Engine::Runs() : engine.runs())
    inner_files.merge(own->algorithm().files(true));
  RunOptions run = setup.run;
  for (const auto& [flag, list] : {std::pair("init", &run.initializers), std::pair("repair", &run.repairs)})
    *list = engine.run(0).algorithm().run_slot(flag).text();
  for (Swap& planned : run.swaps) {
    const std::unique_ptr<Portfolio> trial = engine.named().algorithm().try_out(planned.slot, planned.operators);
    planned.operators = trial->text();
    inner_files.merge(trial->files());
  }
  const base::Record names{{"problem", setup.problem.component().listing->name()},
                           {"encoding", std::string(setup.problem->encoding().name())},
                           {"algo", setup.algorithm.name()}};
  settings = settings_of(setup, engine, names, run);
  config = config_of(setup, engine, names);
}

}  // namespace metaopt::host
