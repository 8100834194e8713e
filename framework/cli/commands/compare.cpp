#include "base/files.hpp"
#include "cli/command.hpp"
#include "cli/signals.hpp"
#include "compare/workers/worker.hpp"
#include "report/text.hpp"
#include "tune/tuning.hpp"

// compare, and tune, which is a comparison whose contenders are drawn as it goes.

namespace metaopt::cli {
namespace {

template <auto Work>
int run_experiment(host::Arguments arguments) {
  refuse_extra_words(arguments, 0);
  host::Options& options = arguments.options;
  const std::vector<std::string> plugins = host::take_all(options, "plugin");
  if (host::take_flag(options, compare::worker_option)) {
    compare::serve_as_worker(plugins);
    return finished;
  }
  const host::Registry registry(plugins);
  catch_interrupts();
  const compare::Outcome done = Work(registry, options, compare::WorkerPool::Start::program, nullptr);
  base::put(stdout, done.wants_json ? done.json : done.text);
  if (done.was_interrupted) return interrupted;
  if (done.all_failed) throw std::runtime_error("every run failed");
  return finished;
}

std::string compare_details() {
  return R"(Examples:
  metaopt compare --problem nqueens --n 8,16,32,64 --algo backtracking --algo hillclimb --algo ga \
      --algo "ga --mutation inversion" --runs 30 --time-limit 1 --out results
  metaopt compare --problem tsp --instance a.tsp --instance b.tsp --problem qap --instance c.dat \
      --algo ils --algo annealing --max-evals 1e6 --out paper --export latex,svg

Options:
  --problem NAME         Followed by its own options; repeatable. Numbers such as --n take a list, and
                         --instance can be repeated
  --algo SPEC            A contender: an algorithm's name with its flags, as one argument; repeatable.
                         A list of numbers, as in "ga --population 20,50,100", makes a contender of each
  --time-limit SECONDS   The budget of every run, as are --max-evals, --max-iterations and --stall;
                         1 second if none is given
  --target X             What a run must reach to succeed, in place of the problem's optimum;
                         a list gives one for each instance, in order
  --init, --encoding, --plugin, --config, --mpi, --front-size, --reference, --weights, --limits
                         As in `metaopt --help`
)" + report::parameters_text(compare::CompareOptions().parameters(), "--");
}

std::string tune_details() {
  return R"(Example:
  metaopt tune --problem qap --instance a.dat --instance b.dat --test c.dat --max-evals 20000 --out tuned \
      --algo "ga --population 4..400 --crossover order|pmx --selection tournament:size=2..20"

Options:
  --algo SPEC            An algorithm's name with its flags, as one argument. In a value, a..b is a range and
                         a|b a choice. Repeat it to choose among algorithms
  --test FILE            An instance for the final test only; repeatable. Values for the problem's parameters
                         will do too, as in --test n=40,50. Without it, the test uses fresh seeds
  --problem, --time-limit, --max-evals, --target, --plugin, --mpi and the other options of a run
                         As in `metaopt compare --help`
)" + report::parameters_text(compare::CompareOptions().parameters(true), "--");
}

}  // namespace

const Command compare_command{"compare", "compare --problem NAME --algo SPEC --algo SPEC ... --out DIR [options]",
                              "Runs algorithms many times on equal terms, and reports which is better",
                              run_experiment<compare::run_comparison>, compare_details};

const Command tune_command{"tune", "tune --problem NAME --algo SPEC --out DIR [options]",
                           "Finds the best values for an algorithm's flags, and tests them against the defaults",
                           run_experiment<tune::run_tuning>, tune_details};

}  // namespace metaopt::cli
