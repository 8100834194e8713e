#include <algorithm>
#include <cstdint>
#include <optional>

#include <metaopt/plugin.hpp>
#include <metaopt/population.hpp>

class RandomSearch {
 public:
  static constexpr auto name = "random";
  static constexpr auto summary = "Draws genomes at random and keeps the best: the yardstick that any search must beat";
  static constexpr bool finds_fronts = true;

  void declare(metaopt::Parameters& parameters) {
    parameters.number("batch", batch_, {1, 4096}, "Evaluations at once; by default the problem's workers");
  }

  void prepare(metaopt::Search& search) {
    genome_ = search.new_genome();
    at_once_ = batch_.value_or(search.calls_at_once());
  }

  /// A draw takes time in proportion to the genome's length.
  [[nodiscard]] metaopt::Plan plan(const metaopt::Search& search) const {
    const std::uint64_t draws = 30'000'000 / (search.length() + 30);
    return {.default_budget = {.evaluations = std::max<std::uint64_t>(draws, 10)}};
  }

  void start(metaopt::Search& search) {
    if (at_once_ > 1) return draw_several(search, true);
    draw(search, search.start_rng(), true);
  }

  void step(metaopt::Search& search) {
    if (at_once_ > 1) return draw_several(search, false);
    draw(search, search.rng(), false);
    search.count_iterations();
  }

  /// Each draw depends only on the iteration, and the host saves that and the best genome.
  void archive(metaopt::Archive& /*archive*/) {}

 private:
  void draw(metaopt::Search& search, metaopt::Rng rng, bool first) {
    using Kind = metaopt::Event::Kind;
    search.initialize(genome_.data(), rng, metaopt::Start::random, first);
    const metaopt::Score score = search.evaluate(genome_.data());
    search.trace({.kind = first ? Kind::started : Kind::moved, .genome = genome_.data(), .score = score});
  }

  /// The same draws as one after the other, but enough of them that no worker waits long for the rest.
  void draw_several(metaopt::Search& search, bool starts) const {
    using Kind = metaopt::Event::Kind;
    const std::uint64_t first = starts ? 1 : 0;
    const std::uint64_t rounds = search.run().target > -metaopt::infinity ? 1 : 32;  // a target is met between batches
    const std::uint64_t iterations =
        std::min({search.iterations_left(), search.run().budget.iterations, rounds * at_once_ - first});
    metaopt::Population draws(search, std::min(first + iterations, search.evaluations_left()));
    for (std::uint64_t i = 0; i < draws.size(); ++i) {
      metaopt::Rng rng = i < first ? search.start_rng() : search.run().stream.fork(search.iterations() + i - first);
      search.initialize(draws.genome(i), rng, metaopt::Start::random, i < first);
    }
    if (!draws.evaluate()) return;
    for (std::uint64_t i = 0; i < draws.size(); ++i) {
      search.trace(
          {.kind = i < first ? Kind::started : Kind::moved, .genome = draws.genome(i), .score = draws.score(i)});
    }
    search.count_iterations(draws.size() - first);
  }

  std::optional<std::uint64_t> batch_;
  metaopt::Genome genome_;
  std::uint64_t at_once_ = 1;
};

METAOPT_PLUGIN(RandomSearch)
