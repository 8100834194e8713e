#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <metaopt/detail/change_finder.hpp>
#include <metaopt/detail/rounding.hpp>
#include <metaopt/search.hpp>
#include <metaopt/services.hpp>

namespace metaopt {

/// The current genome of a local search. It scores moves incrementally where the problem can and by full evaluation
/// where it cannot, and keeps the run's best without copying the genome at every improvement.
/// Scoring counts no evaluations: the algorithm does, so that it can still abandon them.
class Walker final : private Search::Holder {
 public:
  explicit Walker(Search& search) : search_(search), workspace_(search.problem()) {
    require_memory(3.0 * static_cast<double>(search.genome_size()), "local search on a genome of this size");
    genome_ = search.new_genome();
    state_.reset(search.problem().state());
    if (!state_) return;
    abilities_ = state_->abilities();
    changes_ = state_->as<abi::Changes>();
    if (changes_ != nullptr) finder_.emplace(search.problem().encoding());
  }

  [[nodiscard]] const void* genome() const { return genome_.data(); }
  [[nodiscard]] Score score() const { return score_; }
  [[nodiscard]] abi::State::Abilities abilities() const { return abilities_; }
  /// Null unless the problem scores any change, as a declared model does. `keep_trial` moves to what it has tried.
  [[nodiscard]] abi::Changes* changes() const { return changes_; }
  [[nodiscard]] const abi::Context& context() {
    workspace_.context.iteration = search_.iterations();
    return workspace_.context;
  }

  /// Begins a walk at a new starting genome (see Search::initialize), and counts its evaluation.
  void start(Rng& rng, Start preferred, bool first) {
    hand_over();
    search_.initialize(genome_.data(), rng, preferred, first);
    arrive(first ? search_.run().settled : nullptr);
  }

  /// Begins a walk at a given genome, and counts its evaluation.
  void start_at(const void* genome) {
    hand_over();
    search_.copy(genome_.data(), genome);
    arrive(nullptr);
  }

  /// On a noisy problem, gives the genome a fresh score and counts that, so that a lucky one does not hold the walk.
  void resample() {
    if (!search_.is_noisy()) return;
    hand_over();
    score_ = search_.evaluate(genome());
  }

  /// Writes the score after each move. Returns how many it scored: all, unless the run is stopping.
  std::size_t score(const abi::Neighborhood& neighborhood, std::span<const Move> moves, Score* after) {
    if (!moves.empty() && incremental(moves.front().kind)) {
      state_->score(genome(), score_, moves.data(), moves.size(), after);
      return moves.size();
    }
    std::size_t done = 0;
    for (; done < moves.size() && !search_.stopping(); ++done) after[done] = evaluate(neighborhood, moves[done]);
    return done;
  }

  /// The score after one move. If `outputs` is not null, the problem evaluates afresh and writes its outputs there.
  Score score(const abi::Neighborhood& neighborhood, const Move& move, double* outputs) {
    if (outputs != nullptr || !incremental(move.kind)) return evaluate(neighborhood, move, outputs);
    Score after;
    state_->score(genome(), score_, &move, 1, &after);
    return after;
  }

  struct Scan {
    std::size_t scored = 0;  ///< fewer than all if one was found, or if the run is stopping
    bool found = false;      ///< the last one scored
    Score after;
  };

  /// Scores moves until one lowers the violation, or keeps it and adds less than scale * thresholds[i] to the cost.
  Scan first_below(const abi::Neighborhood& neighborhood, std::span<const Move> moves, const double* thresholds,
                   double scale) {
    Scan scan;
    if (!moves.empty() && incremental(moves.front().kind)) {
      const std::size_t index =
          state_->first_below(genome(), score_, moves.data(), moves.size(), thresholds, scale, scan.after);
      scan.found = index < moves.size();
      scan.scored = scan.found ? index + 1 : index;
      for (std::size_t i = 0; search_.tracing() && i < index; ++i) show_refusal(neighborhood, moves[i]);
      return scan;
    }
    for (; scan.scored < moves.size() && !scan.found && !search_.stopping(); ++scan.scored) {
      scan.after = evaluate(neighborhood, moves[scan.scored]);
      const double added = scan.after.cost == score_.cost ? 0 : scan.after.cost - score_.cost;  // both may be infinite
      scan.found = scan.after.violation == score_.violation ? added < scale * thresholds[scan.scored]
                                                            : scan.after.violation < score_.violation;
      if (!scan.found) show_refusal(neighborhood, moves[scan.scored], scan.after);
    }
    return scan;
  }

