#include <metaopt/plugin.hpp>

struct MyNameCrossover {
  static constexpr auto name = "my-name";
  static constexpr auto summary = "Keeps the start of one parent, and takes the other genes in the other's order";
  using Encoding = metaopt::Permutation;  // each of 0 to size - 1, once
  using Parent = std::span<const Encoding::Gene>;

  // Writes the whole child, which arrives with any contents, at every size from 1. Draw only from `rng`.
  // It is called again with the parents exchanged; to write both children at once, add a second after `child`.
  void cross(Parent first, Parent second, std::span<Encoding::Gene> child, metaopt::Rng& rng,
             const metaopt::Context<Encoding>& context) const {
    const std::span<bool> taken = context.scratch<bool>(child.size());  // memory without an allocation per call
    std::ranges::fill(taken, false);

    const std::size_t cut = 1 + rng.below(child.size() - 1);
    std::size_t next = 0;
    for (const Encoding::Gene gene : first.first(cut)) {
      child[next++] = gene;
      taken[gene] = true;
    }
    for (const Encoding::Gene gene : second) {
      if (!taken[gene]) child[next++] = gene;
    }
  }
};

METAOPT_PLUGIN(MyNameCrossover)
