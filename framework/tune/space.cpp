#include "tune/space.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace metaopt::tune {

Dimension Dimension::range(std::string name, double low, double high, bool is_whole) {
  const bool is_wide = low > 0 ? high >= 10 * low : low == 0 && high > 100;
  return {std::move(name), {}, low, high, is_whole, is_wide};
}

double Dimension::value_at(double place) const {
  const double shift = low == 0 ? 1 : 0;  // 0 has no logarithm
  const double end = is_whole ? high + 1 : high;
  const double exact = is_logarithmic ? std::exp(std::lerp(std::log(low + shift), std::log(end + shift), place)) - shift
                                      : std::lerp(low, end, place);
  const double step = std::pow(10, std::floor(std::log10(is_logarithmic ? exact + shift : high - low)) - 2);
  return std::clamp(is_whole && step <= 1 ? std::floor(exact + 1e-9) : std::round(exact / step) * step, low, high);
}

std::string Dimension::text_at(double place) const {
  if (!is_range()) return choices[static_cast<std::size_t>(place)];
  const double value = value_at(place) + 0.0;
  if (is_whole) return fmt::format("{:.0f}", value);
  return value == low || value == high ? fmt::format("{}", value) : fmt::format("{:.14g}", value);
}

}  // namespace metaopt::tune