  /// Makes a move, whose score is `after`.
  void make(const abi::Neighborhood& neighborhood, const Move& move, Score after) {
    if (changes_ != nullptr) {
      try_changes(neighborhood, move);
      return keep_trial(after, move);
    }
    if (ahead_ && !(after < score_)) catch_up();
    const bool followed = incremental(move.kind);
    if (followed) state_->apply(genome(), move);
    neighborhood.apply(genome_.data(), move, context());
    if (state_ && !followed) state_->reset(genome(), nullptr);
    remember(&neighborhood, move);
    score_ = after;
    if (followed) correct_drift();
    offer();
    if (search_.tracing()) trace(Event::Kind::moved, move);
  }

  /// If changes(): tries a move.
  abi::Changes::Trial try_changes(const abi::Neighborhood& neighborhood, const Move& move) {
    return changes_->try_changes(finder_->find(genome_, neighborhood, move, context()));
  }

  /// If changes(): moves to the last trial, whose score is `after`.
  void keep_trial(Score after, const Move& move = {}) {
    if (ahead_ && !(after < score_)) catch_up();
    const abi::Positions changed = changes_->write(genome_.data());
    changes_->keep();
    finder_->follow(genome_, changed);
    for (const std::uint32_t position : std::span(changed.data, changed.size))
      remember(nullptr, Move::assign(position, 0));
    score_ = after;
    offer();
    if (search_.tracing()) trace(Event::Kind::moved, move);
  }

  /// Offers the neighbour that a move leads to, whose score is `after`, and stays where it is. For a good move that is
  /// not made: after Search::abandon, or because a Penalty prefers another.
  void offer_neighbor(const abi::Neighborhood& neighborhood, const Move& move, Score after) {
    if (!search_.beats_best(after)) return;
    trial_ = genome_;
    if (changes_ != nullptr) {
      try_changes(neighborhood, move);
      changes_->write(trial_.data());
    } else {
      neighborhood.apply(trial_.data(), move, context());
    }
    search_.offer(trial_.data(), after);
  }

  /// If abilities().focus: the positions worth changing, valid until the next move or rest.
  std::span<const std::uint32_t> focus() {
    const abi::Positions positions = state_->focus(genome());
    return {positions.data, positions.size};
  }

  /// If abilities().rest: drops the last position of the focus.
  void rest() { state_->rest(genome()); }

  /// The problem's choice of the neighbourhood's moves at a position, if it has one; written to `buffer`.
  std::optional<std::span<Move>> suggest(const abi::Neighborhood& neighborhood, std::size_t position,
                                         std::span<Move> buffer) {
    if (!abilities_.suggest) return std::nullopt;
    const std::int64_t count = state_->suggest(genome(), position, neighborhood.kind(), buffer.data(), buffer.size());
    if (count < 0) return std::nullopt;
    return buffer.first(neighborhood.filter(buffer.data(), static_cast<std::size_t>(count)));
  }

  void trace(Event::Kind kind, const Move& move = {}) {
    search_.trace({.kind = kind, .move = move, .genome = genome(), .score = score_});
  }

  /// Shows in a replay that a move was weighed and not made. Give its score if that is at hand.
  void show_refusal(const abi::Neighborhood& neighborhood, const Move& move, std::optional<Score> after = {}) {
    if (abi::Narration* narration = search_.narration()) {
      narration->refused({genome(), move, &neighborhood, &context(), after ? &*after : nullptr, search_.evaluations()});
    }
  }

  void archive(Archive& archive) {
    archive.bytes(genome_.data(), genome_.size());
    archive(score_, unchecked_moves_, peak_);
    if (!state_) return;
    if (archive.loading()) reset_state(nullptr);
    state_->archive(archive);
  }

 private:
  struct Made {
    const abi::Neighborhood* neighborhood;  ///< null for a change of the gene at `move.first`
    Move move;
  };

  /// Nothing can be added to an infinite score.
  bool incremental(MoveKind kind) {
    if (kind != asked_kind_) knows_asked_kind_ = state_ && state_->knows(asked_kind_ = kind);
    return knows_asked_kind_ && std::isfinite(score_.cost + score_.violation);
  }

