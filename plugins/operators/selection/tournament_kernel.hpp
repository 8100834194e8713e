#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include <metaopt/plugin.hpp>

namespace metaopt::selection {

/// The tournaments of tournament.hpp, without a branch, and with one draw for two or three contestants.
struct TournamentKernel {
  std::uint32_t size;

  void select(std::span<const double> fitness, std::span<std::uint32_t> pool, Rng& rng) const {
    const auto unseen = [](std::size_t /*place*/, std::uint32_t /*contestant*/) {};
    // A constant size is unrolled.
    if (needs_one_draw(fitness) && size == 2) return hold<true>(2, fitness, pool, rng, unseen);
    if (needs_one_draw(fitness) && size == 3) return hold<true>(3, fitness, pool, rng, unseen);
    hold<false>(size, fitness, pool, rng, unseen);
  }

  void show_contests(std::span<const double> fitness, std::size_t pool_size, Rng& rng,
                     metaopt::abi::Contests& contests) const {
    std::vector<std::uint32_t> pool(pool_size);
    const auto note = [&](std::size_t place, std::uint32_t contestant) { contests.add(place, contestant); };
    needs_one_draw(fitness) ? hold<true>(size, fitness, pool, rng, note) : hold<false>(size, fitness, pool, rng, note);
  }

 private:
  /// One draw serves two or three contestants, as long as 16 bits stay unused to keep the bias negligible.
  [[nodiscard]] bool needs_one_draw(std::span<const double> fitness) const {
    return (size == 2 || size == 3) && size * std::bit_width(fitness.size()) <= 48;
  }

  template <bool OneDraw, class Witness>
  [[gnu::always_inline]] static void hold(std::uint32_t contestants, std::span<const double> fitness,
                                          std::span<std::uint32_t> pool, Rng& rng, const Witness& witness) {
    for (std::size_t place = 0; place < pool.size(); ++place) {
      std::uint64_t fraction = 0;
      std::uint32_t winner = 0;
      double top = -infinity;
      for (std::uint32_t round = 0; round < contestants; ++round) {
        if (!OneDraw || round == 0) fraction = rng.bits();
        const auto rival = static_cast<std::uint32_t>(__uint128_t{fraction} * fitness.size() >> 64);
        fraction *= fitness.size();
        witness(place, rival);
        winner +=
            (rival - winner) * static_cast<std::uint32_t>(fitness[rival] > top);  // a branch would be mispredicted
        top = std::max(top, fitness[rival]);
      }
      pool[place] = winner;
    }
  }
};

}  // namespace metaopt::selection
