#include "compare/experiment/experiment.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <metaopt/abi/algorithm.hpp>
#include <metaopt/text_reader.hpp>

#include "base/services.hpp"
#include "base/suggest.hpp"
#include "compare/experiment/sweep.hpp"
#include "compare/json.hpp"
#include "host/configure/routing.hpp"
#include "host/configure/setup.hpp"
#include "host/settings/arguments.hpp"
#include "report/text.hpp"
#include "runner/checkpoint/checkpoint_file.hpp"

namespace metaopt::compare {
namespace {

constexpr std::size_t most_instances = 1000;
constexpr std::array limit_names{"time-limit", "max-evals", "max-iterations", "stall", "target"};

std::filesystem::file_time_type time_of_change(const std::string& path) {
  std::error_code absent;
  return std::filesystem::last_write_time(path, absent);
}

std::string bare_name(const host::Option& option) { return option.name.substr(option.name.find('.') + 1); }

/// Fills in the entry's identity and files. The first of `owners` that has an option decides what its value means.
void identify(Entry& entry, const host::Options& options, std::initializer_list<const host::ParameterList*> owners) {
  for (const host::Option& option : options) {
    const std::string name = bare_name(option);
    std::string value = option.value.value_or("true");
    for (const host::ParameterList* owner : owners) {
      const host::Parameter* parameter = owner->named(name);
      if (parameter == nullptr) continue;
      if (parameter->type == abi::ValueType::portfolio || parameter->type == abi::ValueType::subsearch) break;
      parameter->set(option.value, "--" + option.name);
      value = base::to_text(parameter->value());
      if (parameter->type == abi::ValueType::file) {
        entry.files[value] = time_of_change(value);
        value = content_identity(value);
      }
      break;
    }
    std::string& known = entry.identity[name];
    known = storable(name == "swap" && !known.empty() ? fmt::format("{} {}", known, value) : value);
  }
}

/// Takes out the values of a problem's parameter, if they tell instances apart.
host::Options take_variants(host::Options& options, const host::Parameter& parameter) {
  const bool listable = parameter.type == abi::ValueType::integer || parameter.type == abi::ValueType::real ||
                        parameter.type == abi::ValueType::choice;
  if (!listable && parameter.type != abi::ValueType::file) return {};
  const auto names_it = [&](const host::Option& option) {
    return option.value && (option.name == parameter.name || option.name == "problem." + parameter.name);
  };
  host::Options variants;
  for (const host::Option& option : options) {
    if (!names_it(option)) continue;
    for (const std::string& value : listable ? host::split(*option.value, ',') : std::vector{*option.value}) {
      variants.push_back({option.name, value});
    }
  }
  if (variants.size() < 2 && parameter.name != "n" && parameter.name != "instance") return {};
  std::erase_if(options, names_it);
  return variants;
}

/// A file goes by its name, unless another has the same.
std::string variant_label(const host::Option& variant, const host::Options& all, const host::Parameter& parameter) {
  if (parameter.type != abi::ValueType::file) return parameter.name + "=" + *variant.value;
  const auto file_name = [](const host::Option& option) { return std::filesystem::path(*option.value).filename(); };
  return std::ranges::count(all, file_name(variant), file_name) > 1 ? *variant.value : file_name(variant).string();
}

std::vector<Entry> take_instances(host::Options& options, const host::Component& problem) {
  std::vector<Entry> instances(1);
  for (const host::Parameter& parameter : problem.parameters.all) {
    const host::Options variants = take_variants(options, parameter);
    if (variants.empty()) continue;
    if (instances.size() * variants.size() > most_instances) {
      throw InputError(fmt::format("a comparison has at most {} instances", most_instances));
    }
    for (const Entry& earlier : std::exchange(instances, {})) {
      for (const host::Option& variant : variants) {
        Entry& instance = instances.emplace_back(earlier);
        instance.label += (earlier.label.empty() ? "" : " ") + storable(variant_label(variant, variants, parameter));
        instance.options.push_back(variant);
      }
    }
  }
  for (Entry& instance : instances) {
    if (instance.label.empty()) instance.label = problem.listing->name();
    identify(instance, instance.options, {&problem.parameters});
  }
  return instances;
}

/// Several targets go to the instances, in order. A single one stays among the options that all runs share.
void deal_targets(host::Options& options, std::vector<Entry>& instances) {
  host::Options rest = options;
  std::vector<std::string> targets;
  for (const std::string& list : host::take_all(rest, "target")) {
    std::ranges::move(host::split(list, ','), std::back_inserter(targets));
  }
  if (targets.size() < 2) return;
  if (targets.size() != instances.size()) {
    std::vector<std::string> labels(instances.size());
    std::ranges::transform(instances, labels.begin(), &Entry::label);
    throw InputError(fmt::format("--target has {} values for {}; give one for all, or one for each in this order: {}",
                                 targets.size(), report::counted(instances.size(), "instance"),
                                 fmt::join(labels, ", ")));
  }
  options = std::move(rest);
  host::RunOptions run;
  const host::ParameterList host_parameters = run.parameters();
  for (std::size_t i = 0; i < instances.size(); ++i) {
    instances[i].options.push_back({"target", targets[i]});
    identify(instances[i], {instances[i].options.back()}, {&host_parameters});
  }
}

void refuse_repeats(const std::vector<Entry>& entries, const char* what) {
  for (const Entry& entry : entries) {
    if (std::ranges::count(entries, entry.label, &Entry::label) == 1) continue;
    throw InputError(fmt::format("the {} {} is given twice", what, excerpt(entry.label)));
  }
}

void refuse_second_problem(host::Options options) {
  const std::vector<std::string> names = host::take_all(options, "problem");
  const auto other = std::ranges::find_if(names, [&](const std::string& name) { return name != names.front(); });
  if (other == names.end()) return;
  throw InputError(fmt::format("--problem is given as {} and as {}; a comparison has one problem, so make one for each",
                               excerpt(names.front()), excerpt(*other)));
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

Entry make_contender(const host::Registry& registry, const std::string& text, const host::Component& problem,
                     const host::Options& shared, const std::vector<std::string>& others) {
  host::Spec spec = host::parse_spec(text);
  const host::Component algorithm(*registry.require(abi::Algorithm::id, spec.name).front());
  host::name_owners(spec.options, {problem.listing, algorithm.listing});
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
  host::route(registry, without_host_options(shared), &problem, &algorithm, known);
  const auto routed = host::route(registry, without_host_options(spec.options), &problem, &algorithm, known);
  if (!routed.problem.empty()) refuse(routed.problem.front().name);

  Entry contender{storable(std::string(trimmed(text))), {{"algo", text}}, {}};
  identify(contender, spec.options, {&host_parameters, &algorithm.parameters});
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

std::string content_identity(const std::string& path) {
  if (std::error_code ignored; std::filesystem::is_other(path, ignored)) {
    throw InputError(fmt::format("every run reads {} again, so it must be a file, not a pipe or a device", path));
  }
  const runner::Fingerprint file = runner::Fingerprint::of("", path);
  return fmt::format("{} bytes, CRC-64 {:016x}", file.size, file.checksum);
}

Experiment Experiment::from(const host::Registry& registry, host::Options options,
                            const std::vector<std::string>& others) {
  const auto refuse_missing = [&](const char* option, const char* kind) {
    throw InputError(fmt::format("--{} is missing; there are: {}", option, base::listed(registry.names(kind))));
  };
  options = host::canonical(std::move(options));
  refuse_second_problem(options);
  const std::optional<std::string> name = host::take(options, "problem");
  if (!name) refuse_missing("problem", abi::Problem::id);
  const std::vector<std::string> specs = swept(registry, host::take_all(options, "algo"));
  if (specs.empty()) refuse_missing("algo", abi::Algorithm::id);
  const host::Component problem(*host::problem_listings(registry, *name, host::value_of(options, "encoding")).front());

  Experiment experiment;
  experiment.problem = problem.listing->name();
  experiment.problem_summary = problem.listing->entry->summary;
  experiment.instances = take_instances(options, problem);
  deal_targets(options, experiment.instances);
  warn_of_overridden(options);
  for (const std::string& text : specs) {
    experiment.contenders.push_back(make_contender(registry, text, problem, options, others));
  }
  refuse_repeats(experiment.instances, "instance");
  refuse_repeats(experiment.contenders, "contender");
  host::RunOptions run;
  const host::ParameterList host_parameters = run.parameters();
  const host::Component algorithm(
      *registry.require(abi::Algorithm::id, experiment.contenders.front().identity.at("algo")).front());
  experiment.shared.options = options;
  identify(experiment.shared, options, {&host_parameters, &problem.parameters, &algorithm.parameters});
  experiment.shared.identity["problem"] = experiment.problem;
  settle_limits(experiment);
  return experiment;
}

void Experiment::require_unchanged_files(std::size_t instance, std::size_t contender) const {
  for (const Entry* entry : {&instances[instance], &contenders[contender], &shared}) {
    for (const auto& [path, time] : entry->files) {
      if (time_of_change(path) == time) continue;
      throw InputError(
          fmt::format("{} has changed during the comparison; with its old content, the same command goes on", path));
    }
  }
}

std::optional<double> Experiment::target(std::size_t instance) const {
  const std::optional<std::string> own = host::value_of(instances[instance].options, "target");
  if (!own) return limits.target;
  host::Options options{{"target", own}};
  host::RunOptions run;
  run.take_from(options);
  return run.target;
}

host::Options Experiment::options_of(std::size_t instance, std::size_t contender, std::uint64_t run_seed) const {
  host::Options options{{"problem", problem}};
  for (const Entry* entry : {&instances[instance], &contenders[contender], &shared}) {
    options.insert(options.end(), entry->options.begin(), entry->options.end());
  }
  options.push_back({"seed", std::to_string(run_seed)});
  return options;
}

}  // namespace metaopt::compare
