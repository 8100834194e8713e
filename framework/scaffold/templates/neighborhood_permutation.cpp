#include <metaopt/plugin.hpp>

struct MyNameNeighborhood {
  static constexpr auto name = "my-name";
  static constexpr auto summary = "Reverses a short stretch of genes";
  using Encoding = metaopt::Permutation;  // each of 0 to size - 1, once

  // The kind of all its moves: swap, reverse or shift. A problem that knows the kind scores them incrementally.
  static constexpr auto kind = metaopt::moves::reverse;

  std::size_t longest = 20;

  // Optional. Users set it with --neighborhood my-name:longest=5
  void declare(metaopt::Parameters& parameters) {
    parameters.number("longest", longest, {2, 1e9}, "The most genes in a stretch");
  }

  // Describes one random move without making it, at every size from 1. A range leaves out its end.
  metaopt::Move propose(std::span<const Encoding::Gene> genes, metaopt::Rng& rng) const {
    const std::size_t begin = rng.below(genes.size() - 1);
    const std::size_t length = 2 + rng.below(longest - 1);
    return metaopt::Move::reverse(begin, std::min(begin + length, genes.size()));
  }
};

METAOPT_PLUGIN(MyNameNeighborhood)
