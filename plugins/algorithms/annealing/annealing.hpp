#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <metaopt/plugin.hpp>
#include <metaopt/walker.hpp>

#include "schedule.hpp"
#include "thresholds.hpp"

namespace annealing {

using namespace metaopt;

/// Kirkpatrick, Gelatt and Vecchi (1983). Moves are proposed in blocks that share a temperature. A block that a budget
/// cuts short is saved with the rest, so the path does not depend on where steps end.
class Annealing {
 public:
  static constexpr auto name = "annealing";
  static constexpr auto summary = "Simulated annealing: takes random moves, and worse ones less often as it cools";

  void declare(Parameters& parameters) {
    parameters.slot("neighborhood", neighborhoods_, "The moves to propose");
    parameters.number("temperature", given_.first, {0, infinity}, "Where cooling starts; by default estimated");
    parameters.number("final-temperature", given_.last, {0, infinity}, "Where cooling ends; by default estimated");
    parameters.number("cooling-evals", cooling_evaluations_, {0, infinity},
                      "The length of the first cooling, after which it reheats for twice as long each time; by default "
                      "--max-evals, or else 0, for a short one");
  }

  void prepare(Search& search) {
    if (given_.first && given_.last && *given_.last > *given_.first) {
      throw InputError("--final-temperature is above --temperature; annealing cools, so exchange them");
    }
    const std::uint64_t budget = search.run().budget.evaluations;
    if (!cooling_evaluations_) cooling_evaluations_ = budget == unlimited ? 0 : budget;
    walker_.emplace(search);
    const std::unique_ptr<abi::State> state(search.problem().state());
    incremental_ = state && state->knows(neighborhoods_[0].kind());
    const std::uint64_t degree = neighborhoods_[0].degree(search.length() / 2, walker_->context()).all;
    shape_ = {static_cast<double>(search.length()), std::max(1.0, static_cast<double>(degree))};
  }

  /// Ends with a cycle: the first if nested, otherwise the fourth.
  [[nodiscard]] Plan plan(const Search& search) const {
    const std::uint64_t cycles = search.run().nested || *cooling_evaluations_ > 0 ? 1 : 1 + 2 + 4 + 8;
    return {.default_budget = {.evaluations = 1 + cycles * first_cycle(search)}};
  }

  void start(Search& search) {
    rng_ = search.start_rng();
    walker_->start(rng_, Start::greedy, true);
    search.count_iterations(0);  // the start's improvement belongs to no proposal
    schedule_ = {};
    schedule_.begin(first_cycle(search), given_, shape_);
    thresholds_.clear();
    block_.clear();
    next_ = 0;
    unlearned_ = 0;
  }

  /// One block of proposals, or as many of them as the run allows.
  void step(Search& search) {
    if (next_ == block_.size() || operators_changed()) {
      if (schedule_.over()) return reheat();
      if (schedule_.trapped()) return escape();
      propose_block();
    }
    const abi::Neighborhood& neighborhood = neighborhoods_[member_];
    const std::size_t first = next_;
    do {
      accept_next(search, neighborhood);
    } while (next_ < block_.size() && search.proceed());
    if (next_ > first) schedule_.advance(next_ - first, given_, shape_);
  }

  void report(const Search& /*search*/, Figures& figures) const {
    figures.number("temperature", schedule_.first());
    figures.number("final_temperature", schedule_.last());
  }

  void archive(Archive& archive) {
    archive(*walker_, rng_, schedule_, thresholds_, block_, next_, temperature_, member_, unlearned_);
  }

 private:
  static constexpr std::size_t widest_block = 256;
  static constexpr std::uint64_t learning_interval = 4096;

  [[nodiscard]] std::uint64_t first_cycle(const Search& search) const {
    if (*cooling_evaluations_ > 0) return std::max<std::uint64_t>(*cooling_evaluations_ - 1, 1);  // one is the start's
    const double moves = shape_.positions * shape_.degree;
    const double longest =
        incremental_ ? std::clamp(1e9 / shape_.positions, 1e5, 1e6) : std::clamp(1e7 / shape_.positions, 10.0, 1e5);
    const double wanted = search.run().nested ? std::min(20 * moves + 100, longest / 10) : 500 * moves + 2000;
    return static_cast<std::uint64_t>(std::min(wanted, longest));
  }

