#include "host/evaluate/hosted_run.hpp"

#include <algorithm>
#include <metaopt/search.hpp>

namespace metaopt::host {

std::optional<double> share_counted(const abi::Ledger& ledger, const Budget& budget) {
  std::optional<double> share;
  for (const auto& [used, limit] :
       {std::pair(ledger.evaluations, budget.evaluations), std::pair(ledger.iterations, budget.iterations)}) {
    if (limit == unlimited) continue;
    share = std::max(share.value_or(0), used >= limit ? 1 : static_cast<double>(used) / static_cast<double>(limit));
  }
  return share;
}

HostedRun::HostedRun(const abi::Problem& problem, Calls& calls, const Options& rank_settings, StopFlag& stop_flag,
                     std::size_t shown)
    : incumbent_(problem, *this, shown),
      local_searches_(*this, problem.traits().calls.expensive),
      problem_(problem),
      calls_(calls),
      stop_(stop_flag),
      pipeline_(problem, calls, rank_settings) {
  evaluator = this;
  pause = stop = &stop_flag;
}

void HostedRun::begin_work(Rng seeds) {
  incumbent_.allocate();
  seeds_ = seeds;
  if (nested) seeds_since_ = 0;
  operators_were_refused_ = false;
  is_working_ = true;
}

/// The clock counts only where nothing else does, so that a seed and a count of work give one answer.
double HostedRun::share() const {
  const std::optional<double> counted = share_counted(ledger, budget);
  return counted ? *counted : share_of_time();
}

void HostedRun::repair_with(const abi::Portfolio& repairs) {
  repairs_ = &repairs;
  for_algorithm_.traits_.repair = repairs.size > 0 || traits_.repair;
}

void HostedRun::repair(void* genome, Rng& rng) const {
  if (repairs_ == nullptr || repairs_->size == 0) return problem_.repair(genome, rng);
  const abi::Portfolio::Member& member = repairs_->members[repairs_->choose(rng)];
  const abi::Encoding& encoding = problem_.encoding();
  thread_local const Workspace of_thread(problem_);  // only for its scratch memory
  const abi::Context context{&for_operators_,           encoding.typed(),  encoding.length(),
                             of_thread.context.scratch, ledger.iterations, {}};
  static_cast<const abi::Repair*>(member.interface)->repair(genome, rng, context);
  detail::require_valid(encoding, genome, member.name);
  if (derives_variables_) problem_.repair(genome, rng);
}

void HostedRun::for_each(std::size_t count, Body body, void* closure) {
  // Which call gets which seed, or the last of the budget, must not depend on the threads.
  const bool keeps_order = traits_.calls.noisy || (traits_.makes_calls && operators_evaluate_);
  is_in_loop_ = true;
  loops_.try_emplace(body, traits_.calls.expensive)
      .first->second.for_each(count, keeps_order ? 1 : workers, body, closure);
  is_in_loop_ = false;
  count_for_operators();
}

void HostedRun::abandon() {
  if (pending.has_batches) {
    local_searches_.longest = committed_longest_search_;
  } else {
    incumbent_.commit();
  }
  incumbent_.abandon();
  step_end = 0;
}

bool HostedRun::evaluate(const Batch& given) {
  if (!std::exchange(pending.has_batches, true)) {
    incumbent_.commit();
    committed_longest_search_ = local_searches_.longest;
  }
  Batch batch = given;
  if (several_ != nullptr) {
    own_outputs_.resize(batch.size * traits_.outputs);
    own_costs_.resize(batch.size * several_->objective_count);
    if (batch.outputs == nullptr) batch.outputs = own_outputs_.data();
    if (batch.costs == nullptr) batch.costs = own_costs_.data();
  }
  const std::span<const std::size_t> wanted = list_wanted(batch);
  // After a stop the rows may be unwritten. Even a run that is stopped at once scores one, to have something to show.
  const bool is_too_late = stop_ || operators_were_refused_;
  const bool shows_first = ledger.has_best == 0 && !wanted.empty() && wanted.front() == 0;
  const std::span<const std::size_t> begun = is_too_late ? wanted.first(shows_first ? 1 : 0) : wanted;

  Effort effort;
  std::exception_ptr fault;
  try {
    batch.local_search != nullptr ? local_searches_.improve(batch, begun, effort) : score_rows(batch, begun, effort);
  } catch (...) {
    fault = std::current_exception();
  }
  const bool whole = effort.whole && !is_too_late && !fault;
  if (!whole) abandon();
  ledger.evaluations += effort.evaluations;
  offer_rows(batch, begun);
  if (fault) std::rethrow_exception(fault);
  return whole;
}

std::span<const std::size_t> HostedRun::list_wanted(const Batch& batch) {
  wanted_.resize(batch.size);
  std::size_t* const wanted = wanted_.data();
  std::size_t count = 0;
  // Without a branch, since which rows are known is a matter of chance.
  for (std::size_t row = 0; row < batch.size; ++row) {
    // Under noise, only a row that is thrown away stays as it is.
    const bool is_fresh = batch.known == nullptr || (traits_.calls.noisy && batch.scores[row] != Score::worst());
    wanted[count] = row;
    count += is_fresh ? 1 : batch.known[row] == 0;
  }
  std::fill_n(batch.statuses, batch.size, Status::known);
  for (const std::size_t row : std::span(wanted, count)) {
    batch.statuses[row] = Status::skipped;
    batch.scores[row] = Score::worst();
  }
  return {wanted, count};
}

/// The rows are cut to the budget first, so that even the last batch can use every thread. A call that has failed is
/// counted like any other.
void HostedRun::score_rows(const Batch& batch, std::span<const std::size_t> wanted, Effort& effort) {
  const std::uint64_t left = budget.evaluations - std::min(budget.evaluations, ledger.evaluations);
  rows_.resize(std::min<std::uint64_t>(wanted.size(), left));
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    const std::size_t row = wanted[i];
    rows_[i] = {batch.genomes[row], batch.outputs != nullptr ? batch.outputs + row * traits_.outputs : nullptr};
    if (traits_.makes_calls) rows_[i].seed = seed_for(batch.genomes[row]);
  }
  std::exception_ptr fault;
  try {
    pipeline_.evaluate(rows_, workers, stop_, origin());
  } catch (...) {
    fault = std::current_exception();
  }
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    batch.scores[wanted[i]] = rows_[i].score;
    batch.statuses[wanted[i]] = rows_[i].status;
    effort.evaluations += rows_[i].status != Status::skipped ? 1 : 0;
  }
  effort.whole = effort.evaluations == wanted.size();
  if (fault) std::rethrow_exception(fault);
}

