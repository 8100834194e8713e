#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include <metaopt/plugin.hpp>

#include "order_improver.hpp"
#include "shop_improver.hpp"
#include "starts.hpp"

namespace declared {

/// Keeps a few good schedules. Each round blends two of them, and improves that by a local search.
class CriticalPath {
  using Search = metaopt::Search;

 public:
  static constexpr auto name = "critical-path";
  static constexpr auto summary = "For a declared schedule: searches the order of its tasks, and derives their starts";

  void declare(metaopt::Parameters& parameters) {
    parameters.number("population", size_, {1, 1000}, "The schedules that it keeps, and blends");
    islands_.declare(parameters);
  }

  void prepare(Search& search) {
    islands_.interval = 1000;
    view_ = search.problem().view<Scheduling>();
    if (view_ == nullptr) {
      throw metaopt::InputError(
          "critical-path needs a declared model with one objective at most, no function and no routes, that requires "
          "no_overlap or cumulative; each start must be an integer variable plus a lag, and the precedences must make "
          "no cycle");
    }
    const Project& project = *view_->project;
    genome_ = search.new_genome();
    Rng rng;
    search.problem().greedy(genome_.data(), rng);
    Schedule schedule(project);
    Timing timing;
    schedule.load(view_->read(genome_.data()), timing);
    std::optional<Shop> shop = ShopFinder(project, schedule).find();
    improver_ = shop ? std::unique_ptr<Improver>(new ShopImprover(project, std::move(*shop)))
                     : std::make_unique<OrderImprover>(project);
  }

  /// A few seconds' worth.
  [[nodiscard]] metaopt::Plan plan(const Search& search) const {
    const std::uint64_t events = view_->project->events();
    return {.default_budget = {.evaluations = search.run().nested
                                                  ? 20 * events
                                                  : std::min(2000 * events, 40'000'000 / events + 1000)}};
  }

  void start(Search& search) {
    rng_ = search.start_rng();
    search.initialize(genome_.data(), rng_, metaopt::Start::greedy, true);
    const metaopt::Score score = search.evaluate(genome_.data());
    search.trace({.kind = metaopt::Event::Kind::started, .genome = genome_.data(), .score = score});
    kept_.clear();
    rounds_ = 0;
    offered_ = metaopt::Score::worst();
    improver_->begin_round(view_->read(genome_.data()), 1);
  }

  /// An iteration is one move, and counts as one evaluation.
  void step(Search& search) {
    constexpr int most_moves = 256;
    for (int move = 0; move == 0 || (move < most_moves && search.proceed()); ++move) {
      const bool goes_on = improver_->step(rng_);
      search.count_evaluations(1);
      if (improver_->best.score < offered_) offer(search, improver_->best);
      if (!goes_on) begin_next_round(search);
      search.count_iterations();
    }
  }

  [[nodiscard]] metaopt::detail::WalkIslands islands() const { return islands_; }
  void move_to_best(Search& search) { keep({view_->read(search.run().best), search.best(), true}); }

  void archive(metaopt::Archive& archive) {
    std::uint64_t count = kept_.size();
    archive(rng_, rounds_, offered_, *improver_, count);
    kept_.resize(std::min<std::size_t>(count, 1000));
    for (Plan& plan : kept_) archive(plan);
  }

 private:
  void offer(Search& search, const Plan& plan) {
    offered_ = plan.score;
    view_->write(plan.values, genome_.data());
    const metaopt::Score score = plan.is_true ? plan.score : search.evaluate_uncounted(genome_.data());
    search.offer(genome_.data(), score);
    search.trace({.kind = metaopt::Event::Kind::moved, .genome = genome_.data(), .score = score});
  }

  /// The share of the variables that differ by more than a short while.
  [[nodiscard]] double distance(const Plan& one, const Plan& other) const {
    const Project& project = *view_->project;
    const auto [first, last] =
        std::ranges::minmax(project.variables, {}, [&](Index variable) { return one.values[variable]; });
    const double short_while = 0.03 * (one.values[last] - one.values[first]);
    double count = 0;
    for (Index variable = 0; variable < one.values.size(); ++variable)
      count += std::abs(one.values[variable] - other.values[variable]) >
                       (project.event_of[variable] != none ? short_while : 0)
                   ? 1
                   : 0;
    return count / static_cast<double>(one.values.size());
  }

  /// It takes the place of one that is much like it, or else of the worst, unless that is better.
  void keep(const Plan& plan) {
    constexpr double alike = 0.15;
    const auto nearest = std::ranges::min_element(kept_, {}, [&](const Plan& other) { return distance(plan, other); });
    const bool is_alike = nearest != kept_.end() && distance(plan, *nearest) < alike;
    if (!is_alike && kept_.size() < size_) return kept_.push_back(plan);
    Plan& rival = is_alike ? *nearest : *std::ranges::max_element(kept_, std::less(), &Plan::score);
    if (!(rival.score < plan.score)) rival = plan;
  }

  /// Times lie between the parents', so that what both have in the same order stays so. A choice is that of one.
  std::vector<double> blend(const Plan& one, const Plan& other) {
    const Project& project = *view_->project;
    const Decisions& decisions = project.ground->decisions;
    const double share = rng_.uniform(0.25, 0.75);
    const Rng lots(rng_.bits());
    std::vector<double> values = one.values;
    for (Index variable = 0; variable < values.size(); ++variable) {
      const Index decision = decisions.decision_of[variable];
      const Decisions::Block& block = decisions.blocks[decisions.all[decision].block];
      if (project.event_of[variable] != none) {
        values[variable] += share * (other.values[variable] - values[variable]);
      } else if (lots.fork(block.ordering != nullptr ? block.first : decision).chance(share)) {
        values[variable] = other.values[variable];
      }
    }
    return values;
  }

  void begin_next_round(const Search& search) {
    constexpr double growth = 0.01;  // so a long run has long rounds
    keep(improver_->best);
    const double effort = 1 + growth * static_cast<double>(++rounds_);
    if (size_ == 1) return improver_->begin_round(kept_[0].values, effort);
    if (rounds_ < size_ || kept_.size() < 2 || rng_.chance(0.03)) {
      search.initialize(genome_.data(), rng_, metaopt::Start::greedy, false);
      return improver_->begin_round(view_->read(genome_.data()), effort);
    }
    const std::size_t one = rng_.below(kept_.size());
    const std::size_t other = (one + 1 + rng_.below(kept_.size() - 1)) % kept_.size();
    improver_->begin_round(blend(kept_[one], kept_[other]), effort);
  }

  std::size_t size_ = 10;
  metaopt::detail::WalkIslands islands_;
  const Scheduling* view_ = nullptr;
  std::unique_ptr<Improver> improver_;
  metaopt::Genome genome_;
  Rng rng_;
  std::vector<Plan> kept_;
  std::uint64_t rounds_ = 0;
  metaopt::Score offered_;
};

}  // namespace declared
