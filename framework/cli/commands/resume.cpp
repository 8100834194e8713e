#include "host/checkpoint/resume.hpp"
#include <algorithm>
#include "base/files.hpp"
#include "cli/command.hpp"
#include "cli/run_to_end.hpp"
#include "host/checkpoint/checkpointer.hpp"
#include "host/configure/routing.hpp"
#include "report/text.hpp"

namespace metaopt::cli {
namespace {

int resume(host::Arguments arguments) {
  refuse_extra_words(arguments, 1);
  if (arguments.words.empty()) throw InputError("resume needs a checkpoint: metaopt resume FILE");
  const std::string& path = arguments.words.front();
  const bool keeps_interval = !host::value_of(arguments.options, "checkpoint-every");
  host::OutputOptions outputs;
  outputs.checkpoint = path;
  // Whose these are depends on the run that the checkpoint holds.
  const auto may_yield = [](const host::Option& option) { return host::yields_to_plugins(option.name); };
  host::Options yielding;
  std::ranges::copy_if(arguments.options, std::back_inserter(yielding), may_yield);
  std::erase_if(arguments.options, may_yield);
  outputs.take_from(arguments.options);
  if (base::same_file(outputs.checkpoint, path)) outputs.overwrite = true;
  if (!base::is_stream(path) && !host::Checkpoint::is_at(path)) host::Checkpoint::read(path);  // says why not
  // The file is read under the lock, or a job that ends meanwhile would have its last save replaced by older work.
  const auto lock = host::lock_checkpoint(outputs.checkpoint);
  const host::Checkpoint checkpoint = host::Checkpoint::read(path);
  if (keeps_interval) outputs.checkpoint_every = checkpoint.interval;

  host::Registry registry(host::take_all(arguments.options, "plugin"));
  host::add_saved_plugins(registry, checkpoint);
  arguments.options.insert(arguments.options.end(), yielding.begin(), yielding.end());
  host::yield_to_plugins(registry, arguments.options, checkpoint.settings);
  outputs.take_from(arguments.options);
  host::Options also_read = arguments.configs;
  also_read.push_back({"checkpoint", path});
  return run_to_end(*host::resume(registry, checkpoint, arguments.options, host::command_flag_names()), outputs,
                    also_read);
}

std::string resume_details() {
  return R"(The run goes on saving to FILE, unless --checkpoint names another. These may be given anew:
  --time-limit, --max-evals, --max-iterations, --stall, --target   Budgets are totals, from the run's start
  --mutation and other operators, --swap, --plugin                 The population is kept
  --instance                                                       If the same file has moved
  --threads, --mpi, --front-size, --reference
)" + report::parameters_text(host::OutputOptions().parameters(), "--");
}

}  // namespace

const Command resume_command{"resume", "resume FILE [options]", "Goes on from a checkpoint", resume, resume_details};

}  // namespace metaopt::cli
