#include <fmt/format.h>
#include <fmt/ranges.h>

#include <metaopt/text_reader.hpp>

#include "base/files.hpp"
#include "base/suggest.hpp"
#include "cli/command.hpp"
#include "host/plugins/component.hpp"
#include "host/settings/flags.hpp"
#include "report/text.hpp"

namespace metaopt::cli {
namespace {

std::string component_text(const host::Listing& listing) {
  std::string text = fmt::format("{}/{}: {}\n", listing.kind(), listing.name(), listing.entry->summary);
  if (listing.entry->create == nullptr) return text;
  host::Component instance(listing);
  if (instance.parameters.all.empty()) return text + "  It has no parameters.\n";
  if (listing.kind() == "problem" || listing.kind() == "algorithm") {
    for (host::Parameter& parameter : instance.parameters.all) {
      if (host::host_flag_role(parameter.name)) parameter.name.insert(0, listing.flag_prefix());
    }
    return text + report::parameters_text(instance.parameters, "--") +
           (listing.kind() == "algorithm"
                ? "  A problem or an operator may recommend other defaults; --json shows those in force.\n"
                : "");
  }
  return text + report::parameters_text(instance.parameters, "") +
         fmt::format("  Parameters follow the name: {}:{}=VALUE\n", listing.name(),
                     instance.parameters.all.front().name);
}

int describe(host::Arguments arguments) {
  refuse_extra_words(arguments, 1);
  if (arguments.words.empty()) throw InputError("describe needs a name; `metaopt list` shows them");
  const std::vector<std::string> plugins = host::take_all(arguments.options, "plugin");
  refuse_other_options(arguments.options, {"plugin"});
  const host::Registry registry(plugins);

  const std::string wanted = lower_case(arguments.words.front());
  std::vector<std::string> known;
  std::vector<std::pair<std::string, std::vector<std::string>>> found;  // each text, with the encodings that share it
  for (const host::Listing& listing : registry.all()) {
    known.push_back(wanted.find('/') == std::string::npos ? listing.name() : listing.kind() + "/" + listing.name());
    if (lower_case(known.back()) != wanted) continue;
    const std::string text = component_text(listing) + "  Library: " + listing.library + "\n";
    if (found.empty() || found.back().first != text) found.push_back({text, {}});
    if (*listing.entry->encoding != '\0') found.back().second.emplace_back(listing.entry->encoding);
  }
  if (found.empty()) {
    const std::string suggestion = base::did_you_mean(wanted, known);
    throw InputError(fmt::format("unknown component {}{}", excerpt(wanted),
                                 suggestion.empty() ? "; see `metaopt list`" : suggestion));
  }
  const char* gap = "";
  for (const auto& [text, encodings] : found) {
    base::put(stdout, std::exchange(gap, "\n") + text);
    if (!encodings.empty()) base::put(stdout, fmt::format("  Encodings: {}\n", fmt::join(encodings, ", ")));
  }
  return finished;
}

}  // namespace

const Command describe_command{"describe", "describe [KIND/]NAME [--plugin PATH]",
                               "Shows a component's parameters, with range, default and help", describe};

}  // namespace metaopt::cli
