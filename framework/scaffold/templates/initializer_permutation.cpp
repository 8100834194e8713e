#include <metaopt/plugin.hpp>

struct MyNameInitializer {
  static constexpr auto name = "my-name";
  static constexpr auto summary = "Starts with the genes in order, but for a few swaps";
  using Encoding = metaopt::Permutation;

  int swaps = 3;

  // Optional. Users set it with --init my-name:swaps=10
  void declare(metaopt::Parameters& parameters) { parameters.number("swaps", swaps, {0, 1000}, "How many swaps"); }

  // Writes every gene of one starting genome, of any size from 1. Draw only from `rng`. To make a whole population at
  // once, take a std::span<const std::span<Encoding::Gene>> in place of `genes`.
  void initialize(std::span<Encoding::Gene> genes, metaopt::Rng& rng) const {
    for (Encoding::Gene i = 0; i < genes.size(); ++i) genes[i] = i;
    for (int done = 0; done < swaps; ++done) {
      const auto [one, other] = rng.two_below(genes.size());
      std::swap(genes[one], genes[other]);
    }
  }
};

METAOPT_PLUGIN(MyNameInitializer)
