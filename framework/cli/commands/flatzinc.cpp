// The program that MiniZinc starts, by its handbook's "FlatZinc specification".

#include <fmt/format.h>

#include <condition_variable>
#include <metaopt/abi/instance.hpp>
#include <metaopt/detail/only_constraints.hpp>
#include <metaopt/text_reader.hpp>
#include <thread>

#include "base/files.hpp"
#include "cli/command.hpp"
#include "cli/signals.hpp"
#include "report/text.hpp"
#include "runner/opened_run.hpp"

namespace metaopt::cli {
namespace {

struct StandardFlags {
  /// Takes them from the words, and adds those that metaopt has to the options.
  explicit StandardFlags(host::Arguments& arguments) {
    const std::vector<std::string> words = std::exchange(arguments.words, {});
    for (std::size_t at = 0; at < words.size(); ++at) {
      const std::string& word = words[at];
      const auto number = [&] {
        const auto value = ++at < words.size() ? parse_number<std::int64_t>(words[at]) : std::nullopt;
        if (!value || (*value < 0 && word != "-r")) throw InputError(word + " needs a whole number of 0 or more");
        return static_cast<std::uint64_t>(*value);
      };
      if (word == "-a") {
        wants_all = true;
      } else if (word == "-i") {
        wants_intermediate = true;
      } else if (word == "-s") {
        wants_statistics = true;
      } else if (word == "-v") {
        is_verbose = true;
      } else if (word == "-n") {
        solutions = number();
      } else if (word == "-t") {
        milliseconds = number();
      } else if (word == "-f") {
        arguments.options.push_back({"free-search", std::nullopt});
      } else if (word == "-p" || word == "-r") {
        arguments.options.push_back({word == "-p" ? "threads" : "seed", std::to_string(number() % (1ULL << 53))});
      } else if (word.starts_with('-')) {
        throw InputError("unknown option " + excerpt(word));
      } else {
        arguments.words.push_back(word);
      }
    }
    if (!solutions) solutions = wants_all ? 0 : 1;
  }

  bool wants_all = false;
  bool wants_intermediate = false;
  bool wants_statistics = false;
  bool is_verbose = false;
  std::optional<std::uint64_t> solutions;  ///< of a model with no objective; 0 for all
  std::uint64_t milliseconds = 0;          ///< 0 for no limit
};

class SolutionPrinter final : public host::Listener {
 public:
  SolutionPrinter(host::Session& session, std::uint64_t most) : session_(session), most_(most) {}

  void on_solution(const void* genome) override {
    if (most_ > 0 && count == most_) return;
    print(genome);
    if (count == most_) session_.request_stop();
  }

  void print_if_better(const host::Result& result) {
    if (!result.best || !result.best->feasible || !result.best->verified || result.best->score.cost >= cost_) return;
    cost_ = result.best->score.cost;
    print(result.best->genome);
  }
  [[nodiscard]] bool is_behind() const {
    const host::Progress now = session_.progress();
    return now.objective && now.violation == 0 && *now.objective != session_.problem().objective(cost_);
  }

  std::uint64_t count = 0;

 private:
  void print(const void* genome) {
    StringSink text;
    session_.problem().view<abi::Printout>()->print(genome, true, text);
    base::put(stdout, text.text + "----------\n");
    base::flush(stdout);
    ++count;
  }

  host::Session& session_;
  std::uint64_t most_;
  double cost_ = infinity;
};

std::string statistics_of(const host::Result& result, std::uint64_t solutions, double seconds, bool optimizes) {
  std::string text;
  const auto add = [&](const char* name, const auto& value) {
    text += fmt::format("%%%mzn-stat: {}={}\n", name, value);
  };
  if (optimizes && solutions > 0) add("objective", std::llround(result.best->objective));
  add("solutions", solutions);
  add("nodes", result.evaluations);
  add("initTime", fmt::format("{:.3f}", seconds - result.seconds));
  add("solveTime", fmt::format("{:.3f}", result.seconds));
  return text + "%%%mzn-stat-end\n";
}

int flatzinc(host::Arguments arguments) {
  const base::Clock::time_point began = base::Clock::now();
  const StandardFlags flags(arguments);
  refuse_extra_words(arguments, 1);
  if (arguments.words.empty()) throw InputError("flatzinc needs a file: metaopt flatzinc MODEL.fzn");
  host::Registry registry(host::take_all(arguments.options, "plugin"));
  // Without a limit it goes on until it has a proof, where a default budget would end it. A count keeps it repeatable.
  const host::Option budget =
      flags.milliseconds > 0
          ? host::Option{"time-limit", fmt::format("{}", static_cast<double>(flags.milliseconds) / 1000)}
          : host::Option{"max-iterations", "1000000000000000"};
  arguments.options.insert(arguments.options.begin(), {{"problem", "minizinc"},
                                                       {"instance", std::exchange(arguments.words, {})[0]},
                                                       {"threads", "1"},
                                                       {"seed", "1"},
                                                       budget});
  auto session = std::make_unique<host::Session>(registry, arguments.options);
  const bool optimizes = !detail::has_only_constraints(session->problem());
  const bool lists = !optimizes && flags.solutions != 1;
  if (lists) {
    arguments.options.insert(arguments.options.end(), {{"algo", "backtracking"}, {"all", std::nullopt}});
    session.reset();
    session = std::make_unique<host::Session>(registry, arguments.options);
  }

  catch_interrupts();
  SolutionPrinter printer(*session, *flags.solutions);
  if (lists) session->listen(&printer, false);
  // The limit counts from the program's start, and not from that of the search.
  const std::jthread timer([&](const std::stop_token& is_over) {
    if (flags.milliseconds == 0) return;
    std::mutex mutex;
    std::unique_lock lock(mutex);
    const auto end = began + std::chrono::milliseconds(std::min<std::uint64_t>(flags.milliseconds, 1ULL << 40));
    std::condition_variable_any().wait_until(lock, is_over, end, [] { return false; });
    session->request_stop();
  });
  session->run(0.02, [&] {
    if (optimizes && (flags.wants_all || flags.wants_intermediate) && printer.is_behind())
      printer.print_if_better(session->best_so_far());
  });
  const host::Result result = session->result();
  if (!lists) printer.print_if_better(result);
  const bool is_complete = optimizes || (lists && printer.count != flags.solutions);
  base::put(stdout, result.status == host::Status::infeasible               ? "=====UNSATISFIABLE=====\n"
                    : printer.count == 0                                    ? "=====UNKNOWN=====\n"
                    : result.status == host::Status::optimal && is_complete ? "==========\n"
                                                                            : "");
  if (flags.wants_statistics)
    base::put(stdout, statistics_of(result, printer.count, base::seconds_since(began), optimizes));
  if (flags.is_verbose) base::put(stderr, report::result_text(result, false));
  return finished;
}

std::string flatzinc_details() {
  return R"(`minizinc --solver metaopt` starts this. It takes the flags that MiniZinc asks of every solver:
  -a      All solutions, or with an objective the better ones on the way
  -n N    At most N solutions of a model with no objective
  -i      The better solutions on the way
  -f      Ignore the model's search annotations
  -p N    Threads; 1 by default
  -r N    The seed; 1 by default
  -t MS   A time limit, in milliseconds
  -s, -v  Statistics; and the usual result, on standard error
It also takes --algo, with its options and plugins.
)";
}

}  // namespace

const Command flatzinc_command{"flatzinc", "flatzinc [flags] MODEL.fzn", "Solves FlatZinc, for MiniZinc", flatzinc,
                               flatzinc_details};

}  // namespace metaopt::cli
