#include "host/run/single_run.hpp"

#include <algorithm>
#include <cstring>
#include <metaopt/abi/share_done.hpp>

#include "host/configure/subsearch.hpp"
#include "host/evaluate/call_scope.hpp"

namespace metaopt::host {

std::size_t workers_for(const abi::Problem& problem, std::size_t threads) {
  const std::size_t stated = abi::call_policy_of(problem).workers;
  return !problem.traits().thread_safe ? 1 : stated > 0 ? stated : threads;
}

SingleRun::SingleRun(const Setup& setup, Signals& signals, std::size_t threads, std::uint64_t index)
    : setup_(setup),
      signals_(signals),
      threads_(threads),
      index_(index),
      section_prefix_("run/" + std::to_string(index) + "/"),
      evaluator_(*setup.problem, setup.problem.recorder(), *this) {
  if (setup.initial.size() == 1) initial_ = setup.initial.front();
  if (setup.initial.size() > 1 && index == 0) designs_ = GivenDesigns(setup.initial);
  const abi::Problem& problem = *setup.problem;
  budget = setup.run.budget();
  target = setup.run.target ? problem.objective(*setup.run.target) : problem.traits().least_cost;
  pause = &signals.pause;
  stop = &signals.stop;
  stream = Rng(*setup.run.seed).fork(index);
  start = setup.run.start;
  workers = workers_for(problem, threads);
  if (abi::front_objectives(problem) != nullptr) evaluator_.keep_front(setup.run.front.shown());
  algorithm_.emplace(setup, setup.algorithm, setup.algorithm_options, static_cast<abi::Run&>(*this), 0, make_subsearch);

  const abi::Algorithm::Plan plan = (*algorithm_)->plan();
  if (!setup.run.has_budget()) {
    constexpr std::uint64_t most_expensive_calls = 1000;
    budget = plan.default_budget;
    if (abi::call_policy_of(problem).expensive) budget.evaluations = std::min(budget.evaluations, most_expensive_calls);
  }
  if (plan.ignores_target) target = -infinity;
  best_.resize(problem.encoding().genome_size());  // only now, so that a size that is too large is refused first
  best = best_.data();
}

void SingleRun::listen(Listener* listener, bool trace_events) {
  listener_ = listener;
  const bool is_heard = listener != nullptr && trace_events;
  FrontKeeper* front = evaluator_.front();
  tracing = is_heard && front == nullptr;  // an event has only one objective
  if (front == nullptr) return;
  const auto tell = [this](const void* genome, fronts::Point costs) {
    listener_->on_front_point(genome, costs, ledger);
  };
  front->observe(is_heard ? FrontKeeper::Observer(tell) : nullptr);
}

void SingleRun::start_from(const void* genome) {
  const auto* genes = static_cast<const std::byte*>(genome);
  initial_.assign(genes, genes + best_.size());
}

void SingleRun::share_with_ranks(const Options& settings) {
  settings_ = settings;
  evaluator_.share_with_ranks(settings);
}

void* SingleRun::find(const char* id) {
  if (tracing && std::strcmp(id, abi::Narration::id) == 0) return listener_->narration();
  if (std::strcmp(id, abi::GivenSolutions::id) == 0) return designs_.view();
  if (std::strcmp(id, abi::Tasks::id) == 0) return find_tasks();
  return evaluator_.answer(id);
}

abi::Tasks* SingleRun::find_tasks() {
  // Calls that are recorded must come in their order, and none may be made in vain.
  if (!started_ || setup_.problem.recorder().is_recording()) return nullptr;
  if (!tasks_) {
    abi::TaskWorker* worker = algorithm_->object().as<abi::TaskWorker>();
    if (worker == nullptr) return nullptr;
    tasks_.emplace(*worker, TaskRounds::Means{workers, setup_.problem->traits().thread_safe, settings_, index_}, *stop);
  }
  return tasks_->workers() > 1 ? &*tasks_ : nullptr;
}

void SingleRun::for_each(std::size_t count, Body body, void* closure) {
  const CallRecorder& recorder = setup_.problem.recorder();
  LoopRunner& loop = loops_.try_emplace(body, workers, recorder.policy().expensive).first->second;
  if (!recorder.is_recording() || CallScope::current() == nullptr) return loop.for_each(count, body, closure);
  // Each index has its own seeds, whichever thread takes it.
  auto in_scopes = [&, seeds = CallScope::current()->stream_here()](std::size_t begin, std::size_t end,
                                                                    std::size_t worker) {
    const std::uint64_t counted = 0;
    for (std::size_t index = begin; index < end; ++index) {
      const CallScope scope(seeds.fork(index), counted, signals_.stop);
      body(closure, index, index + 1, worker);
    }
  };
  const auto cover = [](void* address, std::size_t begin, std::size_t end, std::size_t worker) {
    (*static_cast<decltype(in_scopes)*>(address))(begin, end, worker);
  };
  loop.for_each(count, cover, &in_scopes);
}

std::uint64_t SingleRun::swap_due() {
  std::uint64_t next = unlimited;
  const std::vector<Swap>& swaps = setup_.run.swaps;
  for (std::size_t i = 0; i < swaps.size(); ++i) {
    const bool made = swapped_at_ == ledger.iterations && i < swaps_seen_;
    if (swaps[i].iteration == ledger.iterations && !made) swap(swaps[i].slot, swaps[i].operators);
    if (swaps[i].iteration > ledger.iterations) next = std::min(next, swaps[i].iteration);
  }
  swapped_at_ = ledger.iterations;
  swaps_seen_ = swaps.size();
  return next;
}

void SingleRun::start_algorithm() {
  if (designs_.awaits_scores()) designs_.evaluate(evaluator_, *setup_.problem->view<abi::Variables>());
  if (!designs_.empty() && (abandoned_ || finished())) return;
  if (!designs_.empty()) initial_ = designs_.best();
  initial = initial_.empty() ? nullptr : initial_.data();
  (*algorithm_)->start();
  initial = nullptr;
  ledger.just_improved = 0;
  started_ = !abandoned_;
  if (!started_) return;
  initial_ = Genome();
  designs_ = {};
}

void SingleRun::advance(std::uint64_t until) {
  const CallScope scope(stream.fork(unlimited - 1), ledger.evaluations, signals_.stop);
  if (!started_ && !abandoned_) start_algorithm();
  if (counting_ && !finished()) {
    counting_->run_until_paused(settings_, threads_);
    ledger.iterations = ledger.evaluations = counting_->tally().nodes;
    if (counting_->complete()) ledger.ending = Ending::exhausted;
    return;
  }
  while (!finished() && !abandoned_ && ledger.iterations < until && !signals_.pause) {
    step_end = std::min({until, budget.iterations, swap_due()});
    (*algorithm_)->step();
  }
}

void SingleRun::salvage() {
  if (counting_) ledger.iterations = ledger.evaluations = counting_->tally().nodes;
  algorithm_->salvage([&](const abi::Ledger& found, const void* genome) {
    ledger.evaluations += found.evaluations;
    if (found.has_best == 0 || (ledger.has_best != 0 && !(found.best < ledger.best))) return;
    std::memcpy(best_.data(), genome, best_.size());
    ledger.best = found.best;
    ledger.has_best = 1;
  });
}

const abi::Counter& SingleRun::start_counter() {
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
  if (ledger.evaluations >= budget.evaluations || (abandoned_ && !signals_.stop)) return Stop::evaluations;
  if (started_ && ledger.iterations >= budget.iterations) return Stop::iterations;
  if (ledger.stalled >= budget.stall) return Stop::stall;
  return std::nullopt;
}

base::Record SingleRun::figures() const {
  struct Collector final : abi::Figures {
    void count(const char* name, std::uint64_t value) override { record.push_back({name, value}); }
    void number(const char* name, double value) override { record.push_back({name, base::number_datum(value)}); }
    base::Record record;
  } collector;
  if (started_) (*algorithm_)->report(collector);
  return collector.record;
}

std::optional<double> SingleRun::share_done() const {
  if (counting_) return counting_->share_done();
  abi::ShareDone* own = started_ ? algorithm_->object().as<abi::ShareDone>() : nullptr;
  return own != nullptr ? std::optional(own->share_done()) : std::nullopt;
}

void SingleRun::abandon() {
  step_end = 0;
  if (std::exchange(abandoned_, true)) return;
  if (FrontKeeper* front = evaluator_.front()) {
    front->settle();
    front->abandon();
  }
  whole_ledger_ = ledger;
  if (resumable_) whole_best_ = best_;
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
  archive.fields(section_prefix_ + "counters", started_, abandoned_, swapped_at_, swaps_seen_, ledger, initial_, best_,
                 whole_ledger_, whole_best_);
  if (best_.size() != setup_.problem->encoding().genome_size()) {
    throw InputError("the saved genomes have another size than the problem's");
  }
  best = best_.data();
  archive.optional_fields(section_prefix_ + "evaluator", evaluator_);
  if (FrontKeeper* front = evaluator_.front()) archive.fields(section_prefix_ + "front", *front);
  if (archive.loading() || !designs_.empty()) archive.optional_fields(section_prefix_ + "designs", designs_);
  if (started_) algorithm_->archive(archive, section_prefix_);
  if (counting_) archive.fields(section_prefix_ + "count", *counting_);
}

void SingleRun::rewind() {
  if (!std::exchange(abandoned_, false)) return;
  if (FrontKeeper* front = evaluator_.front()) front->rewind();
  ledger = std::exchange(whole_ledger_, {});
  std::ranges::copy(std::exchange(whole_best_, {}), best_.begin());
}

}  // namespace metaopt::host
