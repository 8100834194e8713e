#include "cli/run_to_end.hpp"

#include <metaopt/shown_text.hpp>

#include "base/files.hpp"
#include "check/rebuilds/watcher.hpp"
#include "cli/command.hpp"
#include "cli/printer.hpp"
#include "cli/signals.hpp"

namespace metaopt::cli {
namespace {

void search(host::Session& session, runner::RunFiles& files, check::Watcher& watcher, report::ProgressLine& line) {
  double tick = std::min(files.seconds_between(), watcher.seconds_between());
  if (line.visible() || session.emits_solutions()) tick = std::min(tick, report::ProgressLine::seconds_between);
  session.run(tick, [&] {
    base::flush(stdout);
    for (const std::string& news : watcher.look()) {
      line.wipe();
      std::fputs(("metaopt: " + printable(news, "\n") + "\n").c_str(), stderr);
    }
    files.between_steps();
    if (line.visible()) line.show(report::progress_text(session.progress(), session.share_done()));
  });
}

}  // namespace

int run_to_end(const runner::OpenedRun& run) {
  catch_interrupts();
  report::ProgressLine line;
  check::Watcher watcher(run);
  Printer printer(run, line);
  runner::Failures failures;
  failures.attempt([&] { search(*run.session, printer, watcher, line); });
  line.wipe();

  // Files first: a closed pipe ends the program at its next word.
  const host::Result result = printer.finish(failures);
  failures.attempt([&] { printer.print(result); });
  if (failures.first()) {
    std::fflush(stdout);  // so that the error comes after the result
    std::rethrow_exception(failures.first());
  }
  printer.require_saved();
  return result.stop == host::Stop::interrupted ? interrupted : finished;
}

}  // namespace metaopt::cli
