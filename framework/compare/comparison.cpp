#include "compare/comparison.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <metaopt/parameters.hpp>
#include <metaopt/shown_text.hpp>

#include "base/files.hpp"
#include "base/services.hpp"
#include "compare/export/exports.hpp"
#include "compare/missing_runs.hpp"
#include "compare/report/page.hpp"
#include "compare/report/summary.hpp"
#include "compare/store/manifest.hpp"
#include "compare/workers/inspection.hpp"
#include "host/configure/routing.hpp"
#include "host/parallel/thread_pool.hpp"
#include "report/text.hpp"

namespace metaopt::compare {

host::ParameterList CompareOptions::parameters(bool is_tuning) {
  host::ParameterList list;
  Parameters declare(list);
  declare.text("out", out, "The folder for runs.csv and report.html; the same command goes on in it");
  declare.number("runs", runs, {1, 1'000'000},
                 is_tuning ? "The whole budget, with the final test; 1000 by default"
                           : "Of each contender on each instance; 30, or as many as the folder has");
  declare.number("seed", seed, {0, infinity}, "Of the first run, counting up; drawn, or the folder's, if not given");
  declare.number("threads", threads, {1, 256}, "How many runs go on at once, each on one thread; default: all cores");
  declare.number("grace", grace, {0.01, infinity},
                 "Seconds past --time-limit after which a run is killed; 3, or the time limit if longer");
  declare.text("export", exports,
               is_tuning ? "As in `metaopt compare`, of the final test"
                         : "Also write these for a paper, with commas between: latex, svg, iohanalyzer");
  declare.text("subject", subject, "What the report's heading calls the problem");
  declare.flag("json", json, "Print one JSON object instead of the table");
  declare.flag("allow-changes", allow_changes, "Go on in the folder although the problem or a plugin has changed");
  return list;
}

void CompareOptions::take_from(host::Options& options) {
  const std::vector<std::string> lists = host::take_all(options, "export");
  parameters().take_from(options);
  exports = fmt::format("{}", fmt::join(lists, ","));
}

JobRunner::Settings CompareOptions::runner_settings(const Experiment& experiment, WorkerPool::Start start,
                                                    const StopFlag* stop) const {
  const std::optional<double> time_limit = experiment.limits.time_limit;
  if (time_limit && threads > host::all_cores()) {
    base::warn("there are more --threads than cores, so each run gets less done in its time limit");
  }
  return {threads.value_or(host::all_cores()), time_limit.value_or(infinity),
          grace.value_or(std::max(3.0, time_limit.value_or(0))), start, stop};
}

void prepare(Experiment& experiment, const CompareOptions& own, const host::Registry& registry, JobRunner& runner) {
  if (own.out.empty()) throw InputError("--out is missing; it names the folder for the runs and the report");
  experiment.subject = storable(own.subject);
  experiment.allows_changes = own.allow_changes;
  inspect(experiment, registry, runner);
  probe(experiment, stored_probes(Folder::manifest_in(own.out)), runner);
}

Outcome complete(Experiment& experiment, const CompareOptions& own, JobRunner& runner,
                 const std::function<void(const Analysis&)>& reader) {
  const Exports exports(own.exports, own.out);
  Folder folder(own.out, experiment, own.seed, own.runs);
  const std::size_t kept = folder.runs().size();
  do_missing_runs(experiment, all_runs(experiment), folder, runner);
  folder.measure(experiment);

  const Analysis analysis(experiment, folder.runs());
  if (reader) reader(analysis);
  const Traces traces = reader ? Traces() : record_side_by_side(analysis, runner);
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
  text += exports.write(analysis);
  return {dumped(summary_json(analysis)) + "\n", printable(text, "\n"), own.json, runner.interrupted(),
          analysis.failures == analysis.runs_done};
}

Outcome run_comparison(const host::Registry& registry, host::Options options, WorkerPool::Start start,
                       const StopFlag* stop) {
  CompareOptions own;
  host::name_owners(options, host::plugins_named_in(registry, options), own.parameters().names());
  own.take_from(options);
  Experiment experiment = Experiment::from(registry, options, own.parameters().names());
  JobRunner runner(registry, own.runner_settings(experiment, start, stop));
  prepare(experiment, own, registry, runner);
  if (runner.interrupted()) return {.json = "", .text = "", .was_interrupted = true};
  return complete(experiment, own, runner);
}

}  // namespace metaopt::compare
