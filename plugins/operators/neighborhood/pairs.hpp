#pragma once

#include <metaopt/plugin.hpp>

namespace metaopt::neighborhood {

/// What the neighbourhoods share that have a move for each two positions.
template <Move (*Between)(std::size_t, std::size_t), class Paired = Permutation>
struct Pairs {
  using Encoding = Paired;
  using Genes = std::span<const typename Encoding::Gene>;

  Move propose(Genes genes, Rng& rng) const {
    const auto [one, other] = rng.two_below(genes.size());
    return Between(one, other);
  }

  std::size_t degree(std::size_t /*position*/, const Context<Encoding>& context) const {
    return context.encoding().length() - 1;
  }

  /// The later partners, which come first.
  std::size_t own_degree(std::size_t position, const Context<Encoding>& context) const {
    return context.encoding().length() - 1 - position;
  }

  Move move(Genes genes, std::size_t position, std::size_t index) const {
    const std::size_t partner = position + 1 + index;
    return Between(position, partner < genes.size() ? partner : partner - genes.size());
  }
};

}  // namespace metaopt::neighborhood
