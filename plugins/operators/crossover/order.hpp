#pragma once

#include <algorithm>

#include <metaopt/plugin.hpp>

#include "shared.hpp"

namespace metaopt::crossover {

/// Davis (1985), in the form of Oliver, Smith and Holland (1987).
struct Order {
  static constexpr auto name = "order";
  static constexpr auto summary = "Keeps a segment, and goes on after it with the other parent's genes in their order";
  using Encoding = Permutation;

  void cross(Parent first, Parent second, Child first_child, Child second_child, Rng& rng,
             const Context<Encoding>& context) const {
    const Segment segment = Segment::draw(first.size(), rng);
    cross_at(first, second, first_child, segment, context);
    cross_at(second, first, second_child, segment, context);
  }

  void show_cuts(std::size_t length, Rng& rng, metaopt::abi::Cuts& cuts) const {
    Segment::draw(length, rng).show(cuts);
  }

  static void cross_at(Parent base, Parent donor, Child child, Segment segment, const Context<Encoding>& context) {
    const auto missing = context.scratch<std::uint8_t>(base.size());
    std::ranges::fill(missing, 1);
    for (std::size_t i = segment.begin; i < segment.end; ++i) {
      child[i] = base[i];
      missing[base[i]] = 0;
    }
    const auto queue = context.scratch<Encoding::Gene>(base.size() + 1);
    std::size_t count = 0;
    for (const Parent part : {donor.subspan(segment.end), donor.first(segment.end)}) {
      for (const Encoding::Gene gene : part) {
        queue[count] = gene;
        count += missing[gene];
      }
    }
    const std::size_t tail = base.size() - segment.end;
    std::copy_n(queue.begin(), tail, child.begin() + segment.end);
    std::copy_n(queue.begin() + tail, segment.begin, child.begin());
  }
};

}  // namespace metaopt::crossover
