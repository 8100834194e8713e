#include "compare/experiment/instances.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "compare/json.hpp"
#include "host/settings/flags.hpp"
#include "report/table.hpp"

namespace metaopt::compare {
namespace {

void require_room(std::size_t instances) {
  constexpr std::size_t most = 1000;
  if (instances > most) throw InputError(fmt::format("a comparison has at most {} instances", most));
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

void add_to_instance(Entry& instance, const host::Option& option, const std::string& label) {
  instance.label += (instance.label.empty() ? "" : " ") + storable(label);
  instance.options.push_back(option);
}

/// Every combination of the variants, each added to `first`.
std::vector<Entry> take_combinations(host::Options& options, const host::Component& problem, Entry first) {
  std::vector<Entry> instances{std::move(first)};
  for (const host::Parameter& parameter : problem.parameters.all) {
    const host::Options variants = take_variants(options, parameter);
    if (variants.empty()) continue;
    require_room(instances.size() * variants.size());
    for (const Entry& earlier : std::exchange(instances, {})) {
      for (const host::Option& variant : variants)
        add_to_instance(instances.emplace_back(earlier), variant, variant_label(variant, variants, parameter));
    }
  }
  return instances;
}

std::vector<Entry> instances_beside_others(const NamedProblem& problem) {
  const std::string name = problem.component.listing->name();
  host::Options rest = problem.options;
  std::vector<Entry> instances = take_combinations(rest, problem.component, {name, {{"problem", name}}});
  for (Entry& instance : instances) {
    for (const host::Option& option : rest)
      add_to_instance(instance, option, option.value ? fmt::format("{}={}", option.name, *option.value) : option.name);
  }
  return instances;
}

/// Several targets go to the instances, in order. A single one stays among the options that all runs share.
void deal_targets(host::Options& options, std::vector<Entry>& instances, bool may_share) {
  host::Options rest = options;
  const std::vector<std::string> targets = take_targets(rest);
  if (targets.empty() || (targets.size() == 1 && may_share)) return;
  if (targets.size() != instances.size()) {
    std::vector<std::string> labels(instances.size());
    std::ranges::transform(instances, labels.begin(), &Entry::label);
    throw InputError(fmt::format(
        "--target has {} for {}; give {}one for each in this order: {}", report::counted(targets.size(), "value"),
        report::counted(instances.size(), "instance"), may_share ? "one for all, or " : "", fmt::join(labels, ", ")));
  }
  options = std::move(rest);
  host::RunOptions run;
  const host::ParameterList host_parameters = run.parameters();
  for (std::size_t i = 0; i < instances.size(); ++i) {
    instances[i].options.push_back({"target", targets[i]});
    instances[i].identify({instances[i].options.back()}, {&host_parameters});
  }
}

}  // namespace

std::vector<std::string> take_targets(host::Options& options) {
  std::vector<std::string> targets;
  for (const std::string& list : host::take_all(options, "target"))
    std::ranges::move(host::split(list, ','), std::back_inserter(targets));
  return targets;
}

std::vector<Entry> take_instances(host::Options& options, const std::vector<NamedProblem>& problems) {
  host::RunOptions run;
  const host::ParameterList host_parameters = run.parameters();
  const bool is_alone = problems.size() == 1;
  std::vector<Entry> all;
  for (const NamedProblem& problem : problems) {
    for (Entry& instance :
         is_alone ? take_combinations(options, problem.component, {}) : instances_beside_others(problem)) {
      if (instance.label.empty()) instance.label = problem.component.listing->name();
      instance.identify(instance.options, {&problem.component.parameters, &host_parameters});
      all.push_back(std::move(instance));
    }
    require_room(all.size());
  }
  deal_targets(options, all, is_alone);
  return all;
}

}  // namespace metaopt::compare
