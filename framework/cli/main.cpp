#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <metaopt/shown_text.hpp>
#include <metaopt/text_reader.hpp>
#include <new>
#include <span>

#include "base/files.hpp"
#include "base/suggest.hpp"
#include "cli/command.hpp"
#include "cli/signals.hpp"
#include "cluster/ranks.hpp"
#include "host/settings/arguments.hpp"
#include "host/settings/flags.hpp"

namespace metaopt::cli {
namespace {

const Command& take_command(host::Arguments& arguments) {
  const bool solves = arguments.words.empty() || arguments.words.front().starts_with('-');
  const std::string name = solves ? "" : arguments.words.front();
  std::vector<std::string> known;
  for (const Command* command : commands) {
    known.emplace_back(command->name);
    if (name != command->name) continue;
    if (!solves) arguments.words.erase(arguments.words.begin());
    return *command;
  }
  const std::string suggestion = base::did_you_mean(name, known);
  if (suggestion.empty() && !arguments.options.empty()) refuse_extra_words(arguments, 0);
  throw InputError(
      fmt::format("unknown command {}{}", excerpt(name), suggestion.empty() ? "; see `metaopt --help`" : suggestion));
}

/// After a bare "--" every word is taken as it stands.
std::span<std::string> option_words(std::vector<std::string>& words) {
  return {words.begin(), std::ranges::find(words, "--")};
}

/// Makes `help` and `-h` into --help. Returns whether it has left a `-h` that may be the value of the option before it.
bool spell_out_help(std::span<std::string> words) {
  if (!words.empty() && words.front() == "help") words.front() = "--help";
  bool left = false;
  bool value_may_follow = false;
  for (std::string& word : words) {
    if (word == "-h" && !value_may_follow) word = "--help";
    left = left || word == "-h";
    value_may_follow = word.starts_with("--") && word.find('=') == std::string::npos;
  }
  return left;
}

int print_help(const Command& command) {
  base::put(stdout, help_text(command));
  return finished;
}

int run_command(const Command& command, host::Arguments arguments, std::optional<cluster::Ranks>& ranks) {
  host::merge_configs(arguments);
  if (host::take_flag(arguments.options, "mpi"))
    throw InputError("--mpi must be on the command line, where every rank sees it");
  if (ranks) {
    host::RunOptions run;
    host::Options copy = arguments.options;
    std::erase_if(copy,
                  [](const host::Option& option) { return option.name != "threads" && option.name != "run.threads"; });
    for (host::Option& option : copy) option.name = "threads";
    run.take_from(copy);
    if (run.threads) ranks->use_threads(*run.threads);
  }
  return command.run(std::move(arguments));
}

int dispatch(std::vector<std::string> words, std::optional<cluster::Ranks>& ranks) {
  const bool may_ask_for_help = spell_out_help(option_words(words));
  // Before anything can fail, so that only rank 0 ever reports.
  if (std::ranges::count(option_words(words), "--mpi") > 0 && !ranks.emplace().leads()) {
    ignore_interrupts();
    ranks->serve();
    return finished;
  }
  host::Arguments arguments = host::parse_arguments(words);
  host::take_flag(arguments.options, "mpi");
  if (arguments.words.empty() && arguments.options.empty()) throw InputError("nothing to do; try `metaopt --help`");
  const Command& command = take_command(arguments);
  if (host::take_flag(arguments.options, "help")) return print_help(command);
  if (host::take_flag(arguments.options, "version")) {
    base::put(stdout, fmt::format("metaopt {} (plugin ABI {})\n", METAOPT_VERSION, abi::version));
    return finished;
  }
  try {
    return run_command(command, std::move(arguments), ranks);
  } catch (const InputError&) {
    // Only a plugin knows whether its option takes a value, so `-h` is one unless the command refuses it.
    if (!may_ask_for_help) throw;
    return print_help(command);
  }
}

int fail(const char* message, ExitStatus status) {
  std::fprintf(stderr, "metaopt: error: %s\n", printable(message, "\n").c_str());
  return status;
}

}  // namespace
}  // namespace metaopt::cli

int main(int argc, char** argv) {
  using namespace metaopt::cli;
  set_up_signals();
  std::optional<metaopt::cluster::Ranks> ranks;
  try {
    const int status = dispatch({argv + 1, argv + argc}, ranks);
    metaopt::base::flush(stdout);
    return status;
  } catch (const metaopt::InputError& error) {
    return fail(error.what(), misused);
  } catch (const std::bad_alloc&) {
    return fail("out of memory; choose a smaller size or population", misused);
  } catch (const std::exception& error) {
    return fail(error.what(), failed);
  }
}
