#include "cli/command.hpp"
#include "cli/run_to_end.hpp"
#include "report/text.hpp"

namespace metaopt::cli {
namespace {

int resume(host::Arguments arguments) {
  refuse_extra_words(arguments, 1);
  if (arguments.words.empty()) throw InputError("resume needs a checkpoint: metaopt resume FILE");
  const std::string path = arguments.words.front();
  host::Registry registry(host::take_all(arguments.options, "plugin"));
  return run_to_end(runner::OpenedRun::resume(registry, path, std::move(arguments)));
}

std::string resume_details() {
  return R"(The run goes on saving to FILE, unless --checkpoint names another. These may be given anew:
  --time-limit, --max-evals, --max-iterations, --stall, --target   Budgets are totals, from the run's start
  --mutation and other operators, --local-search, --swap, --plugin The population is kept
  --instance                                                       If the same file has moved
  --threads, --mpi, --front-size, --reference
)" + report::parameters_text(host::OutputOptions().parameters(), "--");
}

}  // namespace

const Command resume_command{"resume", "resume FILE [options]", "Goes on from a checkpoint", resume, resume_details};

}  // namespace metaopt::cli
