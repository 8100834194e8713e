#include <metaopt/plugin.hpp>

struct MyNameCrossover {
  static constexpr auto name = "my-name";
  static constexpr auto summary = "Copies stretches of random length from each parent in turn";
  using Encoding = metaopt::Integers;
  using Parent = std::span<const Encoding::Gene>;
  using Child = std::span<Encoding::Gene>;

  double turn = 0.2;

  // Optional. Users set it with --crossover my-name:turn=0.5
  void declare(metaopt::Parameters& parameters) {
    parameters.number("turn", turn, {0, 1}, "The chance of turning to the other parent after a gene");
  }

  // Writes every gene of both children, which arrive with any contents. Draw only from `rng`.
  // For the genes' bounds, add a last argument `const metaopt::Context<Encoding>& context`.
  void cross(Parent first, Parent second, Child first_child, Child second_child, metaopt::Rng& rng) const {
    for (std::size_t i = 0; i < first.size(); ++i) {
      first_child[i] = first[i];
      second_child[i] = second[i];
      if (rng.chance(turn)) std::swap(first, second);
    }
  }
};

METAOPT_PLUGIN(MyNameCrossover)
