#pragma once

#include <cmath>
#include <numbers>
#include <numeric>
#include <span>
#include <vector>

namespace multiobjective {

/// Zitzler, Deb and Thiele (2000). `number` is 1 to 4 or 6. On the front g is 1.
inline std::vector<double> zdt(int number, std::span<const double> x) {
  using std::numbers::pi;
  const std::span<const double> rest = x.subspan(1);
  const auto count = static_cast<double>(rest.size());
  const double mean = std::accumulate(rest.begin(), rest.end(), 0.0) / count;
  double f1 = x[0];
  double g = 1 + 9 * mean;
  if (number == 4) {
    g = 1 + 10 * count;
    for (const double value : rest) g += value * value - 10 * std::cos(4 * pi * value);
  } else if (number == 6) {
    f1 = 1 - std::exp(-4 * x[0]) * std::pow(std::sin(6 * pi * x[0]), 6);
    g = 1 + 9 * std::sqrt(std::sqrt(mean));
  }
  const double share = f1 / g;
  double h = number == 2 || number == 6 ? 1 - share * share : 1 - std::sqrt(share);
  if (number == 3) h -= share * std::sin(10 * pi * f1);
  return {f1, g * h};
}

}  // namespace multiobjective
