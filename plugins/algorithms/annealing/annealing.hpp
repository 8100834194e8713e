#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <metaopt/acceptance.hpp>
#include <metaopt/detail/drain.hpp>
#include <metaopt/detail/only_constraints.hpp>
#include <metaopt/general_operators.hpp>
#include <metaopt/plugin.hpp>
#include <metaopt/walker.hpp>

#include "crossing.hpp"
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
    rules_.declare(parameters);
    islands_.declare(parameters);
  }

  void choose_defaults(const abi::Problem& problem, Recommendations& defaults) const {
    if (const std::string all = general_neighborhoods(problem); !all.empty()) defaults.add("neighborhood", all.c_str());
  }

  void prepare(Search& search) {
    islands_.interval = 100 * search.length();
    if (given_.first && given_.last && *given_.last > *given_.first) {
      throw InputError("--final-temperature is above --temperature; annealing cools, so exchange them");
    }
    const std::uint64_t budget = search.run().budget.evaluations;
    if (!cooling_evaluations_) cooling_evaluations_ = budget == unlimited ? 0 : islands_.share_of(budget);
    if ((given_.first || given_.last) && !rules_.takes_temperature()) warn("this --acceptance takes no temperature");
    walker_.emplace(search);
    rules_.prepare(search);
    const std::unique_ptr<abi::State> state(search.problem().state());
    incremental_ = state && state->knows(neighborhoods_[0].kind());
    is_puzzle_ = detail::has_only_constraints(search.problem());
    const auto is_real = [](const Segment& segment) { return segment.as<Reals>() != nullptr; };
    settles_reals_ =
        !incremental_ && !given_.last && std::ranges::any_of(segments_of(search.problem().encoding()), is_real);
    std::uint64_t degree = 0;
    for (std::size_t member = 0; member < neighborhoods_.size() && degree == 0; ++member) {
      degree = neighborhoods_[member].degree(search.length() / 2, walker_->context()).all;
    }
    // Without a greedy start or moves that are known to suit it, more of the genome has to melt.
    const double warmth = incremental_ ? 1 : 1.6;
    shape_ = {static_cast<double>(search.length()), std::max(1.0, static_cast<double>(degree)), warmth};
    is_tiny_puzzle_ = (is_puzzle_ || search.problem().traits().satisfaction) && search.length() <= 12;
    if (is_tiny_puzzle_) shape_.most_descent = 4;
  }

  /// Ends with a cycle: the first if nested, otherwise the fourth.
  [[nodiscard]] Plan plan(const Search& search) const {
    const std::uint64_t cycles = search.run().nested || *cooling_evaluations_ > 0 ? 1 : 1 + 2 + 4 + 8;
    return {.default_budget = {.evaluations = 1 + cycles * first_cycle(search)}};
  }

  void start(Search& search) {
    rng_ = search.start_rng();
    walker_->start(rng_, is_tiny_puzzle_ ? Start::random : Start::greedy, true);
    rules_.restart();
    is_cooled_ = rules_.takes_temperature();
    search.count_iterations(0);  // the start's improvement belongs to no proposal
    schedule_ = {};
    schedule_.begin(first_cycle(search), temperatures(), shape_);
    crossing_ = {};
    drain_ = {};
    thresholds_.clear();
    block_.clear();
    next_ = 0;
    unlearned_ = 0;
  }

  /// One block of proposals, or as many of them as the run allows.
  void step(Search& search) {
    is_metropolis_ = rules_.is_metropolis();
    if (is_cooled_ != (is_metropolis_ || rules_.takes_temperature())) return follow_new_rule();
    if (next_ == block_.size() || operators_changed()) {
      if (schedule_.over()) return reheat(search);
      if (schedule_.trapped()) return escape();
      if (search.best().violation == 0 && crossing_.is_lost(schedule_.length())) return return_to_best(search);
      if (try_draining(search)) return;
      propose_block(search);
      if (is_due_for_resampling(search)) return walker_->resample();
    }
    const abi::Neighborhood& neighborhood = neighborhoods_[member_];
    const std::size_t first = next_;
    if (abi::Narration* narration = search.narration()) {
      narration->temperature(temperature_ > Schedule::frozen ? temperature_ : 0);
    }
    const bool is_plain = incremental_ && is_metropolis_ && !watches_violation_ && !schedule_.sampling() &&
                          walker_->score().violation == 0;
    do {
      is_plain ? walk_through_block(search, neighborhood) : accept_next(search, neighborhood);
    } while (next_ < block_.size() && search.proceed());
    if (next_ > first) schedule_.advance(next_ - first, temperatures(), shape_);
  }

  void report(const Search& /*search*/, Figures& figures) const {
    figures.number("temperature", schedule_.first());
    figures.number("final_temperature", schedule_.last());
  }

  [[nodiscard]] detail::WalkIslands islands() const { return islands_; }
  void move_to_best(Search& search) {
    walker_->start_at(search.run().best);
    next_ = block_.size();
  }

  /// Version 1 never crossed infeasible ground, and version 2 never drained and always cooled.
  static constexpr std::uint32_t state_version = 3;
  void archive(Archive& archive) { archive_version(archive, state_version); }
  void load_older(Archive& archive, std::uint32_t version) {
    archive_version(archive, version);
    if (version == 1 && !block_.empty()) block_kind_ = block_.front().kind;
  }

 private:
  static constexpr std::size_t widest_block = 256;
  static constexpr std::uint64_t learning_interval = 4096;

  void archive_version(Archive& archive, std::uint32_t version) {
    archive(*walker_, rng_);
    schedule_.archive(archive, version);
    archive(thresholds_, block_, next_, temperature_, member_, unlearned_);
    if (version > 1) archive(block_kind_, crossing_, watches_violation_);
    if (version > 2) archive(drain_, is_cooled_);
  }

  [[nodiscard]] std::uint64_t first_cycle(const Search& search) const {
    if (*cooling_evaluations_ > 0) return std::max<std::uint64_t>(*cooling_evaluations_ - 1, 1);  // one is the start's
    const double moves = shape_.positions * shape_.degree;
    const double longest =
        incremental_ ? std::clamp(1e9 / shape_.positions, 1e5, 1e6) : std::clamp(1e7 / shape_.positions, 10.0, 1e5);
    const double wanted = search.run().nested ? std::min(20 * moves + 100, longest / 10) : 500 * moves + 2000;
    return static_cast<std::uint64_t>(std::min(wanted, longest));
  }

  /// A rule that takes no temperature needs no descent to estimate one, which would rob it of its high start.
  [[nodiscard]] Schedule::Given temperatures() const { return is_cooled_ ? given_ : Schedule::Given{0, 0}; }

  /// The user has swapped the acceptance rule for one of the other sort.
  void follow_new_rule() {
    is_cooled_ = !is_cooled_;
    if (!schedule_.over()) schedule_.descend(temperatures(), shape_);
    next_ = block_.size();
  }

  /// A rule that looks back much farther does not settle before the cycle ends.
  [[nodiscard]] std::uint64_t advised_memory() const {
    return static_cast<std::uint64_t>(std::clamp(schedule_.sweeps(shape_), 1.0, 1e6));
  }

  [[nodiscard]] Score weigh(Score score) const {
    return is_puzzle_ ? Score{0, score.violation} : crossing_.penalty().weigh(score);
  }

  [[nodiscard]] std::span<const Move> allowed_moves(const Search& search) const {
    const std::uint64_t allowed = std::min(search.iterations_left(), search.evaluations_left());
    return std::span(block_).subspan(next_, std::min<std::uint64_t>(block_.size() - next_, allowed));
  }

  /// What `accept_next` does again and again, for a feasible walk under Metropolis's rule. It keeps the books once, at
  /// the end or at a new best.
  [[gnu::flatten]] void walk_through_block(Search& search, const abi::Neighborhood& neighborhood) {
    Walker& walker = *walker_;
    const std::span<const Move> moves = allowed_moves(search);
    const double* const thresholds = thresholds_.window() + next_;
    std::size_t done = 0;
    std::size_t counted = 0;
    std::uint64_t improvements = 0;
    for (bool is_best = false; done < moves.size() && !is_best;) {
      const Walker::Scan scan = walker.first_below(neighborhood, moves.subspan(done), thresholds + done, temperature_);
      search.count_evaluations(scan.scored);
      done += scan.scored;
      if (!scan.found) break;
      improvements += scan.after.cost < walker.score().cost ? 1 : 0;
      is_best = search.beats_best(scan.after);
      walker.make(neighborhood, moves[done - 1], scan.after);
      search.count_iterations(done - std::exchange(counted, done));
    }
    if (done > counted) search.count_iterations(done - counted);
    neighborhoods_.credit(member_, done, improvements);
    rules_.count(done, improvements);
    crossing_.count(done, walker.score());
    next_ += done;
  }

  /// Proposals up to the first that is accepted.
  void accept_next(Search& search, const abi::Neighborhood& neighborhood) {
    const std::span<const Move> moves = allowed_moves(search);
    const Walker::Scan scan =
        schedule_.sampling() ? sample(neighborhood, moves[0])
        : watches_violation_ || !is_metropolis_
            ? first_acceptable(search, neighborhood, moves)
            : walker_->first_below(neighborhood, moves, thresholds_.window() + next_, temperature_);
    if (scan.scored == 0) return;
    const bool improves = scan.found && weigh(scan.after) < weigh(walker_->score());
    neighborhoods_.credit(member_, scan.scored, improves ? 1 : 0);
    if (is_metropolis_) rules_.count(scan.scored, improves ? 1 : 0);
    crossing_.count(scan.scored, walker_->score());
    search.count_evaluations(scan.scored);
    if (scan.found) walker_->make(neighborhood, moves[scan.scored - 1], scan.after);
    search.count_iterations(scan.scored);
    next_ += scan.scored;
  }

  /// As Walker::first_below, but by any rule, and a violation may rise too, at the price that the penalty sets.
  Walker::Scan first_acceptable(const Search& search, const abi::Neighborhood& neighborhood,
                                std::span<const Move> moves) {
    const Score now = weigh(walker_->score());
    Walker::Scan scan;
    while (scan.scored < moves.size()) {
      if (walker_->score(neighborhood, moves.subspan(scan.scored, 1), &scan.after) == 0) break;
      crossing_.observe(walker_->score(), scan.after);
      const Score after = weigh(scan.after);
      scan.found =
          is_metropolis_
              ? passes_threshold(now, after, next_ + scan.scored)
              : rules_.accepts(search, {now, after, weigh(search.best()), temperature_, advised_memory()}, rng_);
      ++scan.scored;
      // The penalty may prefer the genome at hand, but a new best must not be lost.
      scan.found = scan.found || (scan.after.violation == 0 && search.beats_best(scan.after));
      if (scan.found) break;
      walker_->offer_neighbor(neighborhood, moves[scan.scored - 1], scan.after);
      if (search.tracing()) walker_->show_refusal(neighborhood, moves[scan.scored - 1], scan.after);
    }
    return scan;
  }

  [[nodiscard]] bool passes_threshold(Score now, Score after, std::size_t place) const {
    if (after.violation != now.violation) return after.violation < now.violation;
    const double rise = after.cost == now.cost ? 0 : after.cost - now.cost;  // both may be infinite
    return rise < temperature_ * thresholds_.window()[place];
  }

  /// At the start of a block, about once in eight proposals.
  [[nodiscard]] bool is_due_for_resampling(const Search& search) const {
    return search.is_noisy() && search.iterations() % 8 < block_.size();
  }

  /// A walk begins again elsewhere if heat cannot free it, or if it has found nothing feasible in a long cycle.
  void reheat(const Search& search) {
    if (!is_cooled_ || (search.best().violation > 0 && schedule_.sweeps(shape_) >= 10)) {
      start_elsewhere();
      crossing_ = {};
    }
    schedule_.begin(2 * schedule_.length(), temperatures(), shape_);
  }

  /// In the second half of a cooling that has found nothing feasible, in turns with the usual proposals.
  bool try_draining(Search& search) {
    if (search.best().violation == 0 || is_puzzle_ || !schedule_.is_cooling() || schedule_.progress() < 0.5)
      return false;
    if (search.iterations() / detail::Drain::spell(search) % 3 == 2) return false;
    if (!drain_.propose(search, *walker_, neighborhoods_, rng_)) return false;
    search.count_iterations();
    schedule_.advance(1, temperatures(), shape_);
    next_ = block_.size();
    return true;
  }

  void start_elsewhere() {
    walker_->start(rng_, Start::random, false);
    rules_.restart();
  }

  void escape() {
    start_elsewhere();
    schedule_.descend(temperatures(), shape_);
  }

  void return_to_best(Search& search) {
    search.collect();
    walker_->start_at(search.run().best);
    crossing_.return_to_feasible();
  }

  void propose_block(const Search& search) {
    if (unlearned_ >= learning_interval) {
      neighborhoods_.learn();
      unlearned_ = 0;
    }
    if (schedule_.is_cooling()) crossing_.adapt(schedule_.length());
    // Success favours the moves that undo others, so where the problem has not said which suit it, all keep a fair
    // share.
    member_ = !incremental_ && neighborhoods_.size() > 1 && rng_.chance(0.5) ? rng_.below(neighborhoods_.size())
                                                                             : neighborhoods_.choose(rng_);
    const abi::Neighborhood& neighborhood = neighborhoods_[member_];
    block_kind_ = neighborhood.kind();
    if (walker_->abilities().focus && schedule_.sweeps(shape_) < 1) {
      propose_at_focus(neighborhood);
    } else {
      propose_anywhere(neighborhood);
    }
    thresholds_.move_window(block_.size(), rng_);
    temperature_ = settles_reals_ && schedule_.is_nearly_over() ? Schedule::frozen : schedule_.temperature();
    if (search.best().violation > 0 && schedule_.is_cooling() && !is_puzzle_) {
      temperature_ = std::max(temperature_, crossing_.least_temperature(schedule_.progress()));
    }
    // The problem's own scan is faster, but tells nothing of the violations that it refuses.
    watches_violation_ = crossing_.penalty().has_weight() || !incremental_ || schedule_.is_opening();
    next_ = 0;
    unlearned_ += block_.size();
  }

  void propose_anywhere(const abi::Neighborhood& neighborhood) {
    // A move that names a gene's new value goes stale when that gene changes, so a block meets few positions twice.
    const MoveKind kind = neighborhood.kind();
    const bool keeps = kind == moves::swap || kind == moves::reverse || kind == moves::shift;
    const std::size_t fresh = walker_->context().length / 4 + 1;
    // Full evaluations gain little from blocks, and narrow ones give each neighbourhood the same share.
    const std::size_t widest = !incremental_ ? std::min<std::size_t>(fresh, 8)
                               : keeps       ? widest_block
                                             : std::min(fresh, widest_block);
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
    return member_ >= neighborhoods_.size() || neighborhoods_[member_].kind() != block_kind_;
  }

  /// One proposal of the descent, whose rise is noted. Few moves keep the violation, so of the others any change of
  /// cost counts.
  Walker::Scan sample(const abi::Neighborhood& neighborhood, const Move& move) {
    Walker::Scan scan;
    const Score now = walker_->score();
    scan.scored = walker_->score(neighborhood, {&move, 1}, &scan.after);
    scan.found = !(now < scan.after);
    if (scan.scored == 0) return scan;
    const double rise = is_puzzle_ ? scan.after.violation - now.violation : scan.after.cost - now.cost;
    scan.after.violation == now.violation || is_puzzle_ ? schedule_.sample(rise) : schedule_.sample_crossing(rise);
    crossing_.observe(now, scan.after);
    if (!scan.found) walker_->show_refusal(neighborhood, move, scan.after);
    return scan;
  }

  Slot<abi::Neighborhood> neighborhoods_;
  AcceptanceRules rules_{"metropolis"};
  detail::WalkIslands islands_;
  bool is_metropolis_ = true;
  Schedule::Given given_;
  std::optional<std::uint64_t> cooling_evaluations_;
  Schedule::Shape shape_;
  bool incremental_ = false;
  bool is_puzzle_ = false;       ///< a model without an objective, whose violation is cooled in its place
  bool is_tiny_puzzle_ = false;  ///< a greedy start or a whole descent would solve it before any annealing
  bool settles_reals_ = false;   ///< a real gene jitters at any temperature, so a cycle ends with a descent
  std::array<Move, 64> suggestions_;

  std::optional<Walker> walker_;
  Rng rng_;
  Schedule schedule_;
  bool is_cooled_ = true;  ///< the schedule is for a rule that takes a temperature
  Crossing crossing_;
  detail::Drain drain_;
  Thresholds thresholds_;
  std::vector<Move> block_;
  std::size_t next_ = 0;  ///< in the block
  double temperature_ = 0;
  std::size_t member_ = 0;  ///< the neighbourhood that proposed the block
  MoveKind block_kind_ = 0;
  bool watches_violation_ = false;  ///< in this block
  std::uint64_t unlearned_ = 0;
};

}  // namespace annealing
