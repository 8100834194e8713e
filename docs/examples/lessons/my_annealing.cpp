#include <cmath>
#include <metaopt/plugin.hpp>
#include <metaopt/walker.hpp>

struct MyAnnealing {
  static constexpr auto name = "my-annealing";
  static constexpr auto summary = "Simulated annealing as in a textbook";

  void start(metaopt::Search& search) {
    metaopt::Rng rng = search.start_rng();
    walker->start(rng, metaopt::Start::random, true);
  }

  void step(metaopt::Search& search) {
    metaopt::Rng rng = search.rng();
    const double temperature = 2 * std::pow(0.995, static_cast<double>(search.iterations()));
    if (auto* replay = search.narration()) replay->temperature(temperature);

    const metaopt::abi::Neighborhood& moves = neighborhood[neighborhood.choose(rng)];
    metaopt::Move move;
    metaopt::Score after;
    moves.propose(walker->genome(), &move, 1, rng, walker->context());
    if (walker->score(moves, {&move, 1}, &after) == 0) return;
    search.count_evaluations(1);

    const metaopt::Score now = walker->score();
    const double chance = after.violation > now.violation ? 0 : std::exp((now.cost - after.cost) / temperature);
    if (!(now < after) || rng.chance(chance)) {  // no worse, or lucky
      walker->make(moves, move, after);
    } else {
      walker->show_refusal(moves, move, after);
    }
    search.count_iterations();
  }

  void declare(metaopt::Parameters& parameters) { parameters.slot("neighborhood", neighborhood, "The moves"); }
  void prepare(metaopt::Search& search) { walker.emplace(search); }
  void archive(metaopt::Archive& archive) { archive(*walker); }

  metaopt::Slot<metaopt::abi::Neighborhood> neighborhood;
  std::optional<metaopt::Walker> walker;
};

METAOPT_PLUGIN(MyAnnealing)
