#include "host/run/single_run.hpp"

#include <algorithm>
#include <cstring>
#include <metaopt/abi/share_done.hpp>

#include "base/copy_genome.hpp"
#include "host/configure/subsearch.hpp"

namespace metaopt::host {

std::size_t workers_for(const abi::Problem& problem, std::size_t threads) {
  const std::size_t stated = problem.traits().calls.workers;
  return !problem.traits().thread_safe ? 1 : stated > 0 ? stated : threads;
}

SingleRun::SingleRun(const Setup& setup, Signals& signals, const AlgorithmSpec& spec, std::optional<Budget> given,
                     std::uint64_t index)
    : HostedRun(*setup.problem, setup.problem.calls(), setup.settled, signals.stop, setup.run.front.shown()),
      setup_(setup),
      signals_(signals),
      index_(index) {
  if (setup.initial.size() == 1) initial_ = setup.initial.front();
  if (setup.initial.size() > 1 && index == 0) designs_ = GivenDesigns(setup.initial);
  const abi::Problem::Traits& traits = setup.problem->traits();
  budget = given.value_or(Budget());
  // One noisy draw does not reach a target, so the session looks for that with samples.
  target = setup.run.target && !traits.calls.noisy ? setup.problem->objective(*setup.run.target) : traits.least_cost;
  pause = &signals.pause;
  stream = Rng(*setup.run.seed).fork(index);
  workers = workers_for(*setup.problem, *setup.run.threads);
  algorithm_.emplace(setup, spec, *this, 0, make_subsearch);

  constexpr std::uint64_t most_expensive_calls = 1000;
  const abi::Algorithm::Plan plan = (*algorithm_)->plan();
  budget = given.value_or(plan.default_budget);
  if (!given && traits.calls.expensive) budget.evaluations = std::min(budget.evaluations, most_expensive_calls);
  if (plan.ignores_target) target = -infinity;
  if (plan.counts_generations || algorithm_->islands().islands > 1) incumbent_.improvements.emplace();
}

void SingleRun::listen(Listener* listener, bool trace_events) {
  listener_ = listener;
  const bool is_heard = listener != nullptr && trace_events;
  tracing = is_heard && abi::front_objectives(*setup_.problem) == nullptr;  // an event has only one objective
  const auto tell = [this](const void* genome, fronts::Point costs) {
    listener_->on_front_point(genome, costs, ledger);
  };
  incumbent_.observe(is_heard ? Incumbent::Observer(tell) : nullptr);
}

void SingleRun::hear_of(const void* genome, Score score) {
  if (!started_) {
    initial_ = base::copy_genome(setup_.problem->encoding(), genome);
    return;
  }
  incumbent_.offer(genome, score);
  ledger.just_improved = 0;
}

void* SingleRun::find(const char* wanted) {
  if (tracing && std::strcmp(wanted, abi::Narration::id) == 0) return listener_->narration();
  if (std::strcmp(wanted, abi::GivenSolutions::id) == 0) return designs_.view();
  return std::strcmp(wanted, abi::Tasks::id) == 0 ? find_tasks() : nullptr;
}

abi::Tasks* SingleRun::find_tasks() {
  // Calls that are recorded must come in their order, and none may be made in vain.
  if (!started_ || setup_.problem.calls().is_recording()) return nullptr;
  if (!tasks_) {
    abi::TaskWorker* worker = algorithm_->as<abi::TaskWorker>();
    if (worker == nullptr) return nullptr;
    tasks_.emplace(*worker, TaskRounds::Means{workers, setup_.problem->traits().thread_safe, setup_.settled, index_},
                   *stop);
  }
  return tasks_->workers() > 1 ? &*tasks_ : nullptr;
}

std::uint64_t SingleRun::swap_due() {
  std::uint64_t next = unlimited;
  const std::vector<Swap>& swaps = setup_.run.swaps;
  for (std::size_t i = 0; i < swaps.size(); ++i) {
    const bool made = swapped_at_ == ledger.iterations && i < swaps_seen_;
    if (swaps[i].iteration == ledger.iterations && !made) algorithm_->slot(swaps[i].slot).fill(swaps[i].operators);
    if (swaps[i].iteration > ledger.iterations) next = std::min(next, swaps[i].iteration);
  }
  swapped_at_ = ledger.iterations;
  swaps_seen_ = swaps.size();
  return next;
}

void SingleRun::start_algorithm() {
  if (designs_.awaits_scores()) designs_.evaluate(*evaluator, setup_.problem->traits().outputs);
  if (!designs_.empty() && (incumbent_.is_abandoned() || finished())) return;
  if (!designs_.empty()) initial_ = designs_.best();
  initial = initial_.empty() ? nullptr : initial_.data();
  (*algorithm_)->start();
  initial = nullptr;
  ledger.just_improved = 0;
  started_ = !incumbent_.is_abandoned();
  if (!started_) return;
  initial_ = Genome();
  designs_ = {};
  if (incumbent_.improvements) incumbent_.improvements->assign(1, {0, ledger.best});
}

void SingleRun::advance(std::uint64_t until) {
  begin_work(stream.fork(unlimited - 1));
  if (!started_ && !incumbent_.is_abandoned()) start_algorithm();
  if (counting_ && !finished()) {
    counting_->run_until_paused(setup_.settled, *setup_.run.threads);
    ledger.iterations = ledger.evaluations = counting_->tally().nodes;
    if (counting_->complete()) ledger.ending = Ending::exhausted;
    return;
  }
  while (!finished() && !incumbent_.is_abandoned() && ledger.iterations < until && !signals_.pause) {
    step_end = std::min({until, budget.iterations, swap_due()});
    (*algorithm_)->step();
  }
}

void SingleRun::salvage() {
  if (!is_working_) return;
  if (counting_) ledger.iterations = ledger.evaluations = counting_->tally().nodes;
  algorithm_->salvage([&](const abi::Ledger& found, const void* genome) {
    ledger.evaluations += found.evaluations;
    if (found.has_best != 0) incumbent_.offer(genome, found.best);
  });
}

const abi::Counter& SingleRun::start_counter() {
  begin_work(stream);
  (*algorithm_)->start();
  if (!counting_) throw InputError("the problem has no counter, though it has one on rank 0");
  return counting_->counter();
}

bool SingleRun::reached_target() const {
  return ledger.has_best != 0 && ledger.best.violation == 0 && ledger.best.cost <= target;
}

std::optional<Stop> SingleRun::finished() const {
  if (ledger.ending == Ending::solved) return Stop::solved;
  if (ledger.ending == Ending::exhausted) return Stop::exhausted;
  if (reached_target()) return setup_.run.target ? Stop::target : Stop::solved;
  if (ledger.ending == Ending::local_optimum) return Stop::local_optimum;
  const std::optional<Stop> spent = spent_budget();
  return !spent && incumbent_.is_abandoned() && !signals_.stop ? Stop::evaluations : spent;
}

std::optional<Stop> SingleRun::spent_budget() const {
  if (ledger.evaluations >= budget.evaluations) return Stop::evaluations;
  if (started_ && ledger.iterations >= budget.iterations) return Stop::iterations;
  if (ledger.stalled >= budget.stall) return Stop::stall;
  return std::nullopt;
}

base::Record SingleRun::figures() const {
  struct Collector final : abi::Figures {
    void count(const char* name, std::uint64_t value) override { record.push_back({name, value}); }
    void text(const char* name, const char* value) override { record.push_back({name, std::string(value)}); }
    void number(const char* name, double value) override { record.push_back({name, base::number_datum(value)}); }
    base::Record record;
  } collector;
  if (started_) (*algorithm_)->report(collector);
  return collector.record;
}

std::optional<double> SingleRun::share_done() const {
  if (counting_) return counting_->share_done();
  abi::ShareDone* own = started_ ? algorithm_->as<abi::ShareDone>() : nullptr;
  return own != nullptr ? std::optional(own->share_done()) : std::nullopt;
}

void SingleRun::emit(const void* genome) {
  if (listener_ != nullptr) listener_->on_solution(genome);
}

void SingleRun::delegate(const abi::Counter& counter) {
  if (budget != Budget{}) {
    throw InputError("this count runs in whole tasks, so it can take a --time-limit but no count-based budget");
  }
  counting_ = std::make_unique<Counting>(counter, signals_);
}

void SingleRun::archive(base::SectionArchive& archive) {
  const std::string prefix = "run/" + std::to_string(index_) + "/";
  incumbent_.archive(archive, prefix, [&](const Incumbent::SavedFields& own) {
    archive.fields(prefix + "counters", started_, own.is_abandoned, swapped_at_, swaps_seen_, ledger, initial_,
                   own.best, own.committed_ledger, own.committed_best);
  });
  archive.optional_fields(prefix + "evaluator", local_searches_.longest);
  if (archive.loading() || !designs_.empty()) archive.optional_fields(prefix + "designs", designs_);
  if (started_) algorithm_->archive(archive, prefix);
  if (counting_) archive.fields(prefix + "count", *counting_);
}

void SingleRun::rollback() {
  if (!spent_budget()) incumbent_.rollback();
}

}  // namespace metaopt::host
