#pragma once

#include <cmath>
#include <cstddef>
#include <cstring>
#include <span>

#include <metaopt/rng.hpp>

namespace cmaes {

using Vector = std::span<double>;
using ConstVector = std::span<const double>;

inline double squared_length(ConstVector vector) {
  double sum = 0;
  for (const double number : vector) sum += number * number;
  return sum;
}

/// Marsaglia's polar method makes two numbers at a time, of which `Rng::normal` keeps only one.
inline void draw_normal(Vector numbers, metaopt::Rng& rng) {
  // First the points in the unit circle, without a branch that would be mispredicted.
  const std::size_t paired = numbers.size() / 2 * 2;
  const auto square_at = [&](std::size_t i) { return numbers[i] * numbers[i] + numbers[i + 1] * numbers[i + 1]; };
  for (std::size_t i = 0; i < paired;) {
    numbers[i] = rng.uniform(-1, 1);
    numbers[i + 1] = rng.uniform(-1, 1);
    const double square = square_at(i);
    i += 2 * static_cast<std::size_t>(std::abs(square - 0.5) < 0.5);  // between 0 and 1
  }
  for (std::size_t i = 0; i < paired; i += 2) {
    const double square = square_at(i);
    const double scale = std::sqrt(-2 * std::log(square) / square);
    numbers[i] *= scale;
    numbers[i + 1] *= scale;
  }
  if (paired < numbers.size()) numbers.back() = rng.normal();
}

/// `combine` for the outputs from `start` on, in blocks of `count` values of type `Lanes`, which stay in registers.
/// Returns where the last whole block ends.
template <class Lanes, std::size_t count>
[[gnu::always_inline]] inline std::size_t combine_blocks(std::size_t start, Vector sum, double kept,
                                                         ConstVector factors, const double* rows) {
  constexpr std::size_t number_size = sizeof(double);
  constexpr std::size_t lanes = sizeof(Lanes) / number_size;
  for (; start + count * lanes <= sum.size(); start += count * lanes) {
    Lanes block[count];
    Lanes terms;
    for (std::size_t i = 0; i < count; ++i) {
      std::memcpy(&terms, &sum[start + i * lanes], sizeof terms);
      block[i] = kept * terms;
    }
    for (std::size_t row = 0; row < factors.size(); ++row) {
      for (std::size_t i = 0; i < count; ++i) {
        std::memcpy(&terms, &rows[row * sum.size() + start + i * lanes], sizeof terms);
        block[i] += factors[row] * terms;
      }
    }
    for (std::size_t i = 0; i < count; ++i) std::memcpy(&sum[start + i * lanes], &block[i], sizeof terms);
  }
  return start;
}

using Two = double __attribute__((vector_size(16)));
using Four = double __attribute__((vector_size(32)));
using Eight = double __attribute__((vector_size(64)));

template <class Wide, class Narrow>
[[gnu::always_inline]] inline void combine_with(Vector sum, double kept, ConstVector factors, const double* rows) {
  std::size_t done = combine_blocks<Wide, 6>(0, sum, kept, factors, rows);
  done = combine_blocks<Wide, 4>(done, sum, kept, factors, rows);
  done = combine_blocks<Wide, 2>(done, sum, kept, factors, rows);
  done = combine_blocks<Wide, 1>(done, sum, kept, factors, rows);
  done = combine_blocks<Narrow, 1>(done, sum, kept, factors, rows);
  combine_blocks<double, 1>(done, sum, kept, factors, rows);
}

// `combine` multiplies `sum` by `kept`, and adds each row times its factor. The rows lie end to end, each as long as
// `sum`. The processor's widest version runs. Each output has a sum of its own, so all versions give the same bits.
#ifdef __x86_64__
[[gnu::target("avx512f")]] inline void combine(Vector sum, double kept, ConstVector factors, ConstVector rows) {
  combine_with<Eight, Four>(sum, kept, factors, rows.data());
}
[[gnu::target("avx2")]] inline void combine(Vector sum, double kept, ConstVector factors, ConstVector rows) {
  combine_with<Four, Two>(sum, kept, factors, rows.data());
}
[[gnu::target("default")]]
#endif
inline void combine(Vector sum, double kept, ConstVector factors, ConstVector rows) {
  combine_with<Two, double>(sum, kept, factors, rows.data());
}

}  // namespace cmaes
