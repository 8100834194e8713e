#include "runner/opened_run.hpp"

#include "host/configure/routing.hpp"
#include "runner/checkpoint/checkpointer.hpp"
#include "runner/checkpoint/resume.hpp"

namespace metaopt::runner {
namespace {

template <class Mark>
Mark take_mark(base::Sections& state, const char* section) {
  Mark mark;
  base::SectionArchive::loading_from(state).optional_fields(section, mark);
  state.by_name.erase(section);
  return mark;
}

}  // namespace

OpenedRun OpenedRun::start(host::Registry& registry, host::Arguments arguments) {
  OpenedRun run;
  run.registry = &registry;
  run.also_read = arguments.configs;
  host::name_owners(arguments.options, host::plugins_named_in(registry, arguments.options));
  run.outputs.take_from(arguments.options);
  run.session = std::make_unique<host::Session>(registry, arguments.options, host::command_flag_names());
  if (!run.outputs.checkpoint.empty()) run.checkpoint_lock = lock_checkpoint(run.outputs.checkpoint);
  return run;
}

OpenedRun OpenedRun::resume(host::Registry& registry, const std::string& path, host::Arguments arguments) {
  OpenedRun run;
  run.registry = &registry;
  host::Options& options = arguments.options;
  host::OutputOptions& outputs = run.outputs;
  outputs.checkpoint = host::take(options, "checkpoint").value_or(path);
  outputs.checkpoint = host::take(options, "run.checkpoint").value_or(outputs.checkpoint);
  if (!base::is_stream(path) && !Checkpoint::is_at(path)) Checkpoint::read(path);  // says why not
  // The file is read under the lock, or a job that ends meanwhile would have its last save replaced by older work.
  run.checkpoint_lock = lock_checkpoint(outputs.checkpoint);
  Checkpoint checkpoint = Checkpoint::read(path);
  run.saved_history = take_mark<HistoryMark>(checkpoint.state, history_section);
  run.saved_list = take_mark<FileMark>(checkpoint.state, list_section);
  outputs.checkpoint_every = checkpoint.interval;
  // Without its file, the rest of a list would be lost. A copy of the run leaves that file to the original.
  if (base::same_file(outputs.checkpoint, path)) outputs.solution = run.saved_list->path;

  add_saved_plugins(registry, checkpoint);
  host::name_owners(options, host::plugins_named_in(registry, checkpoint.settings));
  outputs.take_from(options);
  run.also_read = arguments.configs;
  run.also_read.push_back({"checkpoint", path});
  run.session =
      runner::resume(registry, std::move(checkpoint), options, outputs.allow_changes, host::command_flag_names());
  if (outputs.allow_changes || run.session->agrees_with_saved_best()) return run;
  throw detail::Refusal(
      detail::Refusal::Cause::other_answers, "allow-changes",
      "the problem no longer gives the saved best its saved score: its function, program, constraints or data have "
      "changed since the checkpoint. Undo the change, or start a new run, whose --init-file may be this run's "
      "--history. If its answers only vary from call to call, --allow-changes goes on with the saved ones");
}

}  // namespace metaopt::runner
