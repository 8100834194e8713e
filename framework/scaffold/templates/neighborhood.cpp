#include <metaopt/plugin.hpp>

struct MyNameNeighborhood {
  static constexpr auto name = "my-name";
  static constexpr auto summary = "Draws one gene anew";
  using Encoding = metaopt::Integers;

  // The kind of all its moves. A problem that knows the kind scores them incrementally.
  static constexpr auto kind = metaopt::moves::assign;

  // Describes one random move without making it; a move that changes nothing is allowed. Draw only from `rng`, and
  // keep gene i between context.encoding().lower(i) and upper(i), both included.
  metaopt::Move propose(std::span<const Encoding::Gene> genes, metaopt::Rng& rng,
                        const metaopt::Context<Encoding>& context) const {
    const std::size_t position = rng.below(genes.size());
    return metaopt::Move::assign(position, context.encoding().random_gene(position, rng));
  }
};

METAOPT_PLUGIN(MyNameNeighborhood)
