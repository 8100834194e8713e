#include "host/run/sequence.hpp"

#include <algorithm>

namespace metaopt::host {

Sequence::Sequence(const Setup& setup, Signals& signals, std::unique_ptr<SingleRun> chooser,
                   const std::vector<StageSpec>& specs)
    : Staged(setup, signals, std::move(chooser)) {
  for (const StageSpec& spec : specs) {
    std::optional<Budget> rest = &spec == &specs.back() ? setup.run.given_budget() : std::nullopt;
    for (const Budget& earlier : budgets_) {
      if (rest) rest->evaluations = std::max<std::uint64_t>(left_of(rest->evaluations, earlier.evaluations), 1);
    }
    const Engine& stage = add_stage(spec, rest);
    budgets_.push_back(rest ? Budget() : stage.budget());
  }
  limit(setup.run.budget());
}

Budget Sequence::budget() const {
  if (setup_.run.has_budget()) return whole_;
  Budget sum = budgets_.back();
  sum.evaluations = 0;
  for (const Budget& own : budgets_) sum.evaluations += std::min(own.evaluations, unlimited - sum.evaluations);
  return sum;
}

void Sequence::limit(const Budget& whole) {
  whole_ = whole;
  const Budget& own = budgets_[current_];
  const abi::Ledger spent = spent_before(current_);
  at_work().limit({std::min(own.evaluations, left_of(whole.evaluations, spent.evaluations)),
                   std::min(own.iterations, left_of(whole.iterations, spent.iterations)),
                   std::min(own.stall, whole.stall)});
}

void Sequence::advance(std::uint64_t until) {
  do {
    if (at_work().finished()) {
      if (finished() || signals_.stop) return;
      ++current_;
      hand_on_best();
      limit(whole_);
      announce();
    }
    at_work().advance(left_of(until, spent_before(current_).iterations));
  } while (at_work().finished() && totals().iterations < until && !signals_.pause);
}

std::optional<Stop> Sequence::finished() const {
  const std::optional<Stop> stop = at_work().finished();
  return !stop || is_settled() || current_ + 1 == stages_.size() ? stop : spent_whole();
}

std::uint64_t Sequence::iterations_before(std::size_t place) const {
  std::size_t stage = 0;
  while (place >= stages_[stage]->runs().size()) place -= stages_[stage++]->runs().size();
  return spent_before(stage).iterations;
}

abi::Ledger Sequence::spent_before(std::size_t stage) const {
  abi::Ledger sum;
  for (const auto& earlier : std::span(stages_).first(stage)) {
    sum.evaluations += earlier->totals().evaluations;
    sum.iterations += earlier->totals().iterations;
  }
  return sum;
}

abi::Ledger Sequence::totals() const {
  abi::Ledger sum = Engine::totals();
  sum.ending = at_work().totals().ending;
  return sum;
}

std::vector<std::string> Sequence::chosen() const {
  std::vector<std::string> briefs;
  for (std::size_t stage = 0; stage <= current_; ++stage) briefs.push_back(specs_[stage].brief);
  // The last has the rest of the user's budget in place of its own.
  if (briefs.size() == specs_.size() && setup_.run.has_budget()) briefs.back() = without_count_limits(briefs.back());
  return briefs;
}

}  // namespace metaopt::host
