#pragma once

#include <algorithm>
#include <numeric>

#include <metaopt/plugin.hpp>

namespace metaopt::selection {

/// Finds the individual under a pointer on a wheel of weighted sectors, in constant time on average (Chen and Asau).
class Wheel {
 public:
  /// Takes over `weights`, which lie between 0 and 1 and are not all 0.
  Wheel(std::span<double> weights, const Context<>& context)
      : ends_(weights), guide_(context.scratch<std::uint32_t>(weights.size() + 1)) {
    std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
    const double total = ends_.back();
    std::size_t filled = 0;
    for (std::uint32_t i = 0; i < ends_.size(); ++i) {
      ends_[i] /= total;
      for (; filled <= cell(ends_[i]); ++filled) guide_[filled] = i;
    }
  }

  /// `pointer` lies between 0 and 1.
  [[nodiscard]] std::uint32_t at(double pointer) const {
    pointer = std::min(pointer, 1 - 0x1p-53);
    std::uint32_t index = guide_[cell(pointer)];
    while (ends_[index] <= pointer) ++index;
    return index;
  }

  void spin(std::span<std::uint32_t> pool, Rng& rng) const {
    for (std::uint32_t& place : pool) place = at(rng.uniform());
  }

 private:
  [[nodiscard]] std::size_t cell(double pointer) const {
    return static_cast<std::size_t>(pointer * static_cast<double>(ends_.size()));
  }

  std::span<double> ends_;
  std::span<std::uint32_t> guide_;  ///< the first sector that reaches into each of the wheel's equal cells
};

/// Where `value` lies from `low` (0) to `high` (1), even if their difference overflows; 1 if they are equal.
inline double fraction_of(double value, double low, double high) {
  const double scale = std::isinf(high - low) ? 0.5 : 1;
  return low == high ? 1 : (scale * value - scale * low) / (scale * high - scale * low);
}

/// Sectors in proportion to fitness. If any is negative, all are raised until the least is 0.
inline Wheel proportional_wheel(std::span<const double> fitness, const Context<>& context) {
  const auto [least, most] = std::ranges::minmax(fitness);
  const auto weights = context.scratch<double>(fitness.size());
  for (std::size_t i = 0; i < fitness.size(); ++i) weights[i] = fraction_of(fitness[i], std::min(least, 0.0), most);
  return {weights, context};
}

}  // namespace metaopt::selection
