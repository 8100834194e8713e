#pragma once

#include <metaopt/component_set.hpp>
#include <metaopt/text_reader.hpp>

#include "host/plugins/registry.hpp"
#include "host/settings/arguments.hpp"

namespace metaopt::embed {

/// With their config files read. Only the first `most_words` may belong to no option.
inline host::Arguments arguments_from(const std::vector<std::string>& words, std::size_t most_words) {
  host::Arguments arguments = host::parse_arguments(words);
  if (arguments.words.size() > most_words) {
    throw InputError("unexpected " + excerpt(arguments.words[most_words]) + "; options start with --");
  }
  host::merge_configs(arguments);
  return arguments;
}

/// Takes --plugin out of the options.
inline host::Registry registry_for(host::Options& options, const ComponentSet& own) {
  host::Registry registry(host::take_all(options, "plugin"));
  registry.add(own);
  return registry;
}

}  // namespace metaopt::embed
