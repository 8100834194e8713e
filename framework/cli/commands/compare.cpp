#include <fmt/format.h>

#include <metaopt/parameters.hpp>

#include <metaopt/shown_text.hpp>

#include "base/files.hpp"
#include "base/services.hpp"
#include "cli/command.hpp"
#include "cli/signals.hpp"
#include "compare/missing_runs.hpp"
#include "compare/report/page.hpp"
#include "compare/report/summary.hpp"
#include "compare/workers/inspection.hpp"
#include "compare/workers/worker.hpp"
#include "host/parallel/thread_pool.hpp"
#include "report/text.hpp"

namespace metaopt::cli {
namespace {

/// The command's own options; the rest describe the experiment.
struct CompareOptions {
  host::ParameterList parameters() {
    host::ParameterList list;
    Parameters declare(list);
    declare.text("out", out, "The folder for runs.csv and report.html; the same command goes on in it");
    declare.number("runs", runs, {1, 1'000'000},
                   "Of each contender on each instance; 30, or as many as the folder has");
    declare.number("seed", seed, {0, infinity}, "Of the first run, counting up; drawn, or the folder's, if not given");
    declare.number("threads", threads, {1, 256}, "How many runs go on at once, each on one thread; default: all cores");
    declare.number("grace", grace, {0.01, infinity},
                   "Seconds past --time-limit after which a run is killed; 3, or the time limit if longer");
    declare.flag("json", json, "Print one JSON object instead of the table");
    return list;
  }

  std::string out;
  std::optional<std::uint64_t> runs;
  std::optional<std::uint64_t> seed;
  std::optional<std::size_t> threads;
  std::optional<double> grace;
  bool json = false;
};

int run_comparison(host::Arguments arguments) {
  refuse_extra_words(arguments, 0);
  host::Options& options = arguments.options;
  const std::vector<std::string> plugins = host::take_all(options, "plugin");
  if (host::take_flag(options, compare::worker_option)) {
    compare::serve_as_worker(plugins);
    return finished;
  }
  CompareOptions own;
  own.parameters().take_from(options);
  const host::Registry registry(plugins);
  compare::Experiment experiment = compare::Experiment::from(registry, options, own.parameters().names());
  if (own.out.empty()) throw InputError("--out is missing; it names the folder for the runs and the report");

  const std::optional<double> time_limit = experiment.limits.time_limit;
  if (time_limit && own.threads > host::all_cores()) {
    base::warn("there are more --threads than cores, so each run gets less done in its time limit");
  }
  catch_interrupts();
  compare::JobRunner runner(registry, own.threads.value_or(host::all_cores()), time_limit.value_or(infinity),
                            own.grace.value_or(std::max(3.0, time_limit.value_or(0))));
  inspect(experiment, registry, runner);
  if (host::interrupted()) return interrupted;

  compare::Folder folder(own.out, experiment, own.seed, own.runs);
  const std::size_t kept = folder.runs().size();
  do_missing_runs(experiment, folder, runner);
  folder.measure(experiment);

  const compare::Analysis analysis(experiment, folder.runs());
  const std::string page = report_html(analysis, record_side_by_side(analysis, runner));
  base::write_file(folder.report_path(), [&](std::FILE* file) { base::put(file, page); });
  if (own.json) {
    base::put(stdout, compare::dumped(summary_json(analysis)) + "\n");
  } else {
    const std::string text = fmt::format(
        "{}\n{} has {}, {} of them new. The charts are in {}\n", summary_text(analysis), folder.table_path(),
        report::counted(analysis.runs_done, "run"), analysis.runs_done - kept, folder.report_path());
    base::put(stdout, printable(text, "\n"));
  }
  if (host::interrupted()) return interrupted;
  if (analysis.failures == analysis.runs_done) throw std::runtime_error("every run failed");
  return finished;
}

std::string compare_details() {
  return R"(Examples:
  metaopt compare --problem nqueens --n 8,16,32,64 --algo backtracking --algo hillclimb --algo ga \
      --algo "ga --mutation inversion" --runs 30 --time-limit 1 --out results
  metaopt compare --problem tsp --instance a.tsp --instance b.tsp --algo ils --algo annealing \
      --max-evals 1e6 --out tours

Options:
  --problem NAME         With its own options; numbers such as --n take a list, and --instance can be repeated
  --algo SPEC            A contender: an algorithm's name with its flags, as one argument; repeatable.
                         A list of numbers, as in "ga --population 20,50,100", makes a contender of each
  --time-limit SECONDS   The budget of every run, as are --max-evals, --max-iterations and --stall;
                         1 second if none is given
  --target X             What a run must reach to succeed, in place of the problem's optimum;
                         a list gives one for each instance, in order
  --init, --encoding, --plugin, --config, --mpi, --front-size, --reference, --weights, --limits
                         As in `metaopt --help`
)" + report::parameters_text(CompareOptions().parameters(), "--");
}

}  // namespace

const Command compare_command{"compare", "compare --problem NAME --algo SPEC --algo SPEC ... --out DIR [options]",
                              "Runs algorithms many times on equal terms, and reports which is better", run_comparison,
                              compare_details};

}  // namespace metaopt::cli
