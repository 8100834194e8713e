#include "host/configure/setup.hpp"

#include <fmt/format.h>

#include <metaopt/abi/algorithm.hpp>
#include <metaopt/text_reader.hpp>
#include <random>

#include "base/services.hpp"
#include "base/suggest.hpp"
#include "host/configure/design_table.hpp"
#include "host/configure/routing.hpp"
#include "host/parallel/thread_pool.hpp"
#include "host/settings/arguments.hpp"

namespace metaopt::host {
namespace {

[[noreturn]] void refuse_missing_problem(const Registry& registry, const Options& options) {
  std::vector<std::string> typed(options.size());
  std::ranges::transform(options, typed.begin(), &Option::name);
  if (const std::string near = detail::nearest_name("problem", typed); !near.empty()) {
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

Options with_spec_opened(const Registry& registry, Options options) {
  // Its flags count after a config file's, and before those that follow it.
  const auto following = std::ranges::find(options.rbegin(), options.rend(), "algo", &Option::name) - options.rbegin();
  Spec spec = parse_spec(take(options, "algo").value_or("auto"));
  options.push_back({"algo", spec.name});
  if (!spec.options.empty()) name_owners(spec.options, plugins_named_in(registry, options));
  options.insert(options.end() - 1 - following, spec.options.begin(), spec.options.end());
  return canonical(std::move(options));
}

Setup Setup::from(const Registry& registry, Options options, std::vector<std::string> others) {
  options = with_spec_opened(registry, std::move(options));
  const std::optional<std::string> name = take(options, "problem");
  const std::string algorithm = *take(options, "algo");
  const std::optional<std::string> encoding = take(options, "encoding");
  RunOptions run;
  run.take_from(options);
  if (!name) refuse_missing_problem(registry, options);
  if (!run.seed) run.seed = fresh_seed();
  if (!run.threads) run.threads = all_cores();
  std::vector<StageSpec> stages;
  const std::vector<std::string> briefs = take_all(options, StageSpec::brief_option);
  for (std::string& whole : take_all(options, StageSpec::whole_option))
    stages.push_back({stages.size() < briefs.size() ? briefs[stages.size()] : whole, whole});
  const std::vector<std::string> shares = take_all(options, StageSpec::share_option);
  for (std::size_t stage = 0; stage < std::min(shares.size(), stages.size()); ++stage)
    stages[stage].share = parse_number<double>(shares[stage]).value_or(0);

  Options operators = options;
  for (const Swap& swap : run.swaps) operators.push_back({swap.slot, swap.operators});
  const Component declared(
      choose_encoding(registry, problem_listings(registry, *name, encoding), algorithm, operators));
  // A problem that is listed for no encoding in particular tells its own only once it is prepared.
  const std::string_view listed = declared.listing->entry->encoding;
  const Component likely(listed.empty() ? *registry.require(abi::Algorithm::id, algorithm).front()
                                        : registry.require_fitting(abi::Algorithm::id, algorithm, listed));
  using enum FlagRole;
  std::ranges::move(host_flag_names({path, count_limit, adjustable, schedule}), std::back_inserter(others));
  RoutedOptions routed = route(registry, options, &declared, &likely, std::move(others));

  LoadedProblem problem(*declared.listing, routed.problem, run.front, *run.seed);
  check_front_options(problem, run);
  const char* own_encoding = problem->encoding().name();
  if (encoding && !means_encoding(*encoding, own_encoding)) {
    throw InputError(
        fmt::format("the problem '{}' has no encoding {} (it has: {})", *name, excerpt(*encoding), own_encoding));
  }
  const Component fitting(registry.require_fitting(abi::Algorithm::id, algorithm, own_encoding));
  AlgorithmSpec spec(registry, fitting, std::move(routed.algorithm), own_encoding);
  std::vector<Genome> initial = run.init_file.empty()
                                    ? std::vector<Genome>()
                                    : read_designs(problem, read_text_file(run.init_file), run.init_file);
  std::ranges::move(declared_designs(problem), std::back_inserter(initial));
  return {registry, std::move(run), std::move(problem), std::move(spec), std::move(initial), std::move(stages)};
}

}  // namespace metaopt::host
