#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include <metaopt/plugin.hpp>

#include "../genes.hpp"
#include "dive.hpp"
#include "ruins.hpp"

namespace declared {

/// The view by which `backtracking-lns` knows a model.
struct Propagating {
  static constexpr auto id = "declared-propagation/1";

  const Model* model = nullptr;
  const Genes* genes = nullptr;
};

/// Frees some variables of a solution, and sets them again by a short search with propagation (Shaw, 1998).
class BacktrackingLns {
  using Search = metaopt::Search;
  using Rng = metaopt::Rng;

 public:
  static constexpr auto name = "backtracking-lns";
  static constexpr auto summary =
      "For a declared model: frees some variables, and sets them again by a short backtracking";

  void declare(metaopt::Parameters& parameters) {
    parameters.number("max-dead-ends", most_failures_, {1, 1e9},
                      "After so many, the search for the freed variables gives up");
    islands_.declare(parameters);
  }

  void prepare(Search& search) {
    islands_.interval = 10;
    view_ = search.problem().view<Propagating>();
    if (view_ == nullptr) {
      throw metaopt::InputError(
          "backtracking-lns needs a declared model with one objective at most, and no function, routes or reals "
          "without a "
          "step");
    }
    dive_.emplace(*view_->model);
    ruins_.emplace(*view_->model);
    is_consistent_ = dive_->propagator.start();
    genome_ = search.new_genome();
  }

