#include <metaopt/neighbors.hpp>
#include <metaopt/plugin.hpp>

struct MyClimber {
  static constexpr auto name = "my-climber";
  static constexpr auto summary = "Steepest hill climbing with restarts, as in a textbook";

  void start(metaopt::Search& search) {
    metaopt::Rng rng = search.start_rng();
    walker->start(rng, metaopt::Start::random, true);
    stuck = false;
  }

  void step(metaopt::Search& search) {
    metaopt::Rng rng = search.rng();
    if (stuck) {  // a restart
      walker->start(rng, metaopt::Start::random, false);
      stuck = false;
    } else {
      const auto neighbors = metaopt::ranked_neighbors(search, *walker, neighborhood, rng);
      if (!neighbors) return;
      stuck = neighbors->empty() || !(neighbors->front().score < walker->score());
      if (stuck) {
        walker->trace(metaopt::Event::Kind::local_optimum);
      } else {
        const metaopt::Neighbor& best = neighbors->front();
        walker->make(*best.neighborhood, best.move, best.score);
      }
    }
    search.count_iterations();
  }

  void declare(metaopt::Parameters& parameters) { parameters.slot("neighborhood", neighborhood, "The moves"); }
  void prepare(metaopt::Search& search) { walker.emplace(search); }
  void archive(metaopt::Archive& archive) { archive(*walker, stuck); }

  metaopt::Slot<metaopt::abi::Neighborhood> neighborhood;
  std::optional<metaopt::Walker> walker;
  bool stuck = false;
};

METAOPT_PLUGIN(MyClimber)