  /// Proposals up to the first that is accepted.
  [[gnu::always_inline]] void accept_next(Search& search, const abi::Neighborhood& neighborhood) {
    const std::uint64_t allowed = std::min(search.iterations_left(), search.evaluations_left());
    const auto moves = std::span(block_).subspan(next_, std::min<std::uint64_t>(block_.size() - next_, allowed));
    const Walker::Scan scan =
        schedule_.sampling() ? sample(neighborhood, moves[0])
                             : walker_->first_below(neighborhood, moves, thresholds_.window() + next_, temperature_);
    if (scan.scored == 0) return;
    neighborhoods_.credit(member_, scan.scored, scan.found && scan.after < walker_->score() ? 1 : 0);
    search.count_evaluations(scan.scored);
    if (scan.found) walker_->make(neighborhood, moves[scan.scored - 1], scan.after);
    search.count_iterations(scan.scored);
    next_ += scan.scored;
  }

  /// No temperature lets the violation rise, so a walk that is stuck with one begins again elsewhere.
  void reheat() {
    if (walker_->score().violation > 0 && schedule_.sweeps(shape_) >= 10) walker_->start(rng_, Start::random, false);
    schedule_.begin(2 * schedule_.length(), given_, shape_);
  }

  void escape() {
    walker_->start(rng_, Start::random, false);
    schedule_.descend(given_, shape_);
  }

  void propose_block() {
    if (unlearned_ >= learning_interval) {
      neighborhoods_.learn();
      unlearned_ = 0;
    }
    member_ = neighborhoods_.choose(rng_);
    const abi::Neighborhood& neighborhood = neighborhoods_[member_];
    if (walker_->abilities().focus && schedule_.sweeps(shape_) < 1) {
      propose_at_focus(neighborhood);
    } else {
      propose_anywhere(neighborhood);
    }
    thresholds_.move_window(block_.size(), rng_);
    temperature_ = schedule_.temperature();
    next_ = 0;
    unlearned_ += block_.size();
  }

  void propose_anywhere(const abi::Neighborhood& neighborhood) {
    // A move that names a gene's new value goes stale when that gene changes, so a block meets few positions twice.
    const MoveKind kind = neighborhood.kind();
    const bool keeps = kind == moves::swap || kind == moves::reverse || kind == moves::shift;
    const std::size_t widest = keeps ? widest_block : std::min(walker_->context().length / 4 + 1, widest_block);
    block_.resize(std::min<std::uint64_t>(widest, schedule_.steady_for()));
    neighborhood.propose(walker_->genome(), block_.data(), block_.size(), rng_, walker_->context());
  }

  /// A cycle too short to propose every move once would miss the few that matter, so it takes the problem's advice.
  void propose_at_focus(const abi::Neighborhood& neighborhood) {
    const abi::Context& context = walker_->context();
    const auto focus = walker_->focus();
    const std::size_t position = focus.empty() ? rng_.below(context.length) : focus[rng_.below(focus.size())];
    const auto suggested = walker_->suggest(neighborhood, position, suggestions_);
    const std::uint64_t count = suggested ? suggested->size() : neighborhood.degree(position, context).all;
    block_.resize(1);
    if (count == 0) {
      neighborhood.propose(walker_->genome(), block_.data(), 1, rng_, context);
    } else if (suggested) {
      block_[0] = (*suggested)[rng_.below(count)];
    } else {
      neighborhood.list(walker_->genome(), position, rng_.below(count), block_.data(), 1, rng_, context);
    }
  }

  /// Whether the user has swapped the neighbourhood that proposed this block for one with other moves.
  [[nodiscard]] bool operators_changed() const {
    return member_ >= neighborhoods_.size() || neighborhoods_[member_].kind() != block_[next_].kind;
  }

  /// One proposal of the descent, whose rise is noted.
  Walker::Scan sample(const abi::Neighborhood& neighborhood, const Move& move) {
    Walker::Scan scan;
    const Score now = walker_->score();
    scan.scored = walker_->score(neighborhood, {&move, 1}, &scan.after);
    scan.found = !(now < scan.after);
    if (scan.scored > 0 && scan.after.violation == now.violation) schedule_.sample(scan.after.cost - now.cost);
    return scan;
  }

  Slot<abi::Neighborhood> neighborhoods_;
  Schedule::Given given_;
  std::optional<std::uint64_t> cooling_evaluations_;
  Schedule::Shape shape_;
  bool incremental_ = false;
  std::array<Move, 64> suggestions_;

  std::optional<Walker> walker_;
  Rng rng_;
  Schedule schedule_;
  Thresholds thresholds_;
  std::vector<Move> block_;
  std::size_t next_ = 0;  ///< in the block
  double temperature_ = 0;
  std::size_t member_ = 0;  ///< the neighbourhood that proposed the block
  std::uint64_t unlearned_ = 0;
};

}  // namespace annealing
