#include "cli/run_to_end.hpp"

#include "base/files.hpp"
#include "base/services.hpp"
#include "cli/command.hpp"
#include "cli/output_paths.hpp"
#include "cli/printer.hpp"
#include "cli/signals.hpp"
#include "cli/solution_file.hpp"
#include "host/checkpoint/checkpointer.hpp"
#include "report/history_file.hpp"

namespace metaopt::cli {
namespace {

/// Lets the steps of a run's end go on when one fails, so that one failure does not lose the rest.
class Failures {
 public:
  /// Returns whether the step succeeded.
  bool attempt(const std::function<void()>& step) {
    try {
      step();
      return true;
    } catch (const std::exception&) {
      add(std::current_exception());
      return false;
    }
  }

  /// The first is the command's error, and later ones are warnings.
  void add(const std::exception_ptr& failure) {
    if (!first_) first_ = failure;
    if (failure && failure != first_) base::warn(host::message_of(failure));
  }

  [[nodiscard]] const std::exception_ptr& first() const { return first_; }

 private:
  std::exception_ptr first_;
};

void search(host::Session& session, host::Checkpointer* checkpointer, double interval, report::ProgressLine& line) {
  double tick = checkpointer != nullptr ? interval : infinity;
  if (line.visible() || session.emits_solutions()) tick = std::min(tick, report::ProgressLine::seconds_between);
  session.run(tick, [&] {
    base::flush(stdout);
    if (checkpointer != nullptr) checkpointer->save_if_due();
    if (line.visible()) line.show(report::progress_text(session.progress()));
  });
}

}  // namespace

int run_to_end(host::Session& session, const host::OutputOptions& outputs, const host::Options& also_read) {
  check_output_paths(outputs, session, also_read);
  catch_interrupts();
  std::optional<report::HistoryFile> history;
  if (!outputs.history.empty()) {
    history.emplace(outputs.history, session.problem(), session.recorder(), session.progress().evaluations > 0);
  }
  std::unique_ptr<host::Checkpointer> checkpointer;
  if (!outputs.checkpoint.empty()) {
    checkpointer = std::make_unique<host::Checkpointer>(session, outputs.checkpoint, outputs.checkpoint_every);
    checkpointer->save_or_warn();
  }
  report::ProgressLine line;
  replay::Outputs replays(session, outputs.log, outputs.page);
  SolutionFile solutions(outputs.solution, session);
  Printer printer(session, outputs.json, line, replays, solutions);
  session.listen(&printer, replays.wanted());

  Failures failures;
  const bool ended = failures.attempt([&] { search(session, checkpointer.get(), outputs.checkpoint_every, line); });
  line.wipe();

  // Files first: a closed pipe ends the program at its next word.
  if (checkpointer && ended) failures.attempt([&] { checkpointer->save_or_warn(); });
  const host::Result result = session.best_so_far();
  failures.add(result.failure);
  const bool has_nothing = !result.best && result.evaluations == 0 && !printer.has_printed();
  if (failures.first() && has_nothing) std::rethrow_exception(failures.first());
  if (checkpointer && failures.first() && result.best) {
    failures.attempt([&] { checkpointer->add_best_or_warn(*result.best); });
  }
  failures.attempt([&] { solutions.write(result); });
  if (history) failures.attempt([&] { history->require_whole(); });
  failures.attempt([&] { replays.illustrate_count(result); });
  failures.attempt([&] { replays.finish_log(result); });
  failures.attempt([&] {
    refuse_to_replace_checkpoint("report", outputs.page);
    if (!result.best || result.best->valid) replays.write_page(result);  // drawing an invalid genome could crash
  });
  failures.attempt([&] { printer.print(result); });
  if (failures.first()) {
    std::fflush(stdout);  // so that the error comes after the result
    std::rethrow_exception(failures.first());
  }
  if (checkpointer && !checkpointer->up_to_date()) {
    throw std::runtime_error("the run's end is not saved in " + outputs.checkpoint);
  }
  return result.stop == host::Stop::interrupted ? interrupted : finished;
}

}  // namespace metaopt::cli
