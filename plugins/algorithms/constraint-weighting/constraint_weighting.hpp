#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include <metaopt/abi/rules.hpp>
#include <metaopt/detail/drain.hpp>
#include <metaopt/general_operators.hpp>
#include <metaopt/plugin.hpp>

#include "move_shares.hpp"
#include "schedule.hpp"
#include "trials.hpp"
#include "weights.hpp"

namespace constraint_weighting {

/// Annealing in which each constraint has a weight of its own, as in Morris's (1993) breakout method.
class ConstraintWeighting {
  using Phase = Schedule::Phase;

 public:
  static constexpr auto name = "constraint-weighting";
  static constexpr auto summary = "Annealing with a weight for each constraint, and a declared model's own moves";

  void declare(Parameters& parameters) {
    parameters.slot("neighborhood", neighborhoods_, "The moves to propose; none for a declared model's own");
    parameters.number("cooling-evals", cooling_evaluations_, {0, infinity},
                      "Where the first cooling ends; by default at --max-evals, or else 0, for ever longer ones");
    parameters.flag("stretch-last-cooling", stretches_last_cooling_,
                    "Stretch a last cooling to the end of the budget, by the clock if need be");
    islands_.declare(parameters);
  }

  void choose_defaults(const abi::Problem& problem, Recommendations& defaults) const {
    const std::unique_ptr<abi::State> state(problem.state());
    const bool has_moves = state && state->as<abi::Changes>() != nullptr;
    const std::string all = has_moves ? "none" : general_neighborhoods(problem);
    if (!all.empty()) defaults.add("neighborhood", all.c_str());
  }

  void prepare(Search& search) {
    islands_.interval = 100 * search.length();
    const std::uint64_t budget = search.run().budget.evaluations;
    if (!cooling_evaluations_) cooling_evaluations_ = budget == unlimited ? 0 : islands_.share_of(budget);
    walker_.emplace(search);
    require_moves();
    trials_.emplace(search, *walker_);
    weights_.reset(trials_->constraints());
    const abi::Presolved* model = search.problem().view<abi::Presolved>();
    shortest_cycle_ = std::max(2000.0, 20 * (model != nullptr ? model->bits : static_cast<double>(search.length())));
  }

  [[nodiscard]] Plan plan(const Search& search) const {
    const double usual =
        search.run().nested ? shortest_cycle_ : std::min(255 * shortest_cycle_, std::max(1e7, 3 * shortest_cycle_));
    return {.default_budget = {.evaluations = *cooling_evaluations_ > 0 ? *cooling_evaluations_
                                                                        : static_cast<std::uint64_t>(usual)}};
  }

  void start(Search& search) {
    rng_ = search.start_rng();
    walker_->start(rng_, Start::greedy, true);
    search.count_iterations(0);  // the start's improvement belongs to no proposal
    trials_->forget();
    weights_.reset(trials_->constraints());
    shares_.reset(walker_->changes() != nullptr ? walker_->changes()->move_kinds() : 0);
    schedule_.begin(Phase::mending, shortest_cycle_);
    period_ = {};
    drain_ = {};
  }

  /// One period of proposals, or as many of them as the run allows.
  void step(Search& search) {
    require_moves();
    if (neighborhoods_.empty() && walker_->changes()->move_kinds() == 0) return search.finish(Ending::local_optimum);
    if (period_.proposals >= schedule_.period()) end_period(search);
    // Another algorithm, which takes turns with this one, may have found what mending looks for.
    const bool is_outdone =
        schedule_.phase() == Phase::mending && search.best().violation == 0 && walker_->score().violation > 0;
    if (schedule_.is_lost() || is_outdone) return return_to_best(search);
    if (abi::Narration* narration = search.narration())
      narration->temperature(schedule_.phase() == Phase::descending ? 0 : schedule_.temperature());
    const std::uint64_t length = schedule_.period();
    do {
      const bool is_feasible = walker_->score().violation == 0;
      if (is_feasible && schedule_.phase() == Phase::mending) return begin_descent(search);
      ++period_.proposals;
      period_.feasible += is_feasible ? 1 : 0;
      propose(search);
      search.count_iterations();
    } while (period_.proposals < length && search.proceed());
  }

  [[nodiscard]] detail::WalkIslands islands() const { return islands_; }
  void move_to_best(Search& search) { return_to_best(search); }

  void archive(Archive& archive) { archive(*walker_, *trials_, rng_, schedule_, weights_, shares_, period_, drain_); }

 private:
  struct Period {
    std::uint64_t proposals = 0;
    std::uint64_t feasible = 0;   ///< of those, from a feasible genome
    std::uint64_t unlearned = 0;  ///< proposals since the moves' shares were set; a very costly one counts as several
  };

  void require_moves() const {
    if (neighborhoods_.empty() && walker_->changes() == nullptr) {
      throw InputError(
          "constraint-weighting needs a --neighborhood, since only a declared model without a function has moves of "
          "its own");
    }
  }

  /// Each is then a sum of many. Raising its weight would only freeze the walk, so it is cooled as a cost is.
  [[nodiscard]] bool has_few_constraints() const { return trials_->constraints() < 8; }

