#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include <metaopt/general_operators.hpp>
#include <metaopt/penalty.hpp>
#include <metaopt/plugin.hpp>
#include <metaopt/walker.hpp>

#include "candidates.hpp"
#include "memory.hpp"

namespace tabu {

/// Glover (1989), with a random tenure as in Taillard's robust tabu search (1991). A walk that has stopped improving
/// is shaken by random moves, now and then after going back to the best genome.
class Tabu {
 public:
  static constexpr auto name = "tabu";
  static constexpr auto summary =
      "Tabu search: takes the best move that does not undo a recent one, even if it is worse";

  void declare(Parameters& parameters) {
    parameters.slot("neighborhood", neighborhoods_, "The moves to weigh");
    parameters.number(
        "tenure", tenure_, {0, 1e6},
        "For how many moves a move may not be undone; by default random, and longer if there are more moves");
    parameters.number("patience", patience_, {0, infinity},
                      "Moves without progress before it shakes the genome by random moves; 0 for never");
    islands_.declare(parameters);
  }

  void choose_defaults(const abi::Problem& problem, Recommendations& defaults) const {
    if (const std::string all = general_neighborhoods(problem); !all.empty()) defaults.add("neighborhood", all.c_str());
  }

  void prepare(Search& search) {
    islands_.interval = 10 + search.length();
    walker_.emplace(search);
    if (!patience_) patience_ = 10 + search.length();
    const std::unique_ptr<abi::State> state(search.problem().state());
    incremental_ = state && (state->knows(neighborhoods_[0].kind()) || state->as<abi::Changes>() != nullptr);
    const std::uint64_t affordable = std::clamp<std::uint64_t>((1 << 18) / search.length(), 16, 2048);
    limits_ = incremental_ ? Candidates::Limits{1 << 15, 2048, 32} : Candidates::Limits{affordable, affordable / 2, 1};
  }

