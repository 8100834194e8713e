#include <metaopt/plugin.hpp>
#include <metaopt/population.hpp>

// Kennedy and Eberhart (1995), with the coefficients of Clerc and Kennedy (2002).
struct Swarm {
  static constexpr auto name = "swarm";
  static constexpr auto summary = "Particle swarm: each particle is drawn to its own best place and to the swarm's";
  using Encoding = metaopt::Reals;

  std::size_t size = 40;
  metaopt::Population places, bests, moved;
  std::vector<double> velocities;

  void declare(metaopt::Parameters& parameters) { parameters.number("particles", size, {1, 10'000}, "How many"); }

  void prepare(metaopt::Search& search) {
    for (metaopt::Population* each : {&places, &bests, &moved}) *each = metaopt::Population(search, size);
  }

  void start(metaopt::Search& search) {
    places.initialize(search.start_rng());
    if (!places.evaluate()) return;
    for (std::size_t particle = 0; particle < size; ++particle) bests.replace(particle, places, particle);
    velocities.assign(size * search.length(), 0);
  }

  // Nothing that is saved may change before the evaluations are whole, so it works on `moved` and `next`.
  void step(metaopt::Search& search) {
    metaopt::Rng rng = search.rng();
    const Encoding& box = search.encoding<Encoding>();
    const auto leader = bests.genes<Encoding>(bests.best());
    std::vector<double> next = velocities;
    for (std::size_t particle = 0; particle < size; ++particle) {
      const auto place = places.genes<Encoding>(particle), best = bests.genes<Encoding>(particle);
      for (std::size_t i = 0; i < place.size(); ++i) {
        double& velocity = next[particle * place.size() + i];
        velocity = 0.7298 * velocity + 1.496 * rng.uniform() * (best[i] - place[i]);
        velocity += 1.496 * rng.uniform() * (leader[i] - place[i]);
        const double reached = std::clamp(place[i] + velocity, box.lower(i), box.upper(i));
        if (reached != place[i] + velocity) velocity = 0;
        moved.genes<Encoding>(particle)[i] = reached;
      }
    }
    if (!moved.evaluate()) return;
    places.swap(moved);
    velocities.swap(next);
    for (std::size_t particle = 0; particle < size; ++particle) {
      if (places.score(particle) < bests.score(particle)) bests.replace(particle, places, particle);
    }
    places.trace();
    search.count_iterations();
  }

  void archive(metaopt::Archive& archive) { archive(places, bests, velocities); }
};

METAOPT_PLUGIN(Swarm)
