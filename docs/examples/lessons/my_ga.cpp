#include <metaopt/plugin.hpp>
#include <metaopt/variation.hpp>

struct MyGa {
  static constexpr auto name = "my-ga";
  static constexpr auto summary = "A genetic algorithm as in a textbook";
  static constexpr std::size_t size = 50;  // an even number

  void start(metaopt::Search& search) {
    parents.initialize(search.start_rng());
    if (parents.evaluate()) parents.trace();
  }

  void step(metaopt::Search& search) {
    metaopt::Rng rng = search.rng();
    std::vector<std::uint32_t> pool(size);
    for (std::uint32_t& place : pool) {  // selection: the better of two gets the place
      const auto [one, other] = rng.two_below(size);
      place = static_cast<std::uint32_t>(parents.score(other) < parents.score(one) ? other : one);
    }
    variation->begin(pool, rng);
    variation->cross(children, 0.9);   // neighbours in the pool have two children
    variation->mutate(children, 0.5);  // half of the children change a little
    if (!variation->evaluate(children)) return;
    variation->finish();
    children.replace(children.worst(1).front(), parents, parents.best());  // the elite of one
    parents.swap(children);
    parents.trace();
    search.count_iterations();
  }

  void declare(metaopt::Parameters& parameters) {
    parameters.slot("crossover", crossover, "Makes children from parents");
    parameters.slot("mutation", mutation, "Changes a child");
  }
  void prepare(metaopt::Search& search) {
    parents = metaopt::Population(search, size);
    children = metaopt::Population(search, size);
    variation.emplace(search, crossover, mutation, parents);
  }
  void archive(metaopt::Archive& archive) { archive(parents, *variation); }

  metaopt::Slot<metaopt::abi::Crossover> crossover;
  metaopt::Slot<metaopt::abi::Mutation> mutation;
  metaopt::Population parents, children;
  std::optional<metaopt::Variation> variation;
};

METAOPT_PLUGIN(MyGa)
