#pragma once

#include <metaopt/plugin.hpp>

namespace metaopt::neighborhood {

struct Reassign {
  static constexpr auto name = "reassign";
  static constexpr auto summary = "Gives one gene another value";
  static constexpr bool is_default = true;
  static constexpr auto kind = moves::assign;
  using Encoding = Integers;
  using Genes = std::span<const Encoding::Gene>;

  Move propose(Genes genes, Rng& rng, const Context<Encoding>& context) const {
    const std::size_t position = rng.below(genes.size());
    const std::size_t others = degree(position, context);
    return others == 0 ? Move::assign(position, genes[position]) : move(genes, position, rng.below(others), context);
  }

  std::size_t degree(std::size_t position, const Context<Encoding>& context) const {
    return std::int64_t{context.encoding().upper(position)} - context.encoding().lower(position);
  }

  Move move(Genes genes, std::size_t position, std::size_t index, const Context<Encoding>& context) const {
    const std::int64_t value = context.encoding().lower(position) + static_cast<std::int64_t>(index);
    return Move::assign(position, static_cast<double>(value + (value >= genes[position] ? 1 : 0)));
  }
};

}  // namespace metaopt::neighborhood
