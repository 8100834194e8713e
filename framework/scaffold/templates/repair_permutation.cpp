#include <algorithm>
#include <metaopt/plugin.hpp>

struct MyNameRepair {
  static constexpr auto name = "my-name";
  static constexpr auto summary = "Rotates the genome until the gene 0 comes first";
  using Encoding = metaopt::Permutation;

  // Mends one new genome, of any size from 1, before it is scored. It must stay a permutation. Draw only from `rng`.
  void repair(std::span<Encoding::Gene> genes, metaopt::Rng& /*rng*/) const {
    std::ranges::rotate(genes, std::ranges::find(genes, 0U));
  }
};

METAOPT_PLUGIN(MyNameRepair)