  void propose(Search& search) {
    if (search.is_noisy() && search.iterations() % 8 == 7) return walker_->resample();
    const bool drains = schedule_.phase() == Phase::mending && has_few_constraints() && schedule_.progress() > 0.6;
    if (drains && drain_.propose(search, *walker_, neighborhoods_, rng_)) return trials_->forget();
    if (trials_->catch_up()) return search.count_evaluations(1);
    neighborhoods_.empty() ? try_own_move(search) : try_neighborhood(search);
  }

  void try_own_move(Search& search) {
    const std::size_t kind = shares_.choose(rng_);
    const Trial trial = walker_->changes()->try_move(kind, rng_);
    search.count_evaluations(1);
    const std::optional<double> rise = trial.work > 0 ? accept(search, trial) : std::nullopt;
    period_.unlearned += trial.work / 1000;
    shares_.credit(kind, trial.work, std::abs(rise.value_or(0)));
    if (rise) walker_->keep_trial(trial.score);
  }

  std::size_t choose_neighborhood() {
    // Success favours the moves that undo others, so all keep a fair share.
    return rng_.chance(schedule_.phase() == Phase::mending ? 0.1 : 0.5) ? rng_.below(neighborhoods_.size())
                                                                        : neighborhoods_.choose(rng_);
  }

  void try_neighborhood(Search& search) {
    const std::size_t member = choose_neighborhood();
    const abi::Neighborhood& neighborhood = neighborhoods_[member];
    Move move;
    neighborhood.propose(walker_->genome(), &move, 1, rng_, walker_->context());
    const Trial trial = trials_->try_move(neighborhood, move);
    search.count_evaluations(1);
    const std::optional<double> rise = accept(search, trial);
    neighborhoods_.credit(member, 1, rise.value_or(0) < 0 ? 1 : 0);
    rise ? trials_->make(neighborhood, move, trial.score) : walker_->show_refusal(neighborhood, move, trial.score);
  }

  /// What the trial adds to the weighted cost, or nothing if it is refused.
  std::optional<double> accept(const Search& search, const Trial& trial) {
    const Score now = walker_->score();
    const double added = trials_->added_cost(trial.score);
    const bool is_finite = std::isfinite(added + trial.score.violation - now.violation);
    if (is_finite && schedule_.is_sampling()) {
      weights_.observe(trial.shifts);
      schedule_.sample(schedule_.phase() != Phase::mending ? added
                       : has_few_constraints()             ? weights_.price(trial.shifts)
                                                           : 0);
    }
    if (!is_finite || schedule_.phase() == Phase::descending) {
      return now < trial.score ? std::nullopt : std::optional(is_finite ? added : 0);
    }
    const double rise =
        (schedule_.phase() == Phase::cooling ? added : 0) + schedule_.factor() * weights_.price(trial.shifts);
    const double temperature = schedule_.temperature();
    const bool is_tolerated = rise <= 0 || (rise < 20 * temperature && rng_.chance(std::exp(-rise / temperature)));
    // The weights may prefer the genome at hand, but a new best must not be lost.
    return is_tolerated || trial.score < search.best() ? std::optional(rise) : std::nullopt;
  }

  /// The evaluations until the first cooling is to end; 0 if that is open, or past.
  [[nodiscard]] double planned(const Search& search) const {
    return static_cast<double>(*cooling_evaluations_ - std::min(*cooling_evaluations_, search.evaluations()));
  }

  void begin_descent(const Search& search) {
    schedule_.begin(Phase::descending,
                    planned(search) > 0 ? std::min(shortest_cycle_, planned(search) / 16) : shortest_cycle_);
    period_ = {};
  }

  void return_to_best(Search& search) {
    search.collect();
    walker_->start_at(search.run().best);
    trials_->forget();
    schedule_.note_return();
  }

  void end_period(const Search& search) {
    // Quick weights break out of a dead end. Slow ones settle at the price that keeping each constraint has.
    if (schedule_.phase() == Phase::mending && !has_few_constraints()) weights_.adapt(trials_->broken(), 1.1, 0.998);
    if (schedule_.phase() == Phase::cooling) weights_.adapt(trials_->broken(), 1.03, 0.997);
    const double spent = stretches_last_cooling_ ? search.problem().budget_spent() : 0;
    if (schedule_.advance(static_cast<double>(period_.proposals), static_cast<double>(period_.feasible), spent)) {
      schedule_.begin_next_cycle(planned(search));
      schedule_.make_last_if_due(spent, static_cast<double>(search.evaluations()));
      weights_.relax();
    }
    period_ = {.unlearned = period_.unlearned + period_.proposals};
    if (period_.unlearned < 8000) return;
    neighborhoods_.empty() ? shares_.learn() : neighborhoods_.learn();
    period_.unlearned = 0;
  }

  Slot<abi::Neighborhood> neighborhoods_{Need::optional};
  std::optional<std::uint64_t> cooling_evaluations_;
  detail::WalkIslands islands_;
  bool stretches_last_cooling_ = false;
  double shortest_cycle_ = 0;

  std::optional<Walker> walker_;
  std::optional<Trials> trials_;
  Rng rng_;
  Schedule schedule_;
  Weights weights_;
  MoveShares shares_;
  Period period_;
  detail::Drain drain_;
};

}  // namespace constraint_weighting