  /// A few seconds' worth on a large instance. The moves to weigh grow with the square of the length, and a delta is
  /// cheapest where moves are listed in blocks, not suggested or drawn.
  [[nodiscard]] Plan plan(const Search& search) const {
    const std::uint64_t length = search.length();
    const std::uint64_t modest = incremental_ ? std::clamp<std::uint64_t>(5'000'000'000 / length, 2'000'000, 10'000'000)
                                              : std::clamp<std::uint64_t>(200'000'000 / length, 200, 2'000'000);
    if (search.run().nested) return {.default_budget = {.evaluations = modest / 100, .iterations = 20 + 2 * length}};
    const bool is_listed =
        !walker_->abilities().suggest && std::string_view(search.problem().encoding().name()) != Reals::name;
    const auto genes = static_cast<double>(length);
    const double grown = std::min({25'000 * genes * genes, is_listed ? 2.5e8 : 2e7, 3e11 / genes});
    return {.default_budget = {.evaluations = std::max(modest, incremental_ ? static_cast<std::uint64_t>(grown) : 0),
                               .iterations = 100'000 + 2500 * length}};
  }

  void start(Search& search) {
    Rng rng = search.start_rng();
    walker_->start(rng, Start::greedy, true);
    memory_.clear();
    leg_ = {.best = walker_->score()};
    record_ = search.best();
    failures_ = 0;
    penalty_ = {};
    proven_ = 0;
  }

  void step(Search& search) {
    Rng rng = search.rng();
    if (*patience_ > 0 && leg_.stalled >= *patience_) return begin_leg(search, rng.fork(0));

    Pick pick{.penalty = penalty_};
    const std::size_t positions = weigh_moves(search, pick, rng);
    const abi::Neighborhood& neighborhood = neighborhoods_[pick.member];
    if (pick.cut_short) return give_up(search, neighborhood, pick);
    search.count_evaluations(pick.weighed);
    if (pick.ties == 0) {  // everything is tabu: a random move breaks the deadlock
      leg_.shakes = 1;
      return;
    }

    const std::uint64_t now = search.iterations();
    const std::uint64_t expiry = now + 1 + (tenure_ ? *tenure_ : draw_tenure(search, positions, pick.weighed, rng));
    if (search.tracing()) show(search, pick, expiry - now - 1);
    for (const std::uint64_t feature : pick.touched.destroyed) memory_.forbid(feature, now, expiry);
    const bool improves = pick.merit < penalty_.weigh(walker_->score());
    neighborhoods_.credit(pick.drawn, 1, improves && pick.member == pick.drawn ? 1 : 0);
    if (improves) proven_ = pick.member;
    walker_->make(neighborhood, pick.move, pick.after);
    penalty_ = pick.penalty;
    penalty_.adapt(pick.after.violation > 0 ? 1.03 : 1 / 1.15);  // so the walk swings across the border
    leg_.arrive(walker_->score());
    search.count_iterations();
    if (search.iterations() % (incremental_ ? learning_interval : 4) == 0) neighborhoods_.learn();
  }

  [[nodiscard]] detail::WalkIslands islands() const { return islands_; }
  void move_to_best(Search& search) {
    walker_->start_at(search.run().best);
    memory_.clear();
    leg_ = {.best = walker_->score()};
  }

  void archive(Archive& archive) { archive(*walker_, memory_, leg_, record_, failures_, penalty_, proven_); }

  /// Version 1 had no penalty.
  static constexpr std::uint32_t state_version = 2;
  void load_older(Archive& archive, std::uint32_t /*version*/) { archive(*walker_, memory_, leg_, record_, failures_); }

 private:
  static constexpr std::uint64_t learning_interval = 32;

  /// The walk since the last shake.
  struct Leg {
    Score best = Score::worst();
    std::uint64_t stalled = 0;
    std::uint64_t shakes = 0;  ///< random moves still to make

    void arrive(Score score) {
      stalled = score < best ? 0 : stalled + 1;
      if (shakes > 0) {
        --shakes;
      } else {
        best = std::min(best, score);
      }
    }
  };

  /// The best admissible move of an iteration so far.
  struct Pick {
    /// The best tabu move, which only a replay looks for.
    struct Forbidden {
      std::size_t member = 0;
      Move move = {};
      Score after = Score::worst();
      Score merit = Score::worst();
    };

    Penalty penalty;         ///< a copy, since the saved one must not change until the iteration is whole
    std::size_t drawn = 0;   ///< the neighbourhood of this iteration
    std::size_t member = 0;  ///< that of the move
    Move move = {};
    Touched touched = {};
    Score after = Score::worst();
    Score merit = Score::worst();  ///< what moves are compared by
    std::uint64_t ties = 0;
    std::uint64_t weighed = 0;
    bool cut_short = false;
    Forbidden forbidden = {};
  };

  /// Returns the number of positions in play.
  std::size_t weigh_moves(Search& search, Pick& pick, Rng& rng) {
    const auto scan = [&](std::size_t member) {
      return candidates_.scan(*walker_, neighborhoods_[member], limits_, rng,
                              [&](std::span<const Move> moves) { return weigh(search, member, moves, pick, rng); });
    };
    pick.drawn = neighborhoods_.choose(rng);
    if (leg_.shakes > 0) {
      Move move;
      neighborhoods_[pick.drawn].propose(walker_->genome(), &move, 1, rng, walker_->context());
      weigh(search, pick.drawn, {&move, 1}, pick, rng);
      return search.length();
    }
    const std::size_t positions = scan(pick.drawn);
    // A general portfolio may hold moves that all wreck this problem's genomes, and the best of them must not be
    // forced.
    const bool worsens = penalty_.weigh(walker_->score()) < pick.merit;
    const bool has_other = !incremental_ && proven_ != pick.drawn && proven_ < neighborhoods_.size();
    return worsens && has_other && !pick.cut_short ? scan(proven_) : positions;
  }

  /// False if a stop or the budget left some moves unweighed.
  bool weigh(Search& search, std::size_t member, std::span<const Move> moves, Pick& pick, Rng& rng) {
    const abi::Neighborhood& neighborhood = neighborhoods_[member];
    const std::uint64_t allowed = search.stopping() ? 0 : search.evaluations_left() - pick.weighed;
    const std::size_t scored =
        walker_->score(neighborhood, moves.first(std::min<std::uint64_t>(moves.size(), allowed)), scores_.data());
    const std::span<const Score> merits = merits_of(search, std::span(scores_).first(scored), pick.penalty);
    // Most moves are worse than the pick, so only the others pay for the tabu test.
    const auto contender_from = [&](std::size_t i) {
      const Score bar = pick.merit;
      while (i < scored && merits[i].cost > bar.cost && merits[i].violation >= bar.violation) ++i;
      return i;
    };
    for (std::size_t i = contender_from(0); i < scored; i = contender_from(i + 1)) {
      if (pick.merit < merits[i]) continue;
      const Touched touched = neighborhood.touches(walker_->genome(), moves[i], walker_->context());
      if (leg_.shakes == 0 && !admissible(search, touched, scores_[i])) {
        const bool is_best_tabu = search.tracing() && merits[i] < pick.forbidden.merit && !idle(touched);
        if (is_best_tabu) pick.forbidden = {member, moves[i], scores_[i], merits[i]};
        continue;
      }
      if (merits[i] < pick.merit) pick.ties = 0;
      if (rng.below(++pick.ties) > 0) continue;
      pick.member = member;
      pick.move = moves[i];
      pick.touched = touched;
      pick.after = scores_[i];
      pick.merit = merits[i];
    }
    pick.weighed += scored;
    pick.cut_short = scored < moves.size();
    return !pick.cut_short;
  }

  /// The scores under the penalty, once that has a weight.
  std::span<const Score> merits_of(const Search& search, std::span<const Score> scores, Penalty& penalty) {
    constexpr std::uint64_t look_every = 64;  // iterations; most problems have no violations to observe
    if (!penalty.has_weight()) {
      if (search.iterations() % look_every != 0) return scores;
      for (const Score score : scores) penalty.observe(walker_->score(), score);
      return scores;
    }
    std::ranges::transform(scores, merits_.begin(),
                           [&](Score score) { return penalty.weigh_against_best(score, search.best()); });
    return std::span(merits_).first(scores.size());
  }

  [[nodiscard]] bool admissible(const Search& search, const Touched& touched, Score after) const {
    if (search.beats_best(after)) return true;  // aspiration
    if (after == walker_->score() && idle(touched)) return false;
    return !is_tabu(search, touched);
  }

  [[nodiscard]] bool is_tabu(const Search& search, const Touched& touched) const {
    const std::uint64_t now = search.iterations();
    return memory_.forbids(touched.created[0], now) && memory_.forbids(touched.created[1], now);
  }

  /// Tells a replay why the pick is made, before the memory has it.
  void show(const Search& search, const Pick& pick, std::uint64_t tenure) {
    abi::Narration* narration = search.narration();
    if (narration == nullptr) return;
    if (const Pick::Forbidden& better = pick.forbidden; better.merit < pick.merit) {
      narration->remark("the best move, but it is tabu");
      walker_->show_refusal(neighborhoods_[better.member], better.move, better.after);
    }
    if (leg_.shakes > 0) {
      narration->remark("a random move, to shake a walk that is stuck");
    } else if (is_tabu(search, pick.touched)) {
      narration->remark("tabu, but allowed since it beats the best so far");
    }
    narration->tabu(tenure);
  }

  /// A move that only turns or mirrors a closed tour costs nothing and leads nowhere, so it would be taken for ever.
  /// It creates what it destroys, or else it cuts the ring twice at the same place.
  static bool idle(const Touched& touched) {
    const auto& [destroyed, created] = touched;
    return std::minmax(destroyed[0], destroyed[1]) == std::minmax(created[0], created[1]) ||
           (destroyed[0] == destroyed[1] && created[0] != created[1]);
  }

  /// Follows the size of a focus, as Galinier and Hao's does (1999). The root keeps most moves open where there are
  /// few.
  static std::uint64_t draw_tenure(const Search& search, std::size_t positions, std::uint64_t moves, Rng& rng) {
    const double root = std::sqrt(static_cast<double>(moves));
    const double base = positions < search.length() ? std::min(0.6 * static_cast<double>(positions), root) : root / 3;
    return static_cast<std::uint64_t>(base) + rng.below(std::min<std::uint64_t>(positions + 1, 10));
  }

  /// The more legs in a row have failed, the harder the shake may be. Most go on from where the last one ended, so
  /// that the walk can get far from the best genome in several stages.
  void begin_leg(Search& search, Rng rng) {
    failures_ = search.best() < record_ ? 0 : failures_ + 1;
    record_ = search.best();
    if (rng.chance(0.25)) {
      search.collect();
      walker_->start_at(search.run().best);
    }
    memory_.clear();
    if (abi::Narration* narration = search.narration()) narration->tabu_cleared();
    leg_ = {.shakes = 2 + rng.below(std::min<std::uint64_t>(search.length() / 2 + 1, 8 * (failures_ + 1)))};
  }

  /// The iteration is done again on resuming, but what it has found counts in this result.
  void give_up(Search& search, const abi::Neighborhood& neighborhood, const Pick& pick) {
    search.abandon();
    search.count_evaluations(pick.weighed);
    if (pick.ties > 0) walker_->offer_neighbor(neighborhood, pick.move, pick.after);
  }

  Slot<abi::Neighborhood> neighborhoods_;
  std::optional<std::uint64_t> tenure_;
  std::optional<std::uint64_t> patience_;
  bool incremental_ = false;
  Candidates::Limits limits_;
  Candidates candidates_;
  std::array<Score, Candidates::block_size> scores_;
  std::array<Score, Candidates::block_size> merits_;

  detail::WalkIslands islands_;
  std::optional<Walker> walker_;
  Memory memory_;
  Penalty penalty_;
  std::size_t proven_ = 0;  ///< the neighbourhood that last improved
  Leg leg_;
  Score record_;                ///< the best when this leg began
  std::uint64_t failures_ = 0;  ///< legs since it improved
};

}  // namespace tabu
