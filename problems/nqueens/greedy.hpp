#pragma once

#include <algorithm>
#include <metaopt/rng.hpp>
#include <numeric>
#include <span>
#include <vector>

#include "board.hpp"

namespace nqueens {

/// After Sosič and Gu: each column takes a random unused row whose diagonals are free, if a few tries find one. That
/// takes about three tries a queen and leaves a few dozen conflicts, however large the board.
template <class Gene>
void place_greedily(const Board& board, std::span<Gene> rows, metaopt::Rng& rng) {
  const std::size_t size = rows.size();
  const std::size_t most_tries = board.restricted() ? size : 256;
  std::iota(rows.begin(), rows.end(), Gene{0});
  rng.shuffle(rows);
  std::vector<std::uint64_t> taken(4 * size / 64 + 1);
  const auto bit = [&](std::size_t line) { return taken[line / 64] >> (line % 64); };
  // The unused rows are in random order, so reading them in turn is as good as drawing, and kinder to the cache.
  std::size_t candidate = 0;
  for (std::size_t column = 0; column < size; ++column) {
    for (std::size_t tries = std::min(size - column, most_tries); tries > 0; --tries) {
      candidate = candidate + 1 < size ? std::max(candidate + 1, column) : column;
      const auto row = static_cast<std::size_t>(rows[candidate]);
      if (((bit(column + row) | bit(3 * size + column - row)) & 1) == 0 && !board.forbidden(column, row)) break;
    }
    std::swap(rows[column], rows[candidate]);
    const auto row = static_cast<std::size_t>(rows[column]);
    for (const std::size_t line : {column + row, 3 * size + column - row})
      taken[line / 64] |= std::uint64_t{1} << (line % 64);
  }
}

}  // namespace nqueens
