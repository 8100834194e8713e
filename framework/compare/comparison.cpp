#include "compare/comparison.hpp"

#include <fmt/format.h>

#include <metaopt/parameters.hpp>
#include <metaopt/shown_text.hpp>

#include "base/files.hpp"
#include "base/services.hpp"
#include "compare/missing_runs.hpp"
#include "compare/report/page.hpp"
#include "compare/report/summary.hpp"
#include "compare/store/manifest.hpp"
#include "compare/workers/inspection.hpp"
#include "host/configure/routing.hpp"
#include "host/parallel/thread_pool.hpp"
#include "report/text.hpp"

namespace metaopt::compare {

host::ParameterList CompareOptions::parameters() {
  host::ParameterList list;
  Parameters declare(list);
  declare.text("out", out, "The folder for runs.csv and report.html; the same command goes on in it");
  declare.number("runs", runs, {1, 1'000'000}, "Of each contender on each instance; 30, or as many as the folder has");
  declare.number("seed", seed, {0, infinity}, "Of the first run, counting up; drawn, or the folder's, if not given");
  declare.number("threads", threads, {1, 256}, "How many runs go on at once, each on one thread; default: all cores");
  declare.number("grace", grace, {0.01, infinity},
                 "Seconds past --time-limit after which a run is killed; 3, or the time limit if longer");
  declare.flag("json", json, "Print one JSON object instead of the table");
  declare.flag("keep-scores", keep_scores, "Go on in the folder although the problem or a plugin has changed");
  return list;
}

Comparison Comparison::run(const host::Registry& registry, host::Options options, WorkerPool::Start start,
                           const StopFlag* stop) {
  CompareOptions own;
  host::name_owners(options, host::plugins_named_in(registry, options), own.parameters().names());
  own.parameters().take_from(options);
  Experiment experiment = Experiment::from(registry, options, own.parameters().names());
  if (own.out.empty()) throw InputError("--out is missing; it names the folder for the runs and the report");

  const std::optional<double> time_limit = experiment.limits.time_limit;
  if (time_limit && own.threads > host::all_cores()) {
    base::warn("there are more --threads than cores, so each run gets less done in its time limit");
  }
  JobRunner runner(registry, {own.threads.value_or(host::all_cores()), time_limit.value_or(infinity),
                              own.grace.value_or(std::max(3.0, time_limit.value_or(0))), start, stop});
  inspect(experiment, registry, runner);
  experiment.keeps_scores = own.keep_scores;
  probe(experiment, stored_probes(Folder::manifest_in(own.out)), runner);
  if (runner.interrupted()) return {.json = "", .text = "", .was_interrupted = true};

  Folder folder(own.out, experiment, own.seed, own.runs);
  const std::size_t kept = folder.runs().size();
  do_missing_runs(experiment, folder, runner);
  folder.measure(experiment);

  const Analysis analysis(experiment, folder.runs());
  const Traces traces = record_side_by_side(analysis, runner);
  const std::string page = report_html(analysis, traces);
  base::write_file(folder.report_path(), [&](std::FILE* file) { base::put(file, page); });
  std::string text =
      fmt::format("{}\n{} has {}, {} of them new. The charts are in {}\n", summary_text(analysis), folder.table_path(),
                  report::counted(analysis.runs_done, "run"), analysis.runs_done - kept, folder.report_path());
  if (traces.size() > 1) {
    base::write_file(folder.players_path(),
                     [&](std::FILE* file) { base::put(file, side_by_side_page(experiment, traces)); });
    text += fmt::format("To watch the contenders side by side, open {}\n", folder.players_path());
  }
  return {dumped(summary_json(analysis)) + "\n", printable(text, "\n"), own.json, runner.interrupted(),
          analysis.failures == analysis.runs_done};
}

}  // namespace metaopt::compare