  /// A few seconds' worth.
  [[nodiscard]] metaopt::Plan plan(const Search& search) const {
    const Network& network = view_->model->network;
    const std::uint64_t usual = std::min<std::uint64_t>(2'000'000, 4'000'000'000 / (network.terms.size() + 1000));
    return {.default_budget = {.evaluations = (search.run().nested ? usual / 1000 : usual) +
                                              4 * std::uint64_t{network.variables}}};
  }

  void start(Search& search) {
    Rng rng = search.start_rng();
    search.initialize(genome_.data(), rng, metaopt::Start::greedy, true);
    const metaopt::Score score = search.evaluate(genome_.data());
    search.trace({.kind = metaopt::Event::Kind::started, .genome = genome_.data(), .score = score});
    const Index variables = view_->model->network.variables;
    values_.resize(variables);
    move_to(genome_.data(), score);
    rates_ = {std::vector<double>(variables), std::vector<double>(variables)};
    tactics_.assign(ruins_->scopes.size() * Ruins::ways, {});
    whole_searches_ = stalled_ = all_work_ = 0;
    whole_work_ = other_work_ = 0;
  }

  void step(Search& search) {
    if (!is_consistent_) return search.finish(metaopt::Ending::exhausted);
    if (search.best() < known_best_) move_to(search.run().best, search.best());  // another algorithm's
    Rng rng = search.rng();
    FailureRates rates = rates_;
    const bool is_whole = cost_ == metaopt::infinity || tactics_.empty() || 10 * whole_work_ < other_work_;
    const std::size_t tactic = is_whole ? 0 : choose_tactic(rng);
    const bool strays = !is_whole && stalled_ > 20 && rng.chance(0.4);
    const std::uint64_t work_before = dive_->propagator.work;
    std::uint64_t choices = 1;
    Dive::End end = Dive::End::exhausted;
    dive_->found.clear();
    dive_->propagator.undo_to({});
    if (is_whole ? dive_->propagator.limit_cost(dive_->propagator.cost_below(best_cost(search)))
                 : ruin(tactic, strays, search, rng)) {
      // On a huge model, the first searches must not keep an algorithm waiting that takes turns with this one.
      const std::uint64_t work_end = dive_->propagator.work + 1'000'000 + 2 * all_work_;
      end = dive_->run(is_whole ? whole_style() : style(strays, rng), work_end, values_, rates, rng, [&] {
        const bool may_go_on = choices < search.evaluations_left() && !search.stopping();
        choices += may_go_on ? 1 : 0;
        return may_go_on;
      });
    }
    if (end == Dive::End::stopped) search.abandon();
    search.count_evaluations(choices);
    const double cost = dive_->found.empty() ? metaopt::infinity : offer(search);
    if (end == Dive::End::stopped) return;

    rates_ = std::move(rates);
    const auto work = static_cast<double>(dive_->propagator.work - work_before + values_.size());
    (is_whole ? whole_work_ : other_work_) += cost_ < metaopt::infinity ? work : 0;
    all_work_ += static_cast<std::uint64_t>(work);
    whole_searches_ += is_whole ? 1 : 0;
    if (!is_whole && !strays) tactics_[tactic].learn(end, cost < cost_, work);
    stalled_ = search.run().ledger.just_improved != 0 ? 0 : stalled_ + 1;
    if (cost < metaopt::infinity) std::tie(values_, cost_) = std::pair(dive_->found, cost);
    known_best_ = search.best();
    search.count_iterations();
    if (is_whole && end == Dive::End::exhausted) search.finish(metaopt::Ending::exhausted);
  }

  [[nodiscard]] metaopt::detail::WalkIslands islands() const { return islands_; }

  void archive(metaopt::Archive& archive) {
    archive(values_, cost_, known_best_, rates_, tactics_, whole_searches_, stalled_, all_work_, whole_work_,
            other_work_);
  }

 private:
  /// One way to ruin one scope.
  struct Tactic {
    /// The share is to be such that two of three searches end by themselves.
    void learn(Dive::End end, bool has_improved, double spent) {
      const double pace = 0.03 + 1 / (2 + ++uses);
      odds = std::clamp(odds * (end == Dive::End::exhausted ? 1 + pace : 1 / (1 + 2 * pace)), 1e-5, 100.0);
      gains = 0.98 * gains + (has_improved ? 1 : 0);
      work = 0.98 * work + spent;
    }

    double odds = 0.2;  ///< that a variable is freed
    double uses = 0;
    double gains = 1;
    double work = 1;
  };

  [[nodiscard]] static double best_cost(const Search& search) {
    return search.best().violation == 0 ? search.best().cost : metaopt::infinity;
  }

  void move_to(const void* genome, metaopt::Score score) {
    for (Index variable = 0; variable < values_.size(); ++variable)
      values_[variable] = view_->genes->read(genome, variable);
    cost_ = score.violation == 0 ? score.cost : metaopt::infinity;
    known_best_ = score;
  }

  /// Each gets work by what it has lately gained.
  std::size_t choose_tactic(Rng& rng) const {
    std::size_t chosen = 0;
    double sum = 0;
    for (std::size_t at = 0; at < tactics_.size(); ++at) {
      const double merit = (tactics_[at].gains + 0.2) / tactics_[at].work;
      sum += merit;
      if (rng.chance(merit / sum)) chosen = at;
    }
    return chosen;
  }

  /// Fixes all others. If it `strays`, one of the freed must change, and the cost need not fall. False if that cannot
  /// be.
  bool ruin(std::size_t tactic, bool strays, const Search& search, Rng& rng) {
    scope_ = ruins_->scopes[tactic / Ruins::ways];
    const double odds = tactics_[tactic].odds * (strays ? 0.7 : 1);
    const auto wanted =
        static_cast<std::size_t>(static_cast<double>(scope_.size()) * odds / (1 + odds) + rng.uniform());
    const std::size_t freed = ruins_->choose(static_cast<Ruins::Way>(tactic % Ruins::ways), scope_,
                                             std::clamp<std::size_t>(wanted, 2, scope_.size()), values_, rng);
    Propagator& propagator = dive_->propagator;
    for (const Index variable : std::span(scope_).subspan(freed)) {
      if (!propagator.narrow(variable, {values_[variable], values_[variable]})) return false;
    }
    if (!strays) return propagator.limit_cost(propagator.cost_below(cost_));
    const double slack = rng.chance(0.2) ? std::max(1.0, 0.02 * std::abs(best_cost(search))) : 0;
    if (!propagator.limit_cost(std::max(cost_, best_cost(search) + slack))) return false;
    for (const Index variable : std::span(scope_).first(freed)) {
      if (!propagator.domains()[variable].is_fixed())
        return propagator.exclude(variable, values_[variable]) && propagator.propagate();
    }
    return false;
  }

  /// The model's own search and one by failures take turns, for ever longer.
  [[nodiscard]] Dive::Style whole_style() const {
    const bool follows_phases = whole_searches_ % 2 == 0 && !view_->model->phases.empty();
    return {follows_phases, whole_searches_ % 4 == 1, whole_searches_ % 4 == 2 ? 0.02 : 0,
            static_cast<std::uint64_t>(std::min(50 * std::pow(1.1, whole_searches_), 1e15))};
  }

  [[nodiscard]] Dive::Style style(bool strays, Rng& rng) const {
    return {rng.chance(0.7), rng.chance(0.5), rng.chance(0.3) ? 0.1 : 0, strays ? most_failures_ / 4 : most_failures_};
  }

  double offer(Search& search) {
    for (Index variable = 0; variable < values_.size(); ++variable)
      view_->genes->write(genome_.data(), variable, dive_->found[variable]);
    const metaopt::Score found{0, dive_->found_cost};
    if (!search.beats_best(found) && !search.tracing()) return found.cost;
    const metaopt::Score score = search.evaluate_uncounted(genome_.data());
    search.offer(genome_.data(), score);
    search.trace({.kind = metaopt::Event::Kind::moved, .genome = genome_.data(), .score = score});
    return found.cost;
  }

  std::uint64_t most_failures_ = 50;
  metaopt::detail::WalkIslands islands_;
  const Propagating* view_ = nullptr;
  std::optional<Dive> dive_;
  std::optional<Ruins> ruins_;
  bool is_consistent_ = true;
  metaopt::Genome genome_;
  std::vector<Index> scope_;

  std::vector<double> values_;  ///< of the present solution
  double cost_ = 0;             ///< infinite until there is a feasible one
  metaopt::Score known_best_;
  FailureRates rates_;
  std::vector<Tactic> tactics_;
  std::uint64_t whole_searches_ = 0;  ///< with no variable fixed
  std::uint64_t stalled_ = 0;
  std::uint64_t all_work_ = 0;
  double whole_work_ = 0;  ///< since the first solution
  double other_work_ = 0;
};

}  // namespace declared
