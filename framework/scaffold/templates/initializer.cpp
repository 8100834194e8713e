#include <metaopt/plugin.hpp>

struct MyNameInitializer {
  static constexpr auto name = "my-name";
  static constexpr auto summary = "Starts with most genes at their lower bound";
  using Encoding = metaopt::Integers;

  double share = 0.25;

  // Optional. Users set it with --init my-name:share=0.1
  void declare(metaopt::Parameters& parameters) {
    parameters.number("share", share, {0, 1}, "The share of genes that are drawn at random");
  }

  // Writes every gene of one starting genome, of any size from 1. Draw only from `rng`. To make a whole population at
  // once, take a std::span<const std::span<Encoding::Gene>> in place of `genes`.
  void initialize(std::span<Encoding::Gene> genes, metaopt::Rng& rng, const metaopt::Context<Encoding>& context) const {
    for (std::size_t i = 0; i < genes.size(); ++i) {
      genes[i] = rng.chance(share) ? context.encoding().random_gene(i, rng) : context.encoding().lower(i);
    }
  }
};

METAOPT_PLUGIN(MyNameInitializer)
