#pragma once

#include <array>
#include <metaopt/plugin.hpp>
#include <span>

#include "branchless.hpp"

namespace ga {

/// An operator's record. An improvement is a child that is better than both its parents.
struct alignas(64) Credit {
  std::uint64_t uses = 0;
  std::uint64_t improvements = 0;
};

/// A pair's twins. The second is thrown away if there is no score for it.
struct Litter {
  std::array<std::uint32_t, 2> parents{};
  std::array<void*, 2> children{};
  std::span<metaopt::Score> scores;
  metaopt::Rng rng;
  Credit* crossover = nullptr;
  std::array<Credit*, 2> mutations{};
};

/// In litters.
inline constexpr std::size_t largest_batch = 64;

struct Child {
  Litter* litter;
  std::size_t twin;
};

using Children = Shortlist<Child, 2 * largest_batch>;

template <class Visit>
void for_each_child(std::span<Litter> litters, const Visit& visit) {
  for (Litter& litter : litters) {
    visit(Child{&litter, 0});
    if (litter.scores.size() > 1) visit(Child{&litter, 1});
  }
}

inline Children all_children(std::span<Litter> litters) {
  Children all;
  for_each_child(litters, [&](Child child) { all.add_if(true, child); });
  return all;
}

}  // namespace ga
