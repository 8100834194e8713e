#pragma once

#include <array>
#include <cstring>
#include <span>
#include <type_traits>

#include "lines.hpp"
#include "small_attacks.hpp"

namespace nqueens {

/// The permutation encoding, whose genes are unsigned, keeps queens out of each other's rows.
template <class Gene>
inline constexpr bool shares_rows = std::is_signed_v<Gene>;

/// The pairs of queens that share a row or a diagonal, whatever stands between them.
template <class Gene>
std::int64_t attacking_pairs(std::span<const Gene> rows) {
  constexpr std::size_t fits_stack = 2048;
  const std::size_t size = rows.size();
  if constexpr (!shares_rows<Gene>) {
    if (size <= 16) return pairs_on_diagonals<16>(rows);
    if (size <= 32) return pairs_on_diagonals<32>(rows);
    if (size <= 48) return pairs_on_diagonals<48>(rows);
  }
  if (size <= fits_stack) {
    std::array<std::uint32_t, 5 * fits_stack> counts;
    std::memset(counts.data(), 0, (shares_rows<Gene> ? 5 : 4) * size * sizeof counts[0]);
    std::uint32_t pairs = 0;
    std::uint32_t* rising = counts.data();
    std::uint32_t* falling = rising + 3 * size;
#pragma GCC unroll 4
    for (const Gene row : rows) {
      pairs += (rising++)[row]++;
      pairs += (falling--)[row]++;
      if constexpr (shares_rows<Gene>) pairs += counts[4 * size + row]++;
    }
    return pairs;
  }
  // A line's first queen is only a bit, which keeps a nearly solved board in the cache.
  std::int64_t pairs = 0;
  std::vector<std::uint64_t> occupied;
  Lines latecomers;
  const auto count_along = [&](auto line_of) {  // one direction at a time needs the least memory
    occupied.assign(2 * size / 64 + 1, 0);
    latecomers.clear(2 * size);
    for (std::size_t column = 0; column < size; ++column) {
      const std::size_t line = line_of(column, static_cast<std::size_t>(rows[column]));
      const std::uint64_t bit = std::uint64_t{1} << (line % 64);
      if ((occupied[line / 64] & bit) != 0) pairs += 1 + latecomers.add(line);
      occupied[line / 64] |= bit;
    }
  };
  count_along([](std::size_t column, std::size_t row) { return column + row; });
  count_along([size](std::size_t column, std::size_t row) { return size + column - row; });
  if constexpr (shares_rows<Gene>) count_along([](std::size_t /*column*/, std::size_t row) { return row; });
  return pairs;
}

}  // namespace nqueens
