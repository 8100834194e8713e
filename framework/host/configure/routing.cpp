#include "host/configure/routing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/services.hpp"
#include "base/suggest.hpp"
#include "host/settings/run_spec.hpp"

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
      if (same_kind && Component(listing).parameters.find(bare) != nullptr) owners.push_back(listing.name());
    }
    if (owners.empty()) continue;
    throw InputError(fmt::format("the {0} '{1}' has no --{2}, which belongs to: {3}; see `metaopt describe {1}`",
                                 component->listing->kind(), component->listing->name(), bare, base::listed(owners)));
  }
  const std::string suggestion = base::did_you_mean(bare, known, "--");
  throw InputError(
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
    std::erase_if(owners, [&](const Component* component) { return component->parameters.find(bare) == nullptr; });
    if (owners.empty()) refuse_option(registry, option.name, bare, asked, std::move(others));
    if (owners.size() > 1) {
      throw InputError(
          fmt::format("both the problem and the algorithm have --{0}; write --problem.{0} or --algo.{0}", bare));
    }
    (owners.front() == problem ? routed.problem : routed.algorithm).push_back({bare, option.value});
  }
  return routed;
}

void yield_to_plugins(const Registry& registry, Options& options, const Options& run,
                      bool (*yields)(std::string_view)) {
  for (Option& option : options) {
    if (option.name.starts_with(run_prefix) && yields(option.name.substr(run_prefix.size()))) {
      option.name.erase(0, run_prefix.size());
      continue;
    }
    if (!yields(option.name)) continue;
    const RunSpec spec = RunSpec::from(run);
    const auto owner = std::ranges::find_if(registry.all(), [&](const Listing& listing) {
      const bool takes_part = (listing.kind() == "problem" && listing.name() == spec.problem) ||
                              (listing.kind() == "algorithm" && listing.name() == spec.algorithm);
      return takes_part && Component(listing).parameters.find(option.name) != nullptr;
    });
    if (owner != registry.all().end()) option.name.insert(0, owner->flag_prefix());
  }
}

void warn_of_shadowing(const std::vector<std::string>& typed, const std::vector<std::string>& host_names,
                       const Component& component) {
  for (const std::string& name : host_names) {
    const std::string own = component.listing->flag_prefix() + name;
    const auto has = [&](const std::string& flag) { return std::ranges::count(typed, flag) > 0; };
    if (component.parameters.find(name) == nullptr || !has(name) || has(own)) continue;
    base::warn(fmt::format("--{} is metaopt's own option; the parameter of '{}' is --{}", name,
                           component.listing->name(), own));
  }
}

}  // namespace metaopt::host
