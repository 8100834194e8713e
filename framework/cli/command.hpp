#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "host/settings/arguments.hpp"

namespace metaopt::cli {

enum ExitStatus : int { finished = 0, failed = 1, misused = 2, interrupted = 130 };

/// `metaopt NAME ...`
struct Command {
  const char* name;     ///< empty for the command that solves
  const char* usage;    ///< what follows "metaopt"
  const char* summary;  ///< one line
  /// Gets the options with --config merged in, and the words after the name. Returns the exit status.
  int (*run)(host::Arguments arguments);
  /// What `metaopt NAME --help` says after the usage and the summary.
  std::string (*details)() = nullptr;
};

/// They are in commands/.
extern const Command solve_command, list_command, describe_command, eval_command, new_command, check_command,
    compare_command, tune_command, resume_command, flatzinc_command;

/// In the order of the help.
inline constexpr std::array commands{&solve_command,  &list_command,    &describe_command, &eval_command,
                                     &new_command,    &check_command,   &compare_command,  &tune_command,
                                     &resume_command, &flatzinc_command};

/// `metaopt --help`, or the help of one command.
std::string help_text(const Command& command);

/// Throws an InputError for words beyond the first `most_words`.
void refuse_extra_words(const host::Arguments& arguments, std::size_t most_words);
/// Throws an InputError if any option is left. `known` are for the suggestion.
void refuse_other_options(const host::Options& options, const std::vector<std::string>& known);

}  // namespace metaopt::cli
