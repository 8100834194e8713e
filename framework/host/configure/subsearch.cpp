#include "host/configure/subsearch.hpp"

#include <fmt/format.h>

#include <cstring>
#include <mutex>
#include <optional>

#include "base/services.hpp"
#include "host/configure/routing.hpp"
#include "host/evaluate/evaluator.hpp"
#include "host/settings/arguments.hpp"

namespace metaopt::host {
namespace {

/// One thread's copy of a nested algorithm, with the host's services to it.
struct NestedRun final : abi::Run {
  NestedRun(const Setup& setup, const Listing& listing, const Options& options, const abi::Run& outer, Budget given,
            int depth)
      : kept(setup.problem->encoding().genome_size()), evaluator(*setup.problem, setup.problem.recorder(), *this) {
    budget = given;
    target = outer.target;
    pause = stop = outer.stop;
    best = kept.data();
    nested = true;
    algorithm.emplace(setup, listing, options, *this, depth, make_subsearch);
  }

  void* find(const char* id) override { return evaluator.answer(id); }
  void for_each(std::size_t count, Body body, void* closure) override { body(closure, 0, count, 0); }
  void abandon() override { step_end = 0; }
  void trace(const Event& /*event*/) override {}
  void emit(const void* /*genome*/) override {}
  void delegate(const abi::Counter& /*counter*/) override { throw InputError("a local search cannot count"); }
  [[nodiscard]] Tally tally() const override { return {}; }

  Genome kept;
  Evaluator evaluator;
  std::optional<ConfiguredAlgorithm> algorithm;
  bool searching = false;
};

class Subsearch final : public NestedSearch {
 public:
  Subsearch(const Setup& setup, Spec spec, const abi::Run& outer, int depth);

  [[nodiscard]] std::string text() const override;
  [[nodiscard]] Paths files() const override;
  void salvage(const Finding& hear) override;
  [[nodiscard]] std::uint64_t cost() const override { return budget_.evaluations; }
  Outcome improve(std::size_t worker, void* genome, const void* settled, Rng rng,
                  std::uint64_t most_evaluations) override;

 private:
  NestedRun& copy_for(std::size_t worker);

  const Setup& setup_;
  const Listing& listing_;
  const abi::Run& outer_;
  int depth_;
  Options budget_options_;
  Options options_;
  Budget given_budget_;
  Budget budget_;
  std::mutex creation_;
  std::vector<std::unique_ptr<NestedRun>> copies_;
};

Subsearch::Subsearch(const Setup& setup, Spec spec, const abi::Run& outer, int depth)
    : setup_(setup),
      listing_(setup.registry.require_fitting(abi::Algorithm::id, spec.name, setup.problem->encoding().name())),
      outer_(outer),
      depth_(depth),
      copies_(outer.workers) {
  if (depth > 4) throw InputError("local searches are nested more than four deep");
  Options options = canonical(std::move(spec.options));
  if (value_of(options, "time-limit")) {
    throw InputError("a local search takes no --time-limit, which would make runs unrepeatable; give it --max-evals");
  }
  budget_options_ = take_count_limits(options);
  RunOptions own;
  Options unread = budget_options_;
  own.take_from(unread);
  given_budget_ = own.budget();
  const Component declared(listing_);
  options_ = route(setup.registry, options, nullptr, &declared, host_flag_names({FlagRole::count_limit})).algorithm;

  const ConfiguredAlgorithm& algorithm = *copy_for(0).algorithm;
  budget_ = own.has_budget() ? given_budget_ : algorithm->plan().default_budget;
  if (const abi::Islands* islands = algorithm.object().as<abi::Islands>();
      islands != nullptr && islands->layout().islands > 1) {
    base::warn("a local search runs as one population, so its --islands has no effect");
  }
}

NestedRun& Subsearch::copy_for(std::size_t worker) {
  if (!copies_[worker]) {
    const std::scoped_lock lock(creation_);
    copies_[worker] = std::make_unique<NestedRun>(setup_, listing_, options_, outer_, given_budget_, depth_);
  }
  return *copies_[worker];
}

std::string Subsearch::text() const { return copies_.front()->algorithm->spec_text(budget_options_); }

Paths Subsearch::files() const {
  const ConfiguredAlgorithm& algorithm = *copies_.front()->algorithm;
  Paths paths = algorithm.component().files();
  paths.merge(algorithm.inner_files());
  return paths;
}

void Subsearch::salvage(const Finding& hear) {
  for (const auto& run : copies_) {
    if (!run || !std::exchange(run->searching, false)) continue;
    run->algorithm->salvage(hear);
    hear(run->ledger, run->best);
  }
}

abi::Subsearch::Outcome Subsearch::improve(std::size_t worker, void* genome, const void* settled, Rng rng,
                                           std::uint64_t most_evaluations) {
  if (most_evaluations == 0) return {Score::worst(), 0, false};
  NestedRun& run = copy_for(worker);
  run.evaluator.forget();
  run.ledger = {};
  run.budget = budget_;
  run.budget.evaluations = std::min(budget_.evaluations, most_evaluations);
  run.step_end = budget_.iterations;
  run.stream = rng;
  run.initial = genome;
  run.settled = settled;
  run.searching = true;
  (*run.algorithm)->start();
  run.ledger.just_improved = 0;
  (*run.algorithm)->step();
  run.searching = false;

  const abi::Ledger& ledger = run.ledger;
  const bool abandoned = run.step_end != budget_.iterations;
  const bool starved = most_evaluations < budget_.evaluations && (abandoned || ledger.evaluations >= most_evaluations);
  Outcome outcome{ledger.best, ledger.evaluations, !starved && !*run.stop};
  if (ledger.has_best != 0) {
    std::memcpy(genome, run.best, run.kept.size());
  } else {  // a tree search may end, or be cut short, without any genome
    outcome.score = setup_.problem->evaluate(genome);
    outcome.evaluations = std::min(outcome.evaluations + 1, most_evaluations);
  }
  return outcome;
}

}  // namespace

std::unique_ptr<NestedSearch> make_subsearch(const Setup& setup, const std::string& spec, const abi::Run& outer,
                                             int depth) {
  return std::make_unique<Subsearch>(setup, parse_spec(spec), outer, depth);
}

}  // namespace metaopt::host
