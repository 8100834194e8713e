#pragma once

#include <string>
#include <vector>

#include "host/plugins/component.hpp"

namespace metaopt::host {

/// Options sorted by whose they are, under their bare names.
struct RoutedOptions {
  Options problem;
  Options algorithm;
};

/// Throws an InputError for an option that is nobody's. `algorithm` may be null. `others` are the names of the options
/// that the caller has taken out already, for suggestions.
RoutedOptions route(const Registry& registry, const Options& options, const Component* problem,
                    const Component* algorithm, std::vector<std::string> others);

/// Warns of each option that the user typed and the host took, though the problem or the algorithm has one of its name.
void warn_of_shadowing(const std::vector<std::string>& typed, const std::vector<std::string>& host_names,
                       const Component& component);

/// Gives each flag that `yields` its owner's prefix, if the problem or the algorithm that `run` names has it.
/// As run.NAME it is always metaopt's own.
void yield_to_plugins(const Registry& registry, Options& options, const Options& run,
                      bool (*yields)(std::string_view name));

}  // namespace metaopt::host
