#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

#include <metaopt/abi/rules.hpp>
#include <metaopt/general_operators.hpp>
#include <metaopt/plugin.hpp>

#include "move_shares.hpp"
#include "trials.hpp"
#include "weights.hpp"

namespace weighted {

/// Annealing in which each constraint has a weight of its own. Until something is feasible it looks at the constraints
/// alone. Then it adds the cost, and keeps the weights where the walk is feasible now and then.
class Weighted {
 public:
  static constexpr auto name = "weighted";
  static constexpr auto summary = "Annealing with a weight for each constraint, and a declared model's own moves";

  void declare(Parameters& parameters) {
    parameters.slot("neighborhood", neighborhoods_, "The moves to propose; none for a declared model's own");
  }

  void choose_defaults(const metaopt::abi::Problem& problem, Recommendations& defaults) const {
    const std::unique_ptr<metaopt::abi::State> state(problem.state());
    const bool has_moves = state && state->as<metaopt::abi::Changes>() != nullptr;
    if (const std::string all = has_moves ? "none" : general_neighborhoods(problem); !all.empty())
      defaults.add("neighborhood", all.c_str());
  }

  void prepare(Search& search) {
    walker_.emplace(search);
    trials_.emplace(search, *walker_);
    weights_.reset(trials_->constraints());
    budget_ = search.run().budget.evaluations;
    size_ = static_cast<double>(search.length());
    if (const auto* presolved = search.problem().view<metaopt::abi::Presolved>())
      size_ = std::max(presolved->bits, 1.0);
  }

  [[nodiscard]] Plan plan(const Search& /*search*/) const { return {.default_budget = {.evaluations = 10'000'000}}; }

  void start(Search& search) {
    rng_ = search.start_rng();
    walker_->start(rng_, Start::greedy, true);
    search.count_iterations(0);
    trials_->arrive();
    weights_.reset(trials_->constraints());
    shares_.reset(walker_->changes() != nullptr ? walker_->changes()->move_kinds() : 0);
    s_ = {};
    sample_.clear();
    s_.length = std::max(2000.0, 20 * size_);
  }

  void step(Search& search) {
    if (s_.left == 0) adapt(search);
    do {
      --s_.left;
      s_.feasible += walker_->score().violation == 0 ? 1 : 0;
      search.count_evaluations(1);
      neighborhoods_.empty() ? try_own_move(search) : try_neighborhood(search);
      search.count_iterations();
    } while (s_.left > 0 && search.proceed());
  }

  void archive(Archive& archive) { archive(*walker_, *trials_, rng_, weights_, shares_, s_, sample_); }

 private:
  void try_own_move(const Search& search) {
    const std::size_t kind = shares_.choose(rng_);
    const Trial trial = walker_->changes()->try_move(kind, rng_);
    const std::optional<double> gain = trial.work > 0 ? judge(search, trial) : std::nullopt;
    shares_.credit(kind, trial.work, gain.value_or(0));
    if (gain) walker_->keep_trial(trial.score);
  }

  void try_neighborhood(const Search& search) {
    const std::size_t member = rng_.chance(0.5) ? rng_.below(neighborhoods_.size()) : neighborhoods_.choose(rng_);
    Move move;
    neighborhoods_[member].propose(walker_->genome(), &move, 1, rng_, walker_->context());
    const Trial trial = trials_->try_move(neighborhoods_[member], move);
    const std::optional<double> gain = judge(search, trial);
    neighborhoods_.credit(member, 1, gain > 0 ? 1 : 0);
    if (gain) trials_->make(neighborhoods_[member], move, trial.score);
  }

