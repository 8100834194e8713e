#include <metaopt/plugin.hpp>
#include <metaopt/population.hpp>
#include <numeric>

// After Stützle and Hoos's MAX-MIN ant system (2000).
struct Ants {
  static constexpr auto name = "ants";
  static constexpr auto summary = "Ant colony: builds tours along short edges that good tours have marked";
  using Encoding = metaopt::Permutation;

  std::size_t size = 25;
  double evaporation = 0.05;
  metaopt::Population tours;
  const metaopt::Distances* map = nullptr;  // null unless the problem is a round trip
  std::vector<double> trails;               // from each place to each

  void declare(metaopt::Parameters& parameters) {
    parameters.number("ants", size, {1, 10'000}, "Tours in an iteration");
    parameters.number("evaporation", evaporation, {0, 1}, "The share of a trail that fades in an iteration");
  }

  void prepare(metaopt::Search& search) {
    metaopt::require_memory(8 * std::pow(static_cast<double>(search.length()), 2), "a trail for each edge");
    tours = metaopt::Population(search, size);
    map = search.problem().view<metaopt::Distances>();
  }

  void start(metaopt::Search& search) {
    trails.assign(search.length() * search.length(), 1);
    tours.initialize(search.start_rng());
    tours.evaluate();
  }

  void step(metaopt::Search& search) {
    const metaopt::Rng rng = search.rng();
    search.for_each(size, [&](std::size_t ant, std::size_t) { walk(tours.genes<Encoding>(ant), rng.fork(ant)); });
    if (!tours.evaluate()) return;

    const auto best = tours.genes<Encoding>(tours.best());
    const std::size_t n = best.size();
    for (double& trail : trails) trail = std::max(trail * (1 - evaporation), 0.1 / static_cast<double>(n));
    for (std::size_t i = 0; i < n; ++i) {
      trails[best[i] * n + best[(i + 1) % n]] += evaporation;
      if (map != nullptr && map->symmetric()) trails[best[(i + 1) % n] * n + best[i]] += evaporation;
    }
    tours.trace();
    search.count_iterations();
  }

  // The places after `done` are the unvisited ones. Each is drawn in proportion to its appeal.
  void walk(std::span<Encoding::Gene> tour, metaopt::Rng rng) const {
    std::iota(tour.begin(), tour.end(), 0);
    std::swap(tour[0], tour[rng.below(tour.size())]);
    for (std::size_t done = 0; done + 1 < tour.size(); ++done) {
      double sum = 0;
      std::size_t chosen = done + 1;
      for (std::size_t i = done + 1; i < tour.size(); ++i) {
        const double distance = map != nullptr ? std::max(map->distance(tour[done], tour[i]), 1e-9) : 1;
        const double appeal = trails[tour[done] * tour.size() + tour[i]] / (distance * distance * distance);
        sum += appeal;
        if (rng.uniform() * sum < appeal) chosen = i;
      }
      std::swap(tour[done + 1], tour[chosen]);
    }
  }

  void archive(metaopt::Archive& archive) { archive(trails); }
};

METAOPT_PLUGIN(Ants)
