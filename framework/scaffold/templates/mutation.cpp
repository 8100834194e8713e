#include <metaopt/plugin.hpp>

struct MyNameMutation {
  static constexpr auto name = "my-name";
  static constexpr auto summary = "Draws a few genes anew";
  using Encoding = metaopt::Integers;

  int count = 2;

  // Optional. Users set it with --mutation my-name:count=1
  void declare(metaopt::Parameters& parameters) { parameters.number("count", count, {1, 1000}, "How many genes"); }

  // Changes one genome, of any size from 1, in place. Draw only from `rng`, and keep gene i between
  // context.encoding().lower(i) and upper(i), both included.
  void mutate(std::span<Encoding::Gene> genes, metaopt::Rng& rng, const metaopt::Context<Encoding>& context) const {
    for (int done = 0; done < count; ++done) {
      const std::size_t position = rng.below(genes.size());
      genes[position] = context.encoding().random_gene(position, rng);
    }
  }
};

METAOPT_PLUGIN(MyNameMutation)
