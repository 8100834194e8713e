#include "host/configure/routing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/services.hpp"
#include "base/suggest.hpp"
#include "host/settings/arguments.hpp"
#include "host/settings/flags.hpp"

namespace metaopt::host {
namespace {

/// Says which other components have the option, since that is the commonest reason for typing it.
[[noreturn]] void refuse_option(const Registry& registry, const std::string& typed, const std::string& bare,
                                const std::vector<const Component*>& chosen, std::vector<std::string> known) {
  for (const Component* component : chosen) {
    const std::vector<std::string> own = component->parameters.names();
    known.insert(known.end(), own.begin(), own.end());
  }
  for (const Component* component : chosen) {
    std::vector<std::string> owners;
    for (const Listing& listing : registry.all()) {
      const bool same_kind = listing.kind() == component->listing->kind();
      if (same_kind && Component(listing).parameters.named(bare) != nullptr) owners.push_back(listing.name());
    }
    if (owners.empty()) continue;
    throw InputError(fmt::format("the {0} '{1}' has no --{2}, which belongs to: {3}; see `metaopt describe {1}`",
                                 component->listing->kind(), component->listing->name(), bare, base::listed(owners)));
  }
  const std::string suggestion = bare == "runs"
                                     ? "; to repeat a run over many seeds, use `metaopt compare --runs N --out FOLDER`"
                                     : base::did_you_mean(bare, known, "--");
  throw detail::Refusal(
      detail::Refusal::Cause::unknown_option, typed,
      fmt::format("unknown option --{}{}", typed, suggestion.empty() ? "; see `metaopt --help`" : suggestion));
}

}  // namespace

RoutedOptions route(const Registry& registry, const Options& options, const Component* problem,
                    const Component* algorithm, std::vector<std::string> others) {
  RoutedOptions routed;
  for (const Option& option : options) {
    const PrefixedName name(option.name);
    const std::string& bare = name.bare;
    std::vector<const Component*> asked;
    if (algorithm != nullptr && name.owner != PrefixedName::Owner::problem) asked.push_back(algorithm);
    if (problem != nullptr && name.owner != PrefixedName::Owner::algorithm) asked.push_back(problem);
    std::vector<const Component*> owners = asked;
    std::erase_if(owners, [&](const Component* component) { return component->parameters.named(bare) == nullptr; });
    if (owners.empty()) refuse_option(registry, option.name, bare, asked, std::move(others));
    if (owners.size() > 1) {
      throw InputError(
          fmt::format("both the problem and the algorithm have --{0}; write --problem.{0} or --algo.{0}", bare));
    }
    (owners.front() == problem ? routed.problem : routed.algorithm).push_back({bare, option.value});
  }
  return routed;
}

void name_owners(Options& typed, const std::vector<const Listing*>& plugins, const std::vector<std::string>& others) {
  const auto is_hosts = [&](const std::string& name) {
    const bool names_plugins = name == "problem" || name == "algo" || name == "encoding";
    return (host_flag_role(name) && !names_plugins) || std::ranges::count(others, name) > 0;
  };
  for (const Listing* plugin : plugins) {
    for (const std::string& name : Component(*plugin).parameters.names()) {
      const std::string own = plugin->flag_prefix() + name;
      // Whoever has written the long form too means something else by the short one.
      if (!is_hosts(name) || std::ranges::count(typed, own, &Option::name) > 0) continue;
      for (Option& option : typed) {
        if (option.name != name) continue;
        base::warn(fmt::format("--{0} goes to '{1}', as --{2} would; metaopt's own option is --run.{0}", name,
                               plugin->name(), own));
        option.name = own;
      }
    }
  }
  for (Option& option : typed) {
    if (option.name.starts_with(run_prefix) && is_hosts(option.name.substr(run_prefix.size())))
      option.name.erase(0, run_prefix.size());
  }
}

std::vector<const Listing*> plugins_named_in(const Registry& registry, Options options) {
  std::vector<const Listing*> plugins;
  for (const std::string& spec : take_all(options, "problem"))
    std::ranges::copy(registry.named(abi::Problem::id, spec.substr(0, spec.find(' '))), std::back_inserter(plugins));
  for (const std::string& spec : take_all(options, "algo"))
    std::ranges::copy(registry.named(abi::Algorithm::id, parse_spec(spec).name), std::back_inserter(plugins));
  return plugins;
}

}  // namespace metaopt::host
