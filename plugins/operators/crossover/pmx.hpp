#pragma once

#include <algorithm>

#include <metaopt/plugin.hpp>

#include "shared.hpp"

namespace metaopt::crossover {

/// Goldberg and Lingle (1985).
struct Pmx {
  static constexpr auto name = "pmx";
  static constexpr auto summary = "Partially mapped: exchanges a segment, and mends the rest by the mapping it defines";
  static constexpr bool is_default = true;
  using Encoding = Permutation;

  void cross(Parent first, Parent second, Child first_child, Child second_child, Rng& rng,
             const Context<Encoding>& context) const {
    cross_at(first, second, first_child, second_child, Segment::draw(first.size(), rng), context);
  }

  void show_cuts(std::size_t length, Rng& rng, metaopt::abi::Cuts& cuts) const {
    Segment::draw(length, rng).show(cuts);
  }

  static void cross_at(Parent first, Parent second, Child first_child, Child second_child, Segment segment,
                       const Context<Encoding>& context) {
    std::ranges::copy(first, first_child.begin());
    std::ranges::copy(second, second_child.begin());
    // The usual case once a population has converged.
    if (std::equal(first.begin() + segment.begin, first.begin() + segment.end, second.begin() + segment.begin)) return;

    // No branch below depends on a gene, since it would often be mispredicted.
    const auto memory = context.scratch<std::uint32_t>(3 * first.size());
    const auto in_first = memory.first(first.size());
    const auto in_second = memory.subspan(first.size(), first.size());
    const auto differing = memory.last(first.size());
    for (std::uint32_t i = 0; i < first.size(); ++i) in_first[first[i]] = in_second[second[i]] = i;
    std::size_t count = 0;
    for (std::size_t i = segment.begin; i < segment.end; ++i) {
      differing[count] = static_cast<std::uint32_t>(i);
      count += first[i] != second[i] ? 1 : 0;
    }
    for (const std::uint32_t i : differing.first(count)) {
      fetch(second[i], i, first_child, in_first);
      fetch(first[i], i, second_child, in_second);
    }
  }

 private:
  /// Swaps a gene into a position, where it then stays.
  static void fetch(Encoding::Gene gene, std::size_t position, Child child, std::span<std::uint32_t> place_of) {
    const std::uint32_t from = place_of[gene];
    const Encoding::Gene displaced = child[position];
    child[from] = displaced;
    place_of[displaced] = from;
    child[position] = gene;
  }
};

}  // namespace metaopt::crossover
