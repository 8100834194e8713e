#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include <metaopt/plugin.hpp>

namespace metaopt::crossover {

/// The children of sbx.hpp, with the two sides of a gene worked out together.
struct SbxKernel {
  /// With it the exponent is 16, for which squares and square roots take a fraction of the time of `pow`.
  static constexpr double usual_eta = 15;

  double eta;
  double rate;

  void cross(std::span<const double> first, std::span<const double> second, std::span<double> first_child,
             std::span<double> second_child, Rng& rng, const Context<Reals>& context) const {
    std::ranges::copy(first, first_child.begin());
    std::ranges::copy(second, second_child.begin());
    // The genes are listed first and without a branch, so that the processor can work on several at once.
    const std::span<std::uint32_t> crossed = context.scratch<std::uint32_t>(first.size());
    std::size_t count = 0;
    for (std::uint32_t i = 0; i < first.size(); ++i) {
      crossed[count] = i;
      count += static_cast<std::size_t>(rng.chance(rate)) & static_cast<std::size_t>(first[i] != second[i]);
    }
    const std::array<double*, 2> children{first_child.data(), second_child.data()};
    for (const std::uint32_t i : crossed.first(count)) {
      const double low = std::min(first[i], second[i]);
      const double high = std::max(first[i], second[i]);
      const double lower = context.encoding().lower(i);
      const double upper = context.encoding().upper(i);
      const Sides beyond = overshoots(rng.uniform(), high - low, Sides{low - lower, upper - high});
      const std::size_t gets_low = rng.below(2);
      children[gets_low][i] = std::max(lower, low - beyond[0]);
      children[1 - gets_low][i] = std::min(upper, high + beyond[1]);
    }
  }

  /// A number for the lower child and one for the upper, which the processor works on together.
  using Sides = double __attribute__((vector_size(16)));

  /// How far each child lies beyond its parent, who is `gap` from the other parent and has `room` to the bound.
  [[nodiscard]] Sides overshoots(double draw, double gap, Sides room) const {
    const Sides mass = draw * (2 - power(gap / (gap + 2 * room)));
    return (root(mass <= 1 ? mass : 1 / (2 - mass)) - 1) * (gap / 2);
  }

 private:
  [[nodiscard]] Sides power(Sides base) const {
    if (eta != usual_eta) return Sides{std::pow(base[0], eta + 1), std::pow(base[1], eta + 1)};
    base = base < 0.05 ? 0 : base;  // it would be lost in rounding, and tiny numbers are slow
    for (int squarings = 0; squarings < 4; ++squarings) base *= base;
    return base;
  }

  [[nodiscard]] Sides root(Sides base) const {
    if (eta != usual_eta) return Sides{std::pow(base[0], 1 / (eta + 1)), std::pow(base[1], 1 / (eta + 1))};
    for (int roots = 0; roots < 4; ++roots) base = Sides{std::sqrt(base[0]), std::sqrt(base[1])};
    return base;
  }
};

}  // namespace metaopt::crossover
