#pragma once

#include <metaopt/plugin.hpp>

#include "pairs.hpp"

namespace metaopt::neighborhood {

struct Swap : Pairs<Move::swap> {
  static constexpr auto name = "swap";
  static constexpr auto summary = "Exchanges two genes";
  static constexpr bool is_default = true;
  static constexpr auto kind = moves::swap;
};

/// For genes that repeat and have bounds. Only positions with the same bounds exchange their genes, since a move must
/// stay valid when the genome has changed.
template <class Bounded>
struct SwapValues : Pairs<Move::swap, Bounded> {
  static constexpr auto name = Swap::name;
  static constexpr auto summary = Swap::summary;
  static constexpr auto kind = moves::swap;
  using Base = Pairs<Move::swap, Bounded>;
  using Genes = typename Base::Genes;

  /// Draws again a few times, so that few proposals are idle.
  Move propose(Genes genes, Rng& rng, const Context<Bounded>& context) const {
    constexpr int most_draws = 64;
    for (int draw = 0; draw < most_draws; ++draw) {
      const Move swap = Base::propose(genes, rng);
      if (genes[swap.first] != genes[swap.second] && fits(swap, context.encoding())) return swap;
    }
    return Move::swap(0, 0);
  }

  Move move(Genes genes, std::size_t position, std::size_t index, const Context<Bounded>& context) const {
    const Move swap = Base::move(genes, position, index);
    return fits(swap, context.encoding()) ? swap : Move::swap(position, position);
  }

 private:
  static bool fits(const Move& swap, const Bounded& encoding) {
    return encoding.lower(swap.first) == encoding.lower(swap.second) &&
           encoding.upper(swap.first) == encoding.upper(swap.second);
  }
};

}  // namespace metaopt::neighborhood
