#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <metaopt/parameters.hpp>
#include <metaopt/text_reader.hpp>

#include "base/files.hpp"
#include "base/shell_word.hpp"
#include "base/suggest.hpp"
#include "check/library_check.hpp"
#include "cli/command.hpp"
#include "report/text.hpp"

namespace metaopt::cli {
namespace {

struct CheckOptions {
  host::ParameterList parameters() {
    host::ParameterList list;
    Parameters declare(list);
    declare.number("seed", seed, {0, infinity}, "Chooses the cases");
    declare.text("only", only, "One component, as KIND/NAME; its parameters may follow, as in NAME:rate=0.5");
    declare.number("hang-after", hang_after, {0.01, 1e6}, "The seconds of processor time that one call may take");
    return list;
  }

  std::uint64_t seed = 1;
  std::string only;
  double hang_after = 2;
};

std::string command_text(const std::string& library, const host::Options& options) {
  std::string text = "metaopt check " + base::shell_word(library);
  for (const auto& [name, value] : options) {
    text += " " + base::shell_word("--" + name);
    if (value) text += (value->starts_with('-') ? "=" : " ") + base::shell_word(*value);
  }
  return text;
}

/// Removes the parameters from "KIND/NAME:parameter=value:...", and returns them.
host::Options take_settings(std::string& only) {
  const std::vector<std::string> parts = host::split(only, ':');
  host::Options settings;
  for (const std::string& part : std::span(parts).subspan(1)) {
    const std::size_t equals = part.find('=');
    settings.push_back(
        {part.substr(0, equals), equals == std::string::npos ? std::nullopt : std::optional(part.substr(equals + 1))});
  }
  only = parts.front();
  return settings;
}

std::vector<check::ComponentName> chosen(std::vector<check::ComponentName> components, const std::string& only,
                                         const std::optional<std::string>& encoding) {
  std::vector<std::string> known(components.size());
  std::ranges::transform(components, known.begin(), &check::ComponentName::full_name);
  std::erase_if(components, [&](const check::ComponentName& component) {
    const std::string name = lower_case(only.find('/') == std::string::npos ? component.name : component.full_name());
    return (!only.empty() && name != lower_case(only)) ||
           (encoding && !component.encoding.empty() && !host::means_encoding(*encoding, component.encoding));
  });
  if (!components.empty()) return components;
  throw InputError(fmt::format("the library has no component{}{}; it has: {}", only.empty() ? "" : " " + excerpt(only),
                               encoding ? " for the encoding " + excerpt(*encoding) : "", base::listed(known)));
}

void print_finding(const std::string& title, const check::Finding& finding, const std::string& repeat) {
  base::put(stdout, check::finding_text(title, finding, repeat));
  base::flush(stdout);
}

/// A model file has no contract but that its program answers.
int check_model(host::Arguments arguments) {
  if (!arguments.words.empty()) arguments.options.push_back({"instance", arguments.words.front()});
  arguments.words.clear();
  arguments.options.insert(arguments.options.begin(), {"problem", "external"});
  const bool is_json = std::ranges::count(arguments.options, "json", &host::Option::name) > 0;
  eval_command.run(std::move(arguments));
  if (!is_json) base::put(stdout, "\nok    the model is read, and its program answers\n");
  return finished;
}

int check_library(host::Arguments arguments) {
  refuse_extra_words(arguments, 1);
  if (arguments.words.empty() ? host::value_of(arguments.options, "problem") == "external"
                              : lower_case(arguments.words.front()).ends_with(".toml")) {
    return check_model(std::move(arguments));
  }
  if (arguments.words.empty()) throw InputError("check needs a library, as in `metaopt check ./mine.so`");
  host::Options& options = arguments.options;
  host::Options repeated = options;
  CheckOptions own;
  own.parameters().take_from(options);
  if (const auto problem = host::take(options, "problem"); problem && own.only.empty())
    own.only = "problem/" + *problem;
  const std::string settings_text = own.only.substr(std::min(own.only.find(':'), own.only.size()));
  const std::optional<std::string> encoding = host::take(options, "encoding");
  check::Request request{arguments.words.front(), host::take_all(options, "plugin"), options, take_settings(own.only)};
  for (host::Option& option : request.problem_options) {
    if (option.name.starts_with("problem.")) option.name.erase(0, option.name.find('.') + 1);
  }
  std::erase_if(repeated, [](const host::Option& option) { return option.name == "seed" || option.name == "only"; });
  repeated.push_back({"seed", std::to_string(own.seed)});

  check::LibraryCheck library(request, own.seed, own.hang_after);
  if (const check::Finding finding = library.load(); finding.verdict == check::Verdict::faulty) {
    print_finding(request.library, finding, command_text(request.library, repeated));
    return failed;
  }
  std::map<check::Verdict, std::size_t> count;
  std::string refusal;
  for (const check::ComponentName& component : chosen(library.components(), own.only, encoding)) {
    const check::Finding finding = library.test(component);
    host::Options narrowed = repeated;
    narrowed.push_back({"only", component.full_name() + settings_text});
    print_finding(component.title(), finding, command_text(request.library, narrowed));
    ++count[finding.verdict];
    const bool misconfigured = finding.verdict == check::Verdict::skipped && !request.settings.empty();
    if (finding.verdict == check::Verdict::refused || misconfigured)
      refusal = component.full_name() + ": " + finding.headline;
  }
  base::put(stdout, fmt::format("{} passed, {} failed, {} not checked\n", count[check::Verdict::passed],
                                count[check::Verdict::faulty],
                                count[check::Verdict::skipped] + count[check::Verdict::refused]));
  base::flush(stdout);
  if (count[check::Verdict::faulty] > 0) return failed;
  if (!refusal.empty()) throw InputError("cannot check " + refusal);
  return finished;
}

std::string check_details() {
  CheckOptions defaults;
  return report::parameters_text(defaults.parameters(), "--") +
         "\n--encoding NAME checks only the components for that encoding. --plugin FILE loads a library that the\n"
         "checked one needs.\n"
         "\n`metaopt check MODEL.toml` calls a model's program once, and shows what was sent and what came back.\n";
}

}  // namespace

const Command check_command{"check", "check LIBRARY [a problem's options] [--seed N] [--only KIND/NAME]",
                            "Tests every component of a plugin library against its contract", check_library,
                            check_details};

}  // namespace metaopt::cli