void HostedRun::offer_rows(const Batch& batch, std::span<const std::size_t> wanted) {
  Findings found;
  for (const std::size_t row : wanted) {
    if (batch.statuses[row] != Status::scored) continue;
    found.offer(batch.genomes[row], batch.scores[row]);
    if (several_ != nullptr) {
      incumbent_.offer_point(batch.genomes[row], batch.scores[row], batch.outputs + row * traits_.outputs,
                             batch.costs + row * several_->objective_count);
    } else if (batch.costs != nullptr) {
      batch.costs[row] = batch.scores[row].cost;
    }
  }
  if (found.genome != nullptr) incumbent_.offer(found.genome, found.score);
}

Score HostedRun::score(const void* genome) {
  if (several_ == nullptr) return for_algorithm_.evaluate(genome);
  own_outputs_.resize(traits_.outputs);
  own_costs_.resize(several_->objective_count);
  const Score found = for_algorithm_.evaluate(genome, own_outputs_.data());
  if (!pending.has_batches) incumbent_.commit_front();
  incumbent_.offer_point(genome, found, own_outputs_.data(), own_costs_.data());
  return found;
}

template <bool Counts>
void HostedRun::ProblemOfRun<Counts>::evaluate_all(std::span<abi::Evaluation> rows, const StopFlag* until) const {
  if (!Counts && !run.calls_.is_recording()) return inner_.evaluate_all(rows, until);
  for (abi::Evaluation& row : rows) {
    if (Counts && !run.afford_for_operator()) {
      row.score = {0, infinity};  // no violation, so that an operator that draws until it has none comes to an end
    } else {
      run.calls_.is_recording() ? run.call_singly(row) : inner_.evaluate_all({&row, 1}, nullptr);
    }
    if (Counts && !run.is_in_loop_) run.count_for_operators();
  }
}

template <bool Counts>
const void* HostedRun::ProblemOfRun<Counts>::find_view(const char* view_id) const {
  if (std::strcmp(view_id, abi::BudgetSpent::id) == 0) return static_cast<const abi::BudgetSpent*>(&run);
  return inner_.find_view(view_id);
}

template struct HostedRun::ProblemOfRun<false>;
template struct HostedRun::ProblemOfRun<true>;

/// The algorithm has no way to hear of a stop in the middle of its call, so an exception takes it out of its step.
void HostedRun::call_singly(abi::Evaluation& row) {
  row.seed = seed_for(row.genome);
  calls_.make({&row, 1}, stop_, origin());
  if (row.status == Status::skipped) throw CallStopped();
}

std::uint64_t HostedRun::seed_for(const void* genome) {
  if (!traits_.calls.noisy) return calls_.seed_for(genome);
  if (std::exchange(seeded_at_, ledger.evaluations) != ledger.evaluations) seeds_since_ = 0;
  return seeds_.fork(ledger.evaluations + seeds_since_++).bits();
}

bool HostedRun::afford_for_operator() {
  return !is_working_ || ledger.evaluations + wanted_by_operators_++ < budget.evaluations;
}

void HostedRun::count_for_operators() {
  if (wanted_by_operators_.load(std::memory_order_relaxed) == 0) return;
  const std::uint64_t wanted = wanted_by_operators_.exchange(0);
  const std::uint64_t made = std::min(wanted, budget.evaluations - std::min(budget.evaluations, ledger.evaluations));
  ledger.evaluations += made;
  pending.evaluations_by_operators += made;
  operators_evaluate_ = true;
  operators_were_refused_ = operators_were_refused_ || made < wanted;
}

}  // namespace metaopt::host
