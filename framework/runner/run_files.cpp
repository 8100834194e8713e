#include "runner/run_files.hpp"

#include "runner/output_paths.hpp"

namespace metaopt::runner {

RunFiles::RunFiles(const OpenedRun& run)
    : session_(*run.session), outputs_(run.outputs), history_mark_(run.saved_history.value_or(HistoryMark())) {
  check_output_paths(outputs_, session_, run.also_read);
  if (!outputs_.checkpoint.empty())
    checkpointer_.emplace(session_, outputs_.checkpoint, outputs_.checkpoint_every,
                          [this](auto& saving) { add_marks(saving); });
  solutions_.emplace(outputs_.solution, session_, run.saved_list, outputs_.overwrite);
  if (!outputs_.history.empty())
    history_.emplace(outputs_.history, session_, run.saved_history, outputs_.overwrite).follow(session_.calls());
  if (checkpointer_) checkpointer_->save();
  replays_.emplace(session_, outputs_.log, outputs_.page);
  session_.listen(this, replays_->wanted());
}

void RunFiles::add_marks(base::SectionArchive& saving) {
  if (history_) history_mark_ = history_->mark();
  if (!history_mark_.file.path.empty()) saving.fields(OpenedRun::history_section, history_mark_);
  if (FileMark list = solutions_->mark(); !list.path.empty()) saving.fields(OpenedRun::list_section, list);
}

void RunFiles::between_steps() {
  if (checkpointer_) checkpointer_->save_if_due();
}

host::Result RunFiles::finish(Failures& failures) {
  // First of all, since the problem may fail while the result is checked.
  const bool is_saved =
      checkpointer_ && !failures.first() && session_.can_be_saved() && failures.attempt([&] { checkpointer_->save(); });
  host::Result result = session_.best_so_far();
  failures.add(result.failure);
  if (checkpointer_ && (!is_saved || result.failure)) failures.attempt([&] { checkpointer_->amend(result); });
  if (failures.first() && !result.best && result.evaluations == 0 && solutions_->listed() == 0)
    std::rethrow_exception(failures.first());
  failures.attempt([&] { solutions_->write(result); });
  if (history_) failures.attempt([&] { history_->require_whole(); });
  failures.attempt([&] { replays_->illustrate_count(result); });
  failures.attempt([&] { replays_->finish_log(result); });
  failures.attempt([&] {
    refuse_to_replace_checkpoint("report", outputs_.page);
    if (!result.best || result.best->valid) replays_->write_page(result);  // drawing an invalid genome could crash
  });
  return result;
}

void RunFiles::require_saved() const {
  if (checkpointer_ && !checkpointer_->up_to_date())
    throw std::runtime_error("the run's end is not saved in " + outputs_.checkpoint);
}

}  // namespace metaopt::runner
