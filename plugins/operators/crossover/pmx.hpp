#pragma once

#include <algorithm>

#include <metaopt/plugin.hpp>

#include "pmx_kernel.hpp"
#include "shared.hpp"

namespace metaopt::crossover {

/// Goldberg and Lingle (1985).
struct Pmx {
  static constexpr auto name = "pmx";
  static constexpr auto summary = "Partially mapped: exchanges a segment, and mends the rest by the mapping it defines";
  static constexpr bool is_default = true;
  using Encoding = Permutation;

  /// The plain form. The child is its own parent with the other's segment. Each gene that comes in trades places with
  /// the one that it displaces, so that none is there twice.
  static void plain_child(Parent own, Parent other, Segment segment, Child child) {
    std::ranges::copy(own, child.begin());
    for (std::size_t i = segment.begin; i < segment.end; ++i) std::swap(child[i], *std::ranges::find(child, other[i]));
  }

  /// Makes the plain child of each parent, only faster.
  void cross(Parent first, Parent second, Child first_child, Child second_child, Rng& rng,
             const Context<Encoding>& context) const {
    PmxKernel::cross_at(first, second, first_child, second_child, Segment::draw(first.size(), rng), context);
  }

  void show_cuts(std::size_t length, Rng& rng, metaopt::abi::Cuts& cuts) const {
    Segment::draw(length, rng).show(cuts);
  }
};

}  // namespace metaopt::crossover
