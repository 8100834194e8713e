#include "host/run/turns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/clock.hpp"

namespace metaopt::host {
namespace {

constexpr double default_seconds = 5;

}  // namespace

Turns::Turns(const Setup& setup, Signals& signals, std::unique_ptr<SingleRun> chooser,
             const std::vector<StageSpec>& specs)
    : Staged(setup, signals, std::move(chooser)), accounts_(specs.size()) {
  for (const StageSpec& spec : specs) {
    const std::optional<Budget> own =
        AlgorithmSpec::parse(setup.registry, spec.whole, setup.problem->encoding().name()).budget;
    if (!own || own->evaluations == unlimited)
      throw PluginError(fmt::format("\"{}\" needs a --max-evals of its own to take turns", spec.brief));
    seconds_each_.push_back(default_seconds / static_cast<double>(own->evaluations));
    add_stage(spec, setup.run.given_budget());
  }
  limit(setup.run.budget());
}

std::vector<std::string> Turns::chosen() const {
  std::vector<std::string> briefs;
  for (std::size_t stage = 0; stage < specs_.size(); ++stage) {
    if (stage == current_ || accounts_[stage].seconds > 0) briefs.push_back(without_count_limits(specs_[stage].brief));
  }
  return briefs;
}

void Turns::limit(const Budget& whole) {
  whole_ = whole;
  const abi::Ledger sum = totals();
  for (const auto& stage : stages_) {
    const abi::Ledger own = stage->totals();
    stage->limit({left_of(whole.evaluations, sum.evaluations - own.evaluations),
                  left_of(whole.iterations, sum.iterations - own.iterations), whole.stall});
  }
}

void Turns::advance(std::uint64_t until) {
  do {
    if (is_slice_over()) {
      if (finished() || signals_.stop) return;
      end_slice();
      if (finished()) return;
    }
    Engine& stage = at_work();
    const base::Clock::time_point start = base::Clock::now();
    stage.advance(std::min(turn_.slice_end, left_of(until, totals().iterations - stage.totals().iterations)));
    turn_.clock_seconds += reads_clock() ? base::seconds_since(start) : 0;
  } while (is_slice_over() && totals().iterations < until && !signals_.pause);
}

bool Turns::is_slice_over() const { return at_work().at(turn_.slice_end) || at_work().finished(); }

bool Turns::reads_clock() const {
  return setup_.run.time_limit && whole_.evaluations == unlimited && whole_.iterations == unlimited;
}

double Turns::seconds_spent() const {
  double sum = 0;
  for (const Account& account : accounts_) sum += account.seconds;
  return sum;
}

double Turns::turn_length() const { return std::max(0.002, (seconds_spent() - turn_.seconds) / 50); }

void Turns::end_slice() {
  const std::uint64_t evaluations = at_work().totals().evaluations - turn_.evaluations_before;
  const double seconds =
      reads_clock() ? turn_.clock_seconds : seconds_each_[current_] * std::max(1.0, static_cast<double>(evaluations));
  accounts_[current_].seconds += seconds;
  turn_.seconds += seconds;
  if (turn_.seconds > 0.8 * turn_length() || at_work().finished()) {
    end_turn();
    begin_turn();
  }
  begin_slice();
}

void Turns::begin_slice() {
  const abi::Ledger ledger = at_work().totals();
  const auto done = static_cast<double>(ledger.iterations);
  const double wanted = (turn_length() - turn_.seconds) * done / std::max(accounts_[current_].seconds, 1e-9);
  turn_.slice_end = ledger.iterations + 1 + static_cast<std::uint64_t>(std::clamp(wanted, 0.0, done));
  turn_.clock_seconds = 0;
  turn_.evaluations_before = ledger.evaluations;
}

/// A cooling may take as long as all that came before it, so a success is remembered for about that long.
void Turns::end_turn() {
  const abi::Ledger sum = totals();
  last_progress_ = sum.iterations - sum.stalled;
  accounts_[current_].due += turn_.seconds / share_of(current_);
  const double kept = std::pow(1 - turn_.seconds / std::max(seconds_spent(), 1e-9), 2);
  for (Account& account : accounts_) account.successes *= kept;
  if (at_work().totals().best < turn_.best_before) accounts_[current_].successes += 1;
}

/// Until there is a solution, the given shares say little, so all are equal.
double Turns::share_of(std::size_t stage) const {
  const bool has_solution = turn_.best_before.violation == 0;
  double successes = 0.3;  // so that a faded one counts for little
  double given = 0;
  for (std::size_t other = 0; other < specs_.size(); ++other) {
    successes += accounts_[other].successes;
    given += specs_[other].share;
  }
  const double share_of_successes = accounts_[stage].successes / successes;
  return has_solution ? specs_[stage].share / given + 3 * share_of_successes
                      : 1 / static_cast<double>(specs_.size()) + share_of_successes;
}

void Turns::begin_turn() {
  limit(whole_);
  const auto rank = [&](std::size_t stage) {
    return std::pair(stages_[stage]->finished().has_value(), accounts_[stage].due);
  };
  for (std::size_t stage = 0; stage < stages_.size(); ++stage) {
    if (rank(stage) < rank(current_)) current_ = stage;
  }
  turn_ = {.best_before = run(leading()).ledger.best};
  hand_on_best();
  announce();
}

std::optional<Stop> Turns::finished() const {
  const std::optional<Stop> stop = at_work().finished();
  if (is_settled()) return stop;
  if (!setup_.run.has_budget() && seconds_spent() >= default_seconds) return Stop::evaluations;
  if (!stop || std::ranges::all_of(stages_, [](const auto& stage) { return stage->finished().has_value(); }))
    return stop;
  // A stage may leave a little of the budget, if its next iteration does not fit.
  return stop == Stop::evaluations ? stop : spent_whole();
}

abi::Ledger Turns::totals() const {
  const abi::Ledger own = at_work().totals();
  abi::Ledger sum = Engine::totals();
  sum.iterations = 0;
  for (const auto& stage : stages_) sum.iterations += stage->totals().iterations;
  sum.stalled = own.best < turn_.best_before ? own.stalled : sum.iterations - last_progress_;
  sum.ending = own.ending;
  return sum;
}

/// Once one stage has a proof, another's bound is out of date.
base::Record Turns::figures() const { return is_settled() ? at_work().figures() : Staged::figures(); }

std::optional<double> Turns::share_done() const {
  return setup_.run.has_budget() ? std::nullopt : std::optional(std::min(seconds_spent() / default_seconds, 1.0));
}

void Turns::archive(base::SectionArchive& archive) {
  archive.section("turns", 1, [&](Archive& state, std::uint32_t /*version*/) {
    for (auto& [seconds, due, successes] : accounts_) state(seconds, due, successes);
    state(turn_.slice_end, turn_.clock_seconds, turn_.seconds, turn_.evaluations_before, turn_.best_before,
          last_progress_);
  });
  Staged::archive(archive);
}

}  // namespace metaopt::host
