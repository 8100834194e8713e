#pragma once

#include <cstdint>
#include <metaopt/walker.hpp>

#include "scanner.hpp"
#include "settings.hpp"
#include "tightening.hpp"

namespace hillclimb {

/// Decides where the climber looks, as its strategy says. A look covers the whole neighbourhood, or the moves of one
/// position.
class Lookout {
 public:
  /// What a checkpoint keeps.
  struct Progress {
    std::uint64_t looks = 0;
    std::uint64_t failures = 0;  ///< looks in a row that led to no move
    std::uint64_t first_place = 0;
  };

  Lookout(Search& search, Walker& walker, const Settings& settings)
      : search_(search),
        walker_(walker),
        settings_(settings),
        scanner_(search, walker, settings.neighborhoods),
        // Inside another algorithm, a climb may cut across infeasible ground, unless the problem guides it.
        weighs_violations_(search.run().nested && !walker.abilities().focus && !walker.abilities().suggest) {}

  [[nodiscard]] Rng rng() const { return search_.rng().fork(progress.looks); }

  /// Whether it has looked everywhere in vain. If that was under a mild penalty, it raises the penalty instead.
  bool has_seen_all() {
    for (; progress.failures >= places_to_look(); progress.failures = 0) {
      if (!tightening_.tighten(walker_.score())) return true;
    }
    return false;
  }

  /// Scores some neighbours and counts them. False if the run ended first.
  bool look() {
    scan();
    if (scanner_.cut_short()) return give_up();
    search_.count_evaluations(scanner_.scored());
    ++progress.looks;
    if (weighs_violations_) tightening_.learn(scanner_.penalty());
    return true;
  }

  // Of the last look.
  [[nodiscard]] const Scanner::Neighbor& best() const { return scanner_.best(); }
  [[nodiscard]] bool saw_better() const { return scanner_.improves(); }
  [[nodiscard]] bool saw_equal() const { return scanner_.is_level(); }

  // What the climber has made of it.
  void note_move() { progress.failures = 0; }
  void look_elsewhere() {
    if (rests()) return walker_.rest();
    ++progress.failures;
  }
  /// For a new climb, which follows so many looks.
  void begin(std::uint64_t looks) {
    progress = {.looks = looks};
    tightening_ = {};
  }

  Progress progress;

 private:
  [[nodiscard]] bool focused() const { return settings_.strategy != Strategy::steepest && walker_.abilities().focus; }
  /// The problem then keeps track of where looking is in vain.
  [[nodiscard]] bool rests() const { return focused() && walker_.abilities().rest; }

  std::size_t places_to_look() {
    if (settings_.strategy == Strategy::steepest) return 1;
    return focused() ? walker_.focus().size() : walker_.context().length;
  }

  void scan() {
    Rng own = rng();
    scanner_.begin(own.fork(0), weighs_violations_ ? tightening_.penalty() : nullptr);
    if (settings_.strategy == Strategy::steepest) {
      for (std::size_t position = 0; position < search_.length() && !scanner_.cut_short(); ++position)
        scanner_.scan(position, {.own_moves_only = true, .take_suggestions = false});
      return;
    }
    const bool min_conflicts = settings_.strategy == Strategy::min_conflicts;
    if (progress.failures == 0) progress.first_place = min_conflicts ? own.bits() >> 1 : progress.looks;
    const std::size_t places = places_to_look();
    const std::size_t place = rests() ? places - 1 : (progress.first_place + progress.failures) % places;
    // Among hundreds of moves one is nearly as good as the best, so min-conflicts need not score millions.
    scanner_.scan(focused() ? walker_.focus()[place] : place,
                  {.own_moves_only = !min_conflicts && !focused(), .enough = min_conflicts ? 256U : 1U});
  }

  /// The look is left for a resumed run to repeat, but a better neighbour that it saw is not lost.
  bool give_up() {
    search_.abandon();
    search_.count_evaluations(scanner_.scored());
    if (saw_better()) walker_.offer_neighbor(settings_.neighborhoods[best().member], best().move, best().score);
    return false;
  }

  Search& search_;
  Walker& walker_;
  const Settings& settings_;
  Scanner scanner_;
  bool weighs_violations_;
  Tightening tightening_;  ///< not saved, since a nested climb never is
};

}  // namespace hillclimb
