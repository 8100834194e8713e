#include <algorithm>
#include <cstdint>

#include <metaopt/plugin.hpp>

class RandomSearch {
 public:
  static constexpr auto name = "random";
  static constexpr auto summary = "Draws genomes at random and keeps the best: the yardstick that any search must beat";

  void prepare(metaopt::Search& search) { genome_ = search.new_genome(); }

  /// A draw takes time in proportion to the genome's length.
  [[nodiscard]] metaopt::Plan plan(const metaopt::Search& search) const {
    const std::uint64_t draws = 30'000'000 / (search.length() + 30);
    return {.default_budget = {.evaluations = std::max<std::uint64_t>(draws, 10)}};
  }

  void start(metaopt::Search& search) { draw(search, search.start_rng(), true); }

  void step(metaopt::Search& search) {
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

  metaopt::Genome genome_;
};

METAOPT_PLUGIN(RandomSearch)
