#include "runner/opened_run.hpp"

#include <algorithm>

#include "base/services.hpp"
#include "host/checkpoint/checkpointer.hpp"
#include "host/checkpoint/resume.hpp"
#include "host/configure/routing.hpp"

namespace metaopt::runner {

OpenedRun OpenedRun::start(const host::Registry& registry, host::Arguments arguments,
                           bool (*yielding)(std::string_view)) {
  OpenedRun run;
  run.also_read = arguments.configs;
  host::yield_to_plugins(registry, arguments.options, host::Options(arguments.options), yielding);
  std::vector<std::string> typed(arguments.options.size());
  std::ranges::transform(arguments.options, typed.begin(), &host::Option::name);
  run.outputs.take_from(arguments.options);
  const std::vector<std::string> taken = host::command_flag_names();
  run.session = std::make_unique<host::Session>(registry, arguments.options, taken);
  host::warn_of_shadowing(typed, taken, run.session->setup().problem.component());
  host::warn_of_shadowing(typed, taken, host::Component(run.session->setup().algorithm));
  if (!run.outputs.checkpoint.empty()) run.checkpoint_lock = host::lock_checkpoint(run.outputs.checkpoint);
  return run;
}

OpenedRun OpenedRun::resume(host::Registry& registry, const std::string& path, host::Arguments arguments) {
  OpenedRun run;
  host::OutputOptions& outputs = run.outputs;
  const bool keeps_interval = !host::value_of(arguments.options, "checkpoint-every");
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
  run.checkpoint_lock = host::lock_checkpoint(outputs.checkpoint);
  const host::Checkpoint checkpoint = host::Checkpoint::read(path);
  if (keeps_interval) outputs.checkpoint_every = checkpoint.interval;

  host::add_saved_plugins(registry, checkpoint);
  arguments.options.insert(arguments.options.end(), yielding.begin(), yielding.end());
  host::yield_to_plugins(registry, arguments.options, checkpoint.settings, host::yields_to_plugins);
  outputs.take_from(arguments.options);
  run.also_read = arguments.configs;
  run.also_read.push_back({"checkpoint", path});
  run.session = host::resume(registry, checkpoint, arguments.options, host::command_flag_names());
  return run;
}

}  // namespace metaopt::runner
