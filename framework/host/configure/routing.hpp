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

/// Throws an InputError for an option that is nobody's. Either component may be null. `others` are the names of the
/// options that the caller has taken out already, for suggestions.
RoutedOptions route(const Registry& registry, const Options& options, const Component* problem,
                    const Component* algorithm, std::vector<std::string> others);

/// The one rule for a plugin's parameter that has the name of one of metaopt's own flags, or of one of `others`: the
/// plugin gets the short name, so that a new flag breaks no plugin, and metaopt's own is run.NAME. Typed options pass
/// through here once. From then on the plugin's has its prefix, and a bare name is metaopt's.
void name_owners(Options& typed, const std::vector<const Listing*>& plugins,
                 const std::vector<std::string>& others = {});

/// The problems and the algorithms that the options name, as far as they exist.
std::vector<const Listing*> plugins_named_in(const Registry& registry, Options options);

}  // namespace metaopt::host
