#include <algorithm>

#include "base/services.hpp"
#include "cli/command.hpp"
#include "cli/run_to_end.hpp"
#include "report/text.hpp"

namespace metaopt::cli {
namespace {

/// `compare` takes several, so a user may expect that here.
void warn_of_second(const host::Options& options, const std::string& name) {
  const std::optional<std::string> last = host::value_of(options, name);
  const auto is_other = [&](const host::Option& option) { return option.name == name && option.value != last; };
  if (std::ranges::any_of(options, is_other))
    base::warn("--" + name + " is given more than once, and only the last counts");
}

int solve(host::Arguments arguments) {
  refuse_extra_words(arguments, 0);
  for (const char* name : {"problem", "algo", "instance"}) warn_of_second(arguments.options, name);
  host::Registry registry(host::take_all(arguments.options, "plugin"));
  return run_to_end(runner::OpenedRun::start(registry, std::move(arguments)));
}

std::string solve_details() {
  return R"(Examples:
  metaopt --problem tsp --n 100
  metaopt --problem nqueens --algo ga
  metaopt --problem nqueens --n 14 --algo backtracking --count --unique
  metaopt --problem nqueens --n 1000000 --algo hillclimb --output board.txt
  metaopt --problem nqueens --algo ga --plugin ./rotate.so --mutation swap,rotate --seed 7
  metaopt --problem tsp --instance berlin52.tsp --algo ils --time-limit 5 --json

Options of every run; `metaopt describe NAME` shows a problem's or an algorithm's own:
)" + host::untyped_flags_help() +
         report::parameters_text(host::RunOptions().parameters(), "--") +
         report::parameters_text(host::RunOptions().front_parameters(), "--") +
         report::parameters_text(host::OutputOptions().parameters(), "--") +
         "\nExit status: 0 ran to its end, 1 a plugin or the system failed, 2 bad usage or input, 130 interrupted.\n";
}

}  // namespace

const Command solve_command{"", "--problem NAME [--algo NAME] [options]",
                            "Solves a problem with an algorithm; both, and the operators, are plugins", solve,
                            solve_details};

}  // namespace metaopt::cli
