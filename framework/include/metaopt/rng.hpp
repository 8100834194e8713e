#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <metaopt/detail/standard.hpp>

namespace metaopt {

/// A stream of random numbers (SplitMix64) that gives the same values with every compiler and standard library.
/// It is deliberately no standard generator: std::shuffle and the std distributions differ between libraries.
class Rng {
 public:
  explicit constexpr Rng(std::uint64_t seed = 0) : state_(mix(seed)) {}

  /// An independent stream that depends only on this one's position and on `key`. Draws nothing.
  [[nodiscard]] constexpr Rng fork(std::uint64_t key) const { return Rng(state_ ^ ((key + 1) * 0xd1342543de82ef95)); }

  /// 64 random bits.
  constexpr std::uint64_t bits() { return mix(state_ += 0x9e3779b97f4a7c15); }

  /// One of 0 to bound - 1; 0 if bound is 0. The bias is below bound / 2^64.
  constexpr std::size_t below(std::size_t bound) { return high_half(bits(), bound); }

  /// One of low to high, both included.
  constexpr std::int64_t between(std::int64_t low, std::int64_t high) {
    return low + static_cast<std::int64_t>(below(static_cast<std::size_t>(high - low) + 1));
  }

  /// Two different numbers below `bound`, in random order; 0 and 0 if there are no two.
  constexpr std::pair<std::size_t, std::size_t> two_below(std::size_t bound) {
    if (bound < 2) return {0, 0};
    const std::uint64_t draw = bits();
    const std::size_t first = high_half(draw, bound);
    const std::size_t second = high_half(draw * bound, bound - 1);  // the fraction that the first left unused
    return {first, second + (second >= first ? 1 : 0)};
  }

  /// In [0, 1).
  constexpr double uniform() { return static_cast<double>(static_cast<std::int64_t>(bits() >> 11)) * 0x1p-53; }
  constexpr double uniform(double low, double high) { return low + (high - low) * uniform(); }

  constexpr bool chance(double probability) { return uniform() < probability; }

  /// Standard normal, by Marsaglia's polar method.
  double normal() {
    while (true) {
      const double x = uniform(-1, 1);
      const double y = uniform(-1, 1);
      const double square = x * x + y * y;
      if (square > 0 && square < 1) return x * std::sqrt(-2 * std::log(square) / square);
    }
  }

  template <class Range>
  constexpr void shuffle(Range&& range) {
    for (std::size_t size = range.size(); size > 1; --size) std::swap(range[size - 1], range[below(size)]);
  }

  friend constexpr bool operator==(const Rng&, const Rng&) = default;

 private:
  static constexpr std::uint64_t mix(std::uint64_t value) {
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
    value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
    return value ^ (value >> 31);
  }

  static constexpr std::uint64_t high_half(std::uint64_t left, std::uint64_t right) {
    return static_cast<std::uint64_t>((static_cast<__uint128_t>(left) * right) >> 64);
  }

  std::uint64_t state_;
};

}  // namespace metaopt
