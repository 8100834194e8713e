#include <algorithm>
#include <metaopt/plugin.hpp>

struct Rotate {
  static constexpr auto name = "rotate";
  static constexpr auto summary = "Rotates the genome by a random distance";
  using Encoding = metaopt::Permutation;

  void mutate(std::span<Encoding::Gene> genes, metaopt::Rng& rng) const {
    std::ranges::rotate(genes, genes.begin() + rng.below(genes.size()));
  }
};

METAOPT_PLUGIN(Rotate)
