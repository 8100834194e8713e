#include "runner/run_files.hpp"

#include "runner/output_paths.hpp"

namespace metaopt::runner {

RunFiles::RunFiles(const OpenedRun& run) : session_(*run.session), outputs_(run.outputs) {
  check_output_paths(outputs_, session_, run.also_read);
  if (!outputs_.history.empty()) {
    history_.emplace(outputs_.history, session_.problem(), session_.recorder(), session_.progress().evaluations > 0);
  }
  if (!outputs_.checkpoint.empty())
    checkpointer_.emplace(session_, outputs_.checkpoint, outputs_.checkpoint_every).save_or_warn();
  replays_.emplace(session_, outputs_.log, outputs_.page);
  solutions_.emplace(outputs_.solution, session_);
  session_.listen(this, replays_->wanted());
}

void RunFiles::between_steps() {
  if (checkpointer_) checkpointer_->save_if_due();
}

host::Result RunFiles::finish(Failures& failures) {
  if (checkpointer_ && !failures.first()) failures.attempt([&] { checkpointer_->save_or_warn(); });
  host::Result result = session_.best_so_far();
  failures.add(result.failure);
  if (failures.first() && !result.best && result.evaluations == 0 && solutions_->listed() == 0)
    std::rethrow_exception(failures.first());
  if (checkpointer_ && failures.first() && result.best) {
    failures.attempt([&] { checkpointer_->add_best_or_warn(*result.best); });
  }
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
