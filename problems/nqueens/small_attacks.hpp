#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

namespace nqueens {

/// The pairs of queens on a common diagonal, for a board of up to `width` queens. On a small board it is quicker to
/// compare every queen with every other, sixteen at a time, than to count the queens on each line.
template <std::size_t width>
std::int64_t pairs_on_diagonals(std::span<const std::uint32_t> rows) {
  using Bytes = std::int8_t __attribute__((vector_size(16)));
  static_assert(width % sizeof(Bytes) == 0 && width <= 48, "diagonals and sums must fit a byte");
  using Diagonals = std::array<std::int8_t, 2 * width>;
  const auto from = [](const Diagonals& diagonals, std::size_t column) {
    Bytes bytes;
    std::memcpy(&bytes, &diagonals[column], sizeof bytes);
    return bytes;
  };

  // A column beyond the board gets a diagonal of its own.
  Diagonals rising;
  Diagonals falling;
  for (std::size_t column = 0; column < width; ++column) {
    rising[column] = falling[column] = static_cast<std::int8_t>(~column);
  }
  for (std::uint8_t column = 0; column < static_cast<std::uint8_t>(rows.size()); ++column) {
    rising[column] = static_cast<std::int8_t>(rows[column] + column);
    falling[column] = static_cast<std::int8_t>(rows[column] + (width - 1) - column);
  }
  // The columns form a circle, and each queen looks half way round it.
  std::memcpy(&rising[width], rising.data(), width);
  std::memcpy(&falling[width], falling.data(), width);

  Bytes found{};
  Bytes opposite{};  // two queens that are half a circle apart both see the other
  for (std::size_t column = 0; column < width; column += sizeof(Bytes)) {
    const auto attacks = [&](std::size_t distance) -> Bytes {
      return (from(rising, column) == from(rising, column + distance)) |
             (from(falling, column) == from(falling, column + distance));
    };
#pragma GCC unroll 16
    for (std::size_t distance = 1; distance < width / 2; ++distance) found -= attacks(distance);
    opposite -= attacks(width / 2);
  }
  int twice = 0;
  for (std::size_t lane = 0; lane < sizeof(Bytes); ++lane) twice += 2 * found[lane] + opposite[lane];
  return twice / 2;
}

}  // namespace nqueens
