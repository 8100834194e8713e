#pragma once

#include <cmath>
#include <numbers>
#include <span>
#include <vector>

// Deb, Thiele, Laumanns and Zitzler (2005). With m objectives, the first m - 1 variables give the place along the
// front. The others give the distance g from it.

namespace multiobjective {

inline double dtlz_distance(int number, std::span<const double> rest) {
  double g = 0;
  for (const double value : rest) {
    const double off = value - 0.5;
    if (number == 1 || number == 3) {
      g += 100 * (1 + off * off - std::cos(20 * std::numbers::pi * off));
    } else if (number == 6) {
      g += std::pow(value, 0.1);
    } else {
      g += number == 7 ? 9 * value / static_cast<double>(rest.size()) : off * off;
    }
  }
  return g;
}

inline std::vector<double> dtlz7(std::span<const double> place, double g) {
  std::vector<double> values(place.begin(), place.end());
  double last = static_cast<double>(place.size() + 1) * (2 + g);
  for (const double value : place) last -= value * (1 + std::sin(3 * std::numbers::pi * value));
  values.push_back(last);
  return values;
}

inline std::vector<double> dtlz(int number, std::size_t objectives, std::span<const double> x) {
  const std::span<const double> place = x.first(objectives - 1);
  const double g = dtlz_distance(number, x.subspan(place.size()));
  if (number == 7) return dtlz7(place, g);
  std::vector<double> values(objectives);
  double left = number == 1 ? (1 + g) / 2 : 1 + g;  // for the objectives that have no value yet
  for (std::size_t i = 0; i < place.size(); ++i) {
    double turn = number == 4 ? std::pow(place[i], 100) : place[i];
    if (number >= 5 && i > 0) turn = (1 + 2 * g * turn) / (2 + 2 * g);
    const double angle = turn * std::numbers::pi / 2;
    values[objectives - 1 - i] = left * (number == 1 ? 1 - turn : std::sin(angle));
    left *= number == 1 ? turn : std::cos(angle);
  }
  values[0] = left;
  return values;
}

}  // namespace multiobjective
