#include "host/configure/setup.hpp"

#include <fmt/format.h>

#include <metaopt/abi/algorithm.hpp>
#include <metaopt/text_reader.hpp>
#include <random>

#include "base/services.hpp"
#include "base/suggest.hpp"
#include "host/configure/design_table.hpp"
#include "host/configure/encoding_choice.hpp"
#include "host/configure/routing.hpp"
#include "host/parallel/thread_pool.hpp"

namespace metaopt::host {
namespace {

[[noreturn]] void refuse_missing_problem(const Registry& registry, const RunSpec& spec) {
  if (const std::string near = nearest_name("problem", spec.typed); !near.empty()) {
    throw InputError(fmt::format("unknown option --{}; did you mean --problem?", near));
  }
  throw InputError("--problem is missing; there are: " + base::listed(registry.names(abi::Problem::id)));
}

void check_front_options(const LoadedProblem& problem, const RunOptions& run) {
  const std::string name = problem.component().listing->name();
  const abi::Objectives* front = abi::front_objectives(*problem);
  const auto refuse_if = [&](bool given, const char* flag, const std::string& cause) {
    if (given) throw InputError(fmt::format("--{} is for several objectives, and {}", flag, cause));
  };
  const bool has_one = problem->view<abi::Objectives>() == nullptr;
  const std::string cause = has_one ? fmt::format("the problem '{}' has one", name) : "--weights or --limits leave one";
  refuse_if(has_one && !run.front.weights.empty(), "weights", cause);
  refuse_if(has_one && !run.front.limits.empty(), "limits", cause);
  refuse_if(front == nullptr && run.front.size, "front-size", cause);
  refuse_if(front == nullptr && !run.front.reference.empty(), "reference", cause);
  if (front == nullptr) return;
  if (run.target) {
    throw InputError(
        fmt::format("--target is for one objective, and the problem '{}' has {}; make one of them with "
                    "--weights or --limits",
                    name, front->objective_count));
  }
  if (run.front.shown() < front->objective_count) {
    throw InputError(fmt::format("--front-size must be at least {}, to have room for the best in each objective",
                                 front->objective_count));
  }
  reference_costs(*front, run.front);
  base::services().require_memory(
      12.0 * static_cast<double>(run.front.shown()) * static_cast<double>(problem->encoding().genome_size()),
      fmt::format("--front-size {} with genomes of this size", run.front.shown()).c_str());
}

std::uint64_t fresh_seed() {
  std::random_device device;
  const std::uint64_t high = device();
  return (high << 32 | device()) >> 11;  // below 2^53, so that it survives any JSON reader
}

}  // namespace

Setup Setup::from(const Registry& registry, Options options, std::vector<std::string> others) {
  RunSpec spec = RunSpec::from(std::move(options));
  if (!spec.problem) refuse_missing_problem(registry, spec);
  RunOptions& run = spec.run;
  if (!run.seed) run.seed = fresh_seed();
  if (!run.threads) run.threads = all_cores();

  const Component declared(choose_encoding(registry, problem_listings(registry, *spec.problem, spec.encoding), spec));
  // A problem that is listed for no encoding in particular tells its own only once it is prepared.
  const std::string_view listed = declared.listing->entry->encoding;
  const Component algorithm(listed.empty() ? *registry.require(abi::Algorithm::id, spec.algorithm).front()
                                           : registry.require_fitting(abi::Algorithm::id, spec.algorithm, listed));
  using enum FlagRole;
  std::ranges::move(host_flag_names({path, count_limit, adjustable, schedule}), std::back_inserter(others));
  for (const Component* component : {&declared, &algorithm}) warn_of_shadowing(spec.typed, others, *component);
  Options front_flags = take_front_flags(spec.component_options, {&declared.parameters, &algorithm.parameters});
  run.front.parameters().take_from(front_flags);
  std::ranges::move(run.front.parameters().names(), std::back_inserter(others));
  RoutedOptions routed = route(registry, spec.component_options, &declared, &algorithm, std::move(others));

  LoadedProblem problem(*declared.listing, routed.problem, run.front);
  check_front_options(problem, run);
  if (spec.encoding && !means_encoding(*spec.encoding, problem->encoding().name())) {
    throw InputError(fmt::format("the problem '{}' has no encoding {} (it has: {})", *spec.problem,
                                 excerpt(*spec.encoding), problem->encoding().name()));
  }
  const Listing& fitting = registry.require_fitting(abi::Algorithm::id, spec.algorithm, problem->encoding().name());
  if (run.start == Start::greedy && !problem->traits().greedy) {
    throw InputError(fmt::format("the problem '{}' has no greedy start; use --init random", *spec.problem));
  }
  std::vector<Genome> initial = run.init_file.empty() ? std::vector<Genome>() : read_designs(problem, run.init_file);
  problem.recorder().set_run_seed(*run.seed);
  return {registry,           std::move(run),        std::move(problem), fitting, std::move(routed.algorithm),
          std::move(initial), std::move(spec.stages)};
}

}  // namespace metaopt::host
