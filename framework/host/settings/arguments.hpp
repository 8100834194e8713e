#pragma once

#include <string>
#include <vector>

#include "host/settings/options.hpp"

// From text to options: the command line, config files and SPECs.

namespace metaopt::host {

struct Arguments {
  Options options;
  std::vector<std::string> words;  ///< whatever belongs to no option
  Options configs = {};            ///< the --config options, once their files are merged in
};

/// An option takes the next word as its value, unless it is one of the host's switches or the word is an option too.
Arguments parse_arguments(const std::vector<std::string>& arguments);

/// Puts the settings of the --config file, if there is one, under the options.
Options with_config(Options options);
/// The same, and notes the files in `configs`.
void merge_configs(Arguments& arguments);

/// An algorithm's name with its flags.
struct Spec {
  std::string name;
  Options options;
};
Spec parse_spec(const std::string& text);
std::string spec_text(const Spec& spec);

}  // namespace metaopt::host