  Score evaluate(const abi::Neighborhood& neighborhood, const Move& move, double* outputs = nullptr) {
    if (changes_ != nullptr && outputs == nullptr) return try_changes(neighborhood, move).score;
    trial_ = genome_;
    neighborhood.apply(trial_.data(), move, context());
    return search_.problem().evaluate(trial_.data(), outputs);
  }

  void reset_state(const void* settled) {
    state_->reset(genome(), settled);
    if (changes_ == nullptr) return;
    changes_->write(genome_.data());
    finder_->reset(genome_);
  }

  void arrive(const void* settled) {
    if (state_) reset_state(settled);
    score_ = search_.problem().evaluate(genome());
    search_.count_evaluations(1);
    unchecked_moves_ = 0;
    peak_ = magnitude();
    offer();
    trace(Event::Kind::started);
  }

  void offer() {
    if (!search_.beats_best(score_)) return;
    // The result may be asked for during the next call.
    if (makes_calls_) return search_.offer(genome(), score_);
    search_.promise(*this, score_);
    ahead_ = true;
  }

  [[nodiscard]] double magnitude() const { return std::abs(score_.cost) + score_.violation; }

  /// Sums of changes gather rounding errors, in proportion to the largest score passed. A full evaluation now and then
  /// clears them, and catches a wrong delta before it misleads a long run.
  void correct_drift() {
    peak_ = std::max(peak_, magnitude());
    const bool shrunk = magnitude() < 1e-4 * peak_ || (score_.violation != 0 && score_.violation < 1e-9 * peak_);
    const auto inexact = [&] {
      return peak_ > 0x1p53 || score_.cost != std::floor(score_.cost) ||
             score_.violation != std::floor(score_.violation);
    };
    const bool due = ++unchecked_moves_ > 1024 + 4 * genome_.size() || (shrunk && inexact());
    if (due) evaluate_afresh();
  }

  [[gnu::noinline]] void evaluate_afresh() {
    const Score fresh = search_.problem().evaluate(genome());
    const bool drifted =
        std::abs(fresh.cost - score_.cost) + std::abs(fresh.violation - score_.violation) > 1e-7 * peak_ + 1e-12;
    if (drifted && !detail::rounding_explains(search_.problem(), score_, fresh)) {
      throw PluginError("the problem's delta is wrong: its changes add up to " +
                        std::to_string(search_.problem().objective(score_.cost)) + " where evaluate gives " +
                        std::to_string(search_.problem().objective(fresh.cost)) +
                        "; `metaopt check` on its library shows a small case");
    }
    if (drifted) state_->reset(genome(), nullptr);  // its own sums have drifted too
    score_ = fresh;
    unchecked_moves_ = 0;
    peak_ = magnitude();
  }

  /// Keeps the moves that lead from the run's best to here, while replaying them is cheaper than a copy.
  void remember(const abi::Neighborhood* neighborhood, const Move& move) {
    if (!journal_whole_) return;
    journal_whole_ = journal_.size() < genome_.size() / 1024;
    journal_.push_back({neighborhood, move});
  }

  /// Brings the run's best genome up to this one.
  void catch_up() {
    if (journal_whole_) {
      for (const auto& [neighborhood, move] : journal_) {
        if (neighborhood != nullptr) neighborhood->apply(search_.run().best, move, context());
        if (neighborhood == nullptr) finder_->places().at(move.first).copy(search_.run().best, genome());
      }
    } else {
      search_.copy(search_.run().best, genome());
    }
    journal_.clear();
    journal_whole_ = true;
    ahead_ = false;
  }

  void hand_over() override {
    if (ahead_) catch_up();
    journal_whole_ = false;
  }

  Search& search_;
  Workspace workspace_;
  bool makes_calls_ = search_.problem().traits().makes_calls;
  Genome genome_;
  Genome trial_;
  Score score_;
  std::unique_ptr<abi::State> state_;
  abi::State::Abilities abilities_;
  abi::Changes* changes_ = nullptr;
  std::optional<detail::ChangeFinder> finder_;
  MoveKind asked_kind_ = 0;
  bool knows_asked_kind_ = false;
  std::uint64_t unchecked_moves_ = 0;
  double peak_ = 0;
  bool ahead_ = false;  ///< this genome is the best, and the run's copy is older
  bool journal_whole_ = false;
  std::vector<Made> journal_;
};

}  // namespace metaopt
