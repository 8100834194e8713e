#include "compare/experiment/experiment.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <metaopt/abi/algorithm.hpp>
#include <metaopt/text_reader.hpp>

#include "base/services.hpp"
#include "base/suggest.hpp"
#include "compare/experiment/instances.hpp"
#include "compare/experiment/sweep.hpp"
#include "compare/json.hpp"
#include "host/configure/routing.hpp"
#include "host/configure/setup.hpp"
#include "host/settings/arguments.hpp"

namespace metaopt::compare {
namespace {

constexpr std::array limit_names{"time-limit", "max-evals", "max-iterations", "stall", "target"};

void refuse_repeats(const std::vector<Entry>& entries, const char* what) {
  for (const Entry& entry : entries) {
    if (std::ranges::count(entries, entry.label, &Entry::label) == 1) continue;
    throw InputError(fmt::format("the {} {} is given twice", what, excerpt(entry.label)));
  }
}

/// `metaopt --help` lists them, so they are not called unknown.
void refuse_outputs(const host::Options& options) {
  for (const host::Option& option : options) {
    if (host::host_flag_role(option.name) != host::FlagRole::output) continue;
    throw InputError(
        fmt::format("--{0} is for a single run, and here all results go into the --out folder; to get it for "
                    "a row of runs.csv, give `metaopt` --{0} with that row's instance, algorithm and seed",
                    option.name));
  }
}

/// --algo and --instance add up when they are repeated, so a user may expect that of any option.
void warn_of_overridden(const host::Options& shared) {
  for (const auto& [name, value] : shared) {
    const std::optional<std::string> last = host::value_of(shared, name);
    if (name == "swap" || !value || value == last) continue;
    base::warn(
        fmt::format("--{} is given more than once, and only the last, {}, counts; to compare its values, put "
                    "each in an --algo of its own",
                    name, excerpt(last.value_or(""))));
  }
}

host::Options without_host_options(host::Options options) {
  host::RunOptions().take_from(options);
  host::take_all(options, "encoding");
  return options;
}

Entry make_contender(const host::Registry& registry, const std::string& text, const std::vector<NamedProblem>& problems,
                     const host::Options& shared, const std::vector<std::string>& others) {
  host::Spec spec = host::parse_spec(text);
  const host::Component algorithm(*registry.require(abi::Algorithm::id, spec.name).front());
  std::vector<const host::Listing*> plugins;
  plugins.reserve(problems.size() + 1);
  for (const NamedProblem& problem : problems) plugins.push_back(problem.component.listing);
  plugins.push_back(algorithm.listing);
  host::name_owners(spec.options, plugins);
  refuse_outputs(spec.options);
  spec.options = host::canonical(std::move(spec.options));
  const auto refuse = [&](const std::string& name) {
    throw InputError(fmt::format("--{} holds for all contenders; put it outside \"{}\"", name, text));
  };
  for (const host::Option& option : spec.options) {
    const std::array reserved{"seed",   "threads",    "problem",   "algo",    "plugin",
                              "target", "front-size", "reference", "weights", "limits"};
    if (std::ranges::count(reserved, option.name) > 0) refuse(option.name);
  }
  host::RunOptions run;
  const host::ParameterList host_parameters = run.parameters();
  std::vector<std::string> known = host_parameters.names();
  known.insert(known.end(), others.begin(), others.end());
  for (const NamedProblem& problem : problems) {
    host::route(registry, without_host_options(shared), &problem.component, &algorithm, known);
    const auto routed =
        host::route(registry, without_host_options(spec.options), &problem.component, &algorithm, known);
    if (!routed.problem.empty()) refuse(routed.problem.front().name);
  }

  Entry contender{storable(std::string(trimmed(text))), {{"algo", text}}};
  contender.identify(spec.options, {&host_parameters, &algorithm.parameters});
  contender.identity["algo"] = algorithm.listing->name();
  return contender;
}

/// The budget and the target of a contender's runs.
host::Options limits_of(const Entry& shared, const Entry& contender) {
  host::Options limits;
  for (const char* name : limit_names) {
    const Identity& source = contender.identity.contains(name) ? contender.identity : shared.identity;
    if (source.contains(name)) limits.push_back({name, source.at(name)});
  }
  return limits;
}

void settle_limits(Experiment& experiment) {
  const Entry& first = experiment.contenders.front();
  host::Options limits = limits_of(experiment.shared, first);
  for (const Entry& contender : experiment.contenders) {
    const host::Options own = limits_of(experiment.shared, contender);
    for (const char* name : limit_names) {
      if (host::value_of(own, name) == host::value_of(limits, name)) continue;
      throw InputError(
          fmt::format("\"{}\" and \"{}\" differ in --{}; a comparison needs equal budgets, so give it "
                      "once, outside --algo",
                      first.label, contender.label, name));
    }
  }
  experiment.limits.take_from(limits);
  if (experiment.limits.has_budget()) return;
  // The algorithms' own default budgets differ.
  experiment.limits.time_limit = 1;
  experiment.shared.options.push_back({"time-limit", "1"});
  experiment.shared.identity["time-limit"] = "1";
}

}  // namespace

Experiment Experiment::from(const host::Registry& registry, host::Options options,
                            const std::vector<std::string>& others) {
  options = host::canonical(std::move(options));
  refuse_outputs(options);
  const std::vector<NamedProblem> problems = take_problems(registry, options);
  const std::vector<std::string> specs = swept(registry, host::take_all(options, "algo"));
  if (specs.empty())
    throw InputError("--algo is missing; there are: " + base::listed(registry.names(abi::Algorithm::id)));

  Experiment experiment;
  for (const NamedProblem& problem : problems) {
    if (std::ranges::count(experiment.problems, problem.component.listing->name()) == 0)
      experiment.problems.push_back(problem.component.listing->name());
  }
  const host::Component& problem = problems.front().component;
  if (experiment.problems.size() == 1) experiment.problem_summary = fmt::format("{}.", problem.listing->entry->summary);
  experiment.instances = take_instances(options, problems);
  warn_of_overridden(options);
  for (const std::string& text : specs) {
    experiment.contenders.push_back(make_contender(registry, text, problems, options, others));
  }
  refuse_repeats(experiment.instances, "instance");
  refuse_repeats(experiment.contenders, "contender");
  host::RunOptions run;
  const host::ParameterList host_parameters = run.parameters();
  const host::Component algorithm(
      *registry.require(abi::Algorithm::id, experiment.contenders.front().identity.at("algo")).front());
  if (problems.size() == 1) options.insert(options.begin(), {"problem", experiment.problems.front()});
  experiment.shared.options = options;
  experiment.shared.identify(options, {&host_parameters, &problem.parameters, &algorithm.parameters});
  settle_limits(experiment);
  return experiment;
}

std::optional<double> Experiment::target(std::size_t instance) const {
  const std::optional<std::string> own = host::value_of(instances[instance].options, "target");
  if (!own) return limits.target;
  host::Options options{{"target", own}};
  host::RunOptions run;
  run.take_from(options);
  return run.target;
}

host::Options Experiment::options_of(std::size_t instance, const Entry& contender, std::uint64_t run_seed) const {
  host::Options options;
  for (const Entry* entry : {&instances[instance], &contender, &shared}) {
    options.insert(options.end(), entry->options.begin(), entry->options.end());
  }
  std::ranges::stable_partition(options, [](const host::Option& option) { return option.name == "problem"; });
  options.push_back({"seed", std::to_string(run_seed)});
  return options;
}

}  // namespace metaopt::compare
