#pragma once

#include <algorithm>

#include <metaopt/plugin.hpp>

namespace metaopt::crossover {

/// A parent and a child that are permutations.
using Parent = std::span<const Permutation::Gene>;
using Child = std::span<Permutation::Gene>;

/// The positions from `begin` up to, but without, `end`.
struct Segment {
  std::size_t begin = 0;
  std::size_t end = 0;

  /// Any that is not empty, with equal chances.
  static Segment draw(std::size_t length, Rng& rng) {
    const auto [one, other] = rng.two_below(length + 1);
    const std::size_t begin = one < other ? one : other;
    return {begin, one + other - begin};
  }

  void show(metaopt::abi::Cuts& cuts) const {
    cuts.add(begin);
    cuts.add(end);
  }
};

/// A 0 or a 1 per position, by a fair coin.
using Mask = std::span<const std::uint8_t>;

inline std::span<std::uint8_t> toss_coins(std::span<std::uint8_t> mask, Rng& rng) {
  std::uint64_t coins = 0;
  for (std::size_t i = 0; i < mask.size(); ++i, coins >>= 1) {
    if (i % 64 == 0) coins = rng.bits();
    mask[i] = coins & 1;
  }
  return mask;
}

/// The child has the genes of `base`. Those that are `loose`, a flag per gene, are put in the order they have in
/// `donor`.
inline void reorder(Parent base, Parent donor, Mask loose, Child child, const Context<Permutation>& context) {
  const auto queue = context.scratch<Permutation::Gene>(base.size() + 1);
  std::size_t count = 0;
  for (const Permutation::Gene gene : donor) {
    queue[count] = gene;
    count += loose[gene];
  }
  for (std::size_t i = 0, next = 0; i < base.size(); next += loose[base[i++]]) {
    child[i] = loose[base[i]] != 0 ? queue[next] : base[i];
  }
}

/// The child keeps the genes of `base` where the mask equals `kept`, and has the others in the order of `donor`.
inline void keep_positions(Parent base, Parent donor, Mask mask, std::uint8_t kept, Child child,
                           const Context<Permutation>& context) {
  const auto loose = context.scratch<std::uint8_t>(base.size());
  for (std::size_t i = 0; i < base.size(); ++i) loose[base[i]] = mask[i] ^ kept;
  reorder(base, donor, loose, child, context);
}

/// Each child is its own parent with the other's segment.
template <class Gene>
void exchange(std::span<const Gene> first, std::span<const Gene> second, std::span<Gene> first_child,
              std::span<Gene> second_child, Segment segment) {
  std::ranges::copy(first, first_child.begin());
  std::ranges::copy(second, second_child.begin());
  std::swap_ranges(first_child.begin() + segment.begin, first_child.begin() + segment.end,
                   second_child.begin() + segment.begin);
}

}  // namespace metaopt::crossover