  std::optional<double> judge(const Search& search, const Trial& trial) {
    const Score now = walker_->score();
    if (!std::isfinite(now.cost + now.violation + trial.score.cost + trial.score.violation)) {
      return now < trial.score ? std::nullopt : std::optional(0.0);
    }
    const double added = trial.score.cost - now.cost;
    if (s_.observes) {
      weights_.observe(trial.shifts);
      if (added != 0 && sample_.size() < 4096) sample_.push_back(std::abs(added));
    }
    const double rise = (s_.has_cost ? added : 0) + s_.factor * weights_.price(trial.shifts);
    const bool accepts = rise <= 0 ||
                         (rise < 20 * s_.temperature && rng_.uniform() < std::exp(-rise / s_.temperature)) ||
                         trial.score < search.best();
    if (!accepts) return std::nullopt;
    const double mode = TUNE("GAIN", 0);
    return mode == 0   ? std::abs(rise)
           : mode == 1 ? (rise != 0 ? 1 : 0)
           : mode == 2 ? (s_.has_cost ? std::abs(added) : std::abs(rise))
                       : (s_.has_cost ? added != 0 : rise != 0);
  }

  void adapt(const Search& search) {
    const double period = s_.period;
    s_.done += period;
    if (!s_.has_cost && search.best().violation == 0) {
      s_.has_cost = true;
      s_.done = 0;
      s_.length = std::max(2000.0, 20 * size_);
      s_.first = s_.last = 1e-200;
      s_.factor = 1e100;
      s_.cycle = 0;
      sample_.clear();
    } else if (s_.done >= s_.length) {
      if (TUNE("LOG", 0)) {
        std::fprintf(stderr, "len %.0f T %.3g %.3g W %.3g now %g/%g best %g", s_.length, s_.first, s_.last, s_.factor,
                     walker_->score().violation, walker_->score().cost, search.best().cost);
        shares_.dump();
      }
      s_.done = 0;
      s_.length *= TUNE("GROW", 2);
      weights_.relax();
      if (s_.has_cost) {
        if (budget_ != unlimited) s_.length = std::max(1.0, static_cast<double>(search.evaluations_left()));
        if (sample_.empty()) sample_.push_back(1);
        std::ranges::sort(sample_);
        const auto at = [&](double share) {
          return sample_[static_cast<std::size_t>(share * static_cast<double>(sample_.size()))];
        };
        s_.first = TUNE("T0", 0.3) * at(TUNE("Q0", 0.5));
        s_.last = std::min(TUNE("T1", 0.3) * at(TUNE("Q1", 0.03)), s_.first / 10);
        if (s_.cycle++ == 0) s_.factor = at(0.5);
        sample_.clear();
      }
    }
    const double progress = s_.done / s_.length;
    s_.observes = s_.length - s_.done < 8192;
    if (s_.has_cost) {
      s_.temperature = s_.first * std::pow(s_.last / s_.first, progress);
      const double pace = std::exp(std::clamp(TUNE("PACE", 100) * period / s_.length, TUNE("MINPACE", 0.002), 0.3));
      if (s_.cycle > 0 && period > 0)
        s_.factor = std::clamp(s_.factor * (s_.feasible < TUNE("FEAS", 0.1) * period ? pace : 1 / pace), s_.last * 1e-3,
                               s_.first * 1e6);
      weights_.adapt(trials_->broken(), 1 + TUNE("UP", 0.02), 1 - TUNE("DOWN", 0.0005));
    } else {
      s_.temperature = TUNE("V0", 0.4) * std::pow(TUNE("V1", 0.08) / TUNE("V0", 0.4), progress);
      weights_.adapt(trials_->broken(), 1 + TUNE("VUP", 0.02), 1 - TUNE("VDOWN", 0.002));
    }
    if (++s_.periods % 8 == 0) neighborhoods_.empty() ? shares_.learn() : neighborhoods_.learn();
    s_.period = s_.left = static_cast<std::uint32_t>(std::clamp(s_.length / 200, 20.0, 1000.0));
    s_.feasible = 0;
  }

  struct Status {
    double length = 0, done = 0, first = 0, last = 0, temperature = 0, factor = 1;
    std::uint32_t left = 0, period = 0, feasible = 0, periods = 0, cycle = 0;
    bool has_cost = false, observes = true;
  } s_;
  std::vector<double> sample_;
  std::uint64_t budget_ = 0;
  double size_ = 0;
  Slot<metaopt::abi::Neighborhood> neighborhoods_{Need::optional};
  std::optional<Walker> walker_;
  std::optional<Trials> trials_;
  Rng rng_;
  Weights weights_;
  MoveShares shares_;
};

}  // namespace weighted
