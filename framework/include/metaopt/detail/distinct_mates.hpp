#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <metaopt/population.hpp>

// For a crossover that must not get the same individual twice.

namespace metaopt::detail {

/// Whether a member of the slot is such a one. Throws an InputError if the population is then too small.
inline bool needs_distinct_mates(const Slot<abi::Crossover>& crossover, const Population& parents) {
  std::size_t most = 0;
  bool is_needed = false;
  for (std::size_t member = 0; member < crossover.size(); ++member) {
    most = std::max(most, crossover[member].parents());
    is_needed = is_needed || crossover[member].needs_distinct_parents();
  }
  if (is_needed && most > parents.size())
    throw InputError("the crossover needs " + std::to_string(most) + " different parents; raise --population");
  return is_needed;
}

/// One whose genome is not `taken`: from the pool, or else from all parents, since a selection may have chosen few.
[[gnu::noinline]] inline std::uint32_t draw_other_mate(const Population& parents, std::span<const std::uint32_t> pool,
                                                       std::span<const void* const> taken, Rng& rng) {
  constexpr int tries_in_pool = 8;
  for (int tries = 0;; ++tries) {
    const auto mate =
        tries < tries_in_pool ? pool[rng.below(pool.size())] : static_cast<std::uint32_t>(rng.below(parents.size()));
    if (std::ranges::count(taken, parents.genome(mate)) == 0) return mate;
  }
}

/// The pool with another second mate in each pair that has one individual twice. Each pair has a stream.
inline std::vector<std::uint32_t> with_distinct_pairs(const Population& parents, std::span<const std::uint32_t> pool,
                                                      std::span<Rng> streams) {
  std::vector<std::uint32_t> mended(pool.begin(), pool.end());
  for (std::size_t pair = 0; pair < pool.size() / 2; ++pair) {
    if (pool[2 * pair] != pool[2 * pair + 1]) continue;
    mended[2 * pair + 1] = draw_other_mate(parents, pool, std::array{parents.genome(pool[2 * pair])}, streams[pair]);
  }
  return mended;
}

}  // namespace metaopt::detail
