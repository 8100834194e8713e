#include <metaopt/plugin.hpp>

struct MyNameRepair {
  static constexpr auto name = "my-name";
  static constexpr auto summary = "Lets only a few genes be above their lower bound";
  using Encoding = metaopt::Integers;

  int most = 10;

  // Optional. Users set it with --repair my-name:most=3
  void declare(metaopt::Parameters& parameters) { parameters.number("most", most, {0, 1000}, "How many genes"); }

  // Mends one new genome, of any size from 1, before it is scored. Draw only from `rng`, and keep gene i between
  // context.encoding().lower(i) and upper(i), both included.
  void repair(std::span<Encoding::Gene> genes, metaopt::Rng& rng, const metaopt::Context<Encoding>& context) const {
    const std::size_t first = rng.below(genes.size());
    int raised = 0;
    for (std::size_t step = 0; step < genes.size(); ++step) {
      const std::size_t i = (first + step) % genes.size();
      if (genes[i] > context.encoding().lower(i) && ++raised > most) genes[i] = context.encoding().lower(i);
    }
  }
};

METAOPT_PLUGIN(MyNameRepair)
