#include <metaopt/plugin.hpp>

struct MyNameMutation {
  static constexpr auto name = "my-name";
  static constexpr auto summary = "Exchanges a gene with one nearby";
  using Encoding = metaopt::Permutation;  // each of 0 to size - 1, once

  std::size_t reach = 10;

  // Optional. Users set it with --mutation my-name:reach=3
  void declare(metaopt::Parameters& parameters) {
    parameters.number("reach", reach, {1, 1e9}, "How far apart the two genes may be");
  }

  // Changes one genome in place. It must leave a permutation at every size from 1, and draw only from `rng`.
  void mutate(std::span<Encoding::Gene> genes, metaopt::Rng& rng) const {
    const std::size_t one = rng.below(genes.size());
    const std::size_t distance = 1 + rng.below(std::min(reach, genes.size() - 1));
    std::swap(genes[one], genes[(one + distance) % genes.size()]);
  }
};

METAOPT_PLUGIN(MyNameMutation)
