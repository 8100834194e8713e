#include <metaopt/plugin.hpp>
#include <metaopt/walker.hpp>
#include <optional>

#include "lookout.hpp"
#include "settings.hpp"

namespace hillclimb {

class HillClimb {
 public:
  /// The first climb begins at the problem's greedy solution, if it has one.
  void start(Search& search) {
    lookout_->begin(0);
    restarts_ = idle_restarts_ = sideways_in_a_row_ = 0;
    Rng rng = search.start_rng();
    walker_->start(rng, Start::greedy, true);
  }

  /// Finds a better neighbour and moves there. If there is none, it starts again.
  void step(Search& search) {
    if (lookout_->has_seen_all()) return restart(search);
    if (!lookout_->look()) return;  // only if the run ends halfway through

    if (lookout_->saw_better()) {
      sideways_in_a_row_ = 0;
      move(search);
    } else if (lookout_->saw_equal() && sideways_in_a_row_ < *settings_.sideways) {
      ++sideways_in_a_row_;
      move(search);
    } else {
      lookout_->look_elsewhere();
    }
  }

  // What the host needs to know of it.

  static constexpr auto name = "hillclimb";
  static constexpr auto summary =
      "Hill climbing: steepest, first improvement or min-conflicts, with sideways moves and restarts";

  void declare(Parameters& parameters) {
    settings_.declare(parameters);
    islands_.declare(parameters);
  }

  void choose_defaults(const abi::Problem& problem, Recommendations& defaults) const {
    Settings::choose_defaults(problem, defaults);
  }

  void prepare(Search& search) {
    islands_.interval = 10 + search.length();
    settings_.settle(search, walker_.emplace(search).abilities());
    lookout_.emplace(search, *walker_, settings_);
  }

  [[nodiscard]] Plan plan(const Search& search) const { return {.default_budget = Settings::default_budget(search)}; }
  void report(const Search& /*search*/, Figures& figures) const { figures.count("restarts", restarts_); }

  /// Each keeps to its own climbs, since another's best is a dead end.
  [[nodiscard]] detail::WalkIslands islands() const { return islands_; }

  void archive(Archive& archive) {
    auto& [looks, failures, first_place] = lookout_->progress;
    archive(looks, restarts_, idle_restarts_, failures, first_place, sideways_in_a_row_, *walker_);
  }

 private:
  void move(Search& search) {
    const Scanner::Neighbor& neighbor = lookout_->best();
    settings_.neighborhoods.credit(neighbor.member, 1, lookout_->saw_better() ? 1 : 0);
    walker_->make(settings_.neighborhoods[neighbor.member], neighbor.move, neighbor.score);
    settings_.neighborhoods.learn();
    lookout_->note_move();
    idle_restarts_ = 0;
    search.count_iterations();
  }

  /// At a local optimum: begins a new climb at a random genome, if the user allows another.
  void restart(Search& search) {
    // Where no start allows a move, no budget of moves would ever run out.
    constexpr std::uint64_t most_idle_restarts = 1000;
    walker_->trace(Event::Kind::local_optimum);
    if (restarts_ == settings_.restarts.value_or(unlimited) || idle_restarts_ == most_idle_restarts)
      return search.finish(Ending::local_optimum);
    ++restarts_;
    ++idle_restarts_;
    sideways_in_a_row_ = 0;
    Rng rng = lookout_->rng();
    lookout_->begin(lookout_->progress.looks + 1);
    walker_->start(rng, Start::random, false);
  }

  Settings settings_;
  detail::WalkIslands islands_;
  std::optional<Walker> walker_;  ///< the present genome
  std::optional<Lookout> lookout_;
  std::uint64_t restarts_ = 0;
  std::uint64_t idle_restarts_ = 0;  ///< since the last move
  std::uint64_t sideways_in_a_row_ = 0;
};

}  // namespace hillclimb

METAOPT_PLUGIN(hillclimb::HillClimb)
