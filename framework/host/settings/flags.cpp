#include "host/settings/flags.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <metaopt/parameters.hpp>
#include <metaopt/text_reader.hpp>

namespace metaopt::host {
namespace {

/// Parameters, each with its role.
struct DeclaredFlags {
  Parameters add(FlagRole role) {
    roles.push_back(role);
    return Parameters(list);
  }

  ParameterList list;
  std::vector<FlagRole> roles;
};

DeclaredFlags declare_flags(RunOptions& run) {
  using enum FlagRole;
  DeclaredFlags flags;
  flags.add(path).number("seed", run.seed, {0, infinity}, "Makes the run repeatable; drawn and printed if not given");
  flags.add(adjustable)
      .number("threads", run.threads, {1, 4096},
              "Default: all cores, used where they pay; changes no result that a seed repeats");
  flags.add(adjustable).number("time-limit", run.time_limit, {0, infinity}, "Budget in seconds");
  flags.add(count_limit)
      .number("max-evals", run.max_evaluations, {1, infinity}, "Budget of evaluations, full or incremental");
  flags.add(count_limit)
      .number("max-iterations", run.max_iterations, {0, infinity}, "Budget of iterations; also spelled --generations");
  flags.add(count_limit).number("stall", run.stall, {1, infinity}, "Budget of iterations in a row without improvement");
  flags.add(adjustable)
      .number("target", run.target, {-infinity, infinity}, "Stop at this objective, in place of the problem's optimum");
  flags.add(path).text("init", run.initializers,
                       "How a heuristic starts: random, greedy, latin-hypercube, opposition or another initializer");
  flags.add(path).text("repair", run.repairs, "What mends each new genome: the problem's own, none or another repair");
  flags.add(path).file("init-file", run.init_file, "A solution to start from, or a table of a model's solutions");
  flags.add(path).choice("portfolio", run.portfolio, {"adaptive", "uniform"},
                         "How a list of operators shares the work");
  return flags;
}

DeclaredFlags declare_flags(FrontOptions& front) {
  using enum FlagRole;
  DeclaredFlags flags;
  flags.add(adjustable)
      .number("front-size", front.size, {2, 10'000},
              "With several objectives: the most points in the result; by default 100");
  flags.add(adjustable)
      .text("reference", front.reference, "The point from which the hypervolume is measured, such as 1.1,1.1");
  flags.add(path).text("weights", front.weights,
                       "Makes one objective of several, as their weighted sum: 1,0.5 or cost=1,mass=0.5");
  flags.add(path).text("limits", front.limits,
                       "The worst that objectives may be, such as mass=20; if one is left free, it is the objective");
  return flags;
}

DeclaredFlags declare_flags(OutputOptions& to) {
  using enum FlagRole;
  DeclaredFlags flags;
  flags.add(output).flag("json", to.json, "Print one JSON object instead of text");
  flags.add(output).file("output", to.solution, "Write the solution here, in its field's format");
  flags.add(output).file("log", to.log, "Write every step, or every generation, here as plain text");
  flags.add(output).file("report", to.page, "Write a replay of the run here, as one HTML page");
  flags.add(output).file("history", to.history, "Write every full evaluation here, as a row of a CSV table");
  flags.add(output).file("checkpoint", to.checkpoint, "Save the run here, so that `metaopt resume` can go on");
  flags.add(output).number("checkpoint-every", to.checkpoint_every, {0.001, infinity}, "Seconds between checkpoints");
  flags.add(output).flag("overwrite", to.overwrite,
                         "Let --checkpoint and --history replace a file that is already there");
  flags.add(output).flag("watch", to.watch, "Take up a plugin's operators again whenever its file is rebuilt");
  flags.add(output).flag("allow-changes", to.allow_changes,
                         "Resume without checking that the problem still gives the saved scores");
  return flags;
}

/// A flag that names a component, may be repeated, or is read before there is a run.
struct UntypedFlag {
  std::string_view name;
  std::string_view value;  ///< as the help shows it; empty for a switch
  FlagRole role;
  std::string_view help;
};

constexpr UntypedFlag untyped_flags[] = {
    {"problem", "NAME", FlagRole::path, "What to solve; see `metaopt list`"},
    {"algo", "NAME", FlagRole::path, "How to solve it; by default auto, which chooses for you"},
    {"encoding", "NAME", FlagRole::path, "Default: the problem's first that the algorithm and its operators fit"},
    {"plugin", "PATH", FlagRole::process, "A library or a folder of them, repeatable; also METAOPT_PLUGIN_PATH"},
    {"config", "FILE", FlagRole::process, "The same options as INI; the command line wins"},
    {"swap", "N:SLOT=NAME", FlagRole::schedule,
     "Change an operator at iteration N, repeatable: --swap 200:mutation=inversion"},
    {"mpi", "", FlagRole::process, "Share the work with the other ranks of `mpirun`"},
    {"help", "", FlagRole::process, "Print this help"},
    {"version", "", FlagRole::process, "Print the version"}};

/// Each with the flag that it stands for.
constexpr std::pair<std::string_view, std::string_view> second_spellings[] = {{"generations", "max-iterations"}};

struct HostFlag {
  std::string name;
  FlagRole role;
  bool is_switch;
};

std::vector<HostFlag> gather_flags() {
  std::vector<HostFlag> all;
  for (const UntypedFlag& flag : untyped_flags) all.push_back({std::string(flag.name), flag.role, flag.value.empty()});
  RunOptions run;
  OutputOptions outputs;
  for (const DeclaredFlags& flags : {declare_flags(run), declare_flags(run.front), declare_flags(outputs)}) {
    for (std::size_t i = 0; i < flags.roles.size(); ++i) {
      all.push_back({flags.list.all[i].name, flags.roles[i], flags.list.all[i].type == abi::ValueType::flag});
    }
  }
  for (const auto& [second, first] : second_spellings) {
    HostFlag same = *std::ranges::find(all, first, &HostFlag::name);
    same.name = second;
    all.push_back(same);
  }
  return all;
}

const std::vector<HostFlag>& host_flags() {
  static const std::vector<HostFlag> all = gather_flags();
  return all;
}

Swap parse_swap(const std::string& text) {
  const std::size_t colon = text.find(':');
  const std::size_t equals = text.find('=');
  const auto iteration = parse_number<std::uint64_t>(std::string_view(text).substr(0, colon));
  if (!iteration || equals == std::string::npos || colon > equals) {
    throw InputError(
        fmt::format("--swap takes ITERATION:PARAMETER=OPERATOR, like 200:mutation=NAME, not {}", excerpt(text)));
  }
  return {*iteration, text.substr(colon + 1, equals - colon - 1), text.substr(equals + 1)};
}

}  // namespace

ParameterList RunOptions::parameters() { return declare_flags(*this).list; }

ParameterList RunOptions::front_parameters() { return declare_flags(front).list; }

void RunOptions::take_from(Options& options) {
  parameters().take_from(options);
  front_parameters().take_from(options);
  for (const std::string& text : take_all(options, "swap")) swaps.push_back(parse_swap(text));
}

base::Record RunOptions::record() const {
  base::Record fields = RunOptions(*this).parameters().record();
  std::vector<std::string> texts;
  texts.reserve(swaps.size());
  for (const Swap& swap : swaps) texts.push_back(fmt::format("{}:{}={}", swap.iteration, swap.slot, swap.operators));
  fields.push_back({"swap", texts});
  return fields;
}

Budget RunOptions::budget() const {
  return {max_evaluations ? *max_evaluations - reserved_evaluations : unlimited, max_iterations.value_or(unlimited),
          stall.value_or(unlimited)};
}

ParameterList OutputOptions::parameters() { return declare_flags(*this).list; }

std::optional<FlagRole> host_flag_role(std::string_view name) {
  const auto found = std::ranges::find(host_flags(), name, &HostFlag::name);
  return found == host_flags().end() ? std::nullopt : std::optional(found->role);
}

bool is_host_switch(std::string_view name) {
  if (name.starts_with(run_prefix)) name.remove_prefix(run_prefix.size());
  return std::ranges::any_of(host_flags(), [&](const HostFlag& flag) { return flag.is_switch && flag.name == name; });
}

std::vector<std::string> host_flag_names(std::initializer_list<FlagRole> roles) {
  std::vector<std::string> names;
  for (const HostFlag& flag : host_flags()) {
    if (std::empty(roles) || std::ranges::count(roles, flag.role) > 0) names.push_back(flag.name);
  }
  return names;
}

std::string untyped_flags_help() {
  std::string text;
  for (const UntypedFlag& flag : untyped_flags) {
    text += fmt::format("  {:22} {}\n", fmt::format("--{} {}", flag.name, flag.value), flag.help);
  }
  return text;
}

Options take_count_limits(Options& options) {
  Options limits;
  for (const std::string& name : host_flag_names({FlagRole::count_limit})) {
    if (const std::optional<std::string> value = take(options, name)) limits.push_back({name, value});
  }
  return limits;
}

Options canonical(Options options) {
  for (Option& option : options) {
    for (const auto& [second, first] : second_spellings) {
      if (option.name == second) option.name = first;
    }
  }
  return options;
}

}  // namespace metaopt::host
