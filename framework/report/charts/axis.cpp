#include "report/charts/axis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "report/numbers.hpp"

namespace metaopt::report {
namespace {

std::string count_label(double count) {
  for (const char* prefix : {"", "k", "M", "G"}) {
    if (count < 1000) return fmt::format("{:.4g}{}", count, prefix);
    count /= 1000;
  }
  return fmt::format("{:.4g}T", count);
}

}  // namespace

Axis::Axis(std::string name, Unit unit, std::vector<double> values) : title(std::move(name)) {
  if (unit == Unit::share) {
    for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) ticks.push_back({share, percent_text(share)});
    return;
  }
  const bool is_signed = unit == Unit::value || unit == Unit::linear_value;
  std::erase_if(values, [&](double value) { return !(std::abs(value) < 1e300) || (!is_signed && value <= 0); });
  if (values.empty()) values.push_back(1);
  std::ranges::sort(values);
  const bool is_wide = values.front() > 0 && values.back() > 100 * values.front();
  logarithmic_ = unit == Unit::value ? is_wide : unit != Unit::linear_value;
  low_ = scaled(values.front());
  high_ = scaled(values.back());
  if (!logarithmic_) {
    mark_evenly();
    return;
  }
  title += " (log scale)";
  if (unit == Unit::size) {
    mark_values(values);
  } else {
    mark_magnitudes(unit);
  }
}

double Axis::scaled(double value) const { return logarithmic_ ? std::log10(std::max(value, 1e-320)) : value; }

double Axis::place(double value) const { return std::clamp((scaled(value) - low_) / (high_ - low_), 0.0, 1.0); }

void Axis::mark_evenly() {
  const double size = std::max(std::abs(low_), std::abs(high_));
  const double span = high_ - low_ > std::max(1e-9 * size, 1e-290) ? high_ - low_ : std::max(size / 10, 4.0);
  double step = std::pow(10, std::floor(std::log10(span / 4)));
  for (const double factor : {2.0, 2.5, 2.0}) {
    if (span / step > 4.5) step *= factor;
  }
  const double first = std::floor(low_ / step);
  const double count = std::max(std::ceil(high_ / step) - first, 1.0);
  for (int i = 0; i <= count; ++i) {
    const double value = (first + i) * step + 0.0;
    const bool in_millions = step >= 1e4 && size >= 1e6 && size < 1e10 && value != 0;
    ticks.push_back({value, in_millions ? fmt::format("{:g}M", value / 1e6) : fmt::format("{:.11g}", value)});
  }
  low_ = ticks.front().value;
  high_ = ticks.back().value;
}

void Axis::mark_magnitudes(Unit unit) {
  const auto mark = [&](double value) {
    const std::string label = unit == Unit::seconds ? seconds_text(value)
                              : unit == Unit::count ? count_label(value)
                                                    : fmt::format("{:g}", value);
    if (scaled(value) >= low_ - 1e-9 && scaled(value) <= high_ + 1e-9) ticks.push_back({value, label});
  };
  // At least a factor of ten is shown, so that there are marks to read.
  const double margin = std::max(0.03 * (high_ - low_), (1 - (high_ - low_)) / 2);
  low_ -= margin;
  high_ += margin;
  const int stride = static_cast<int>(std::ceil((high_ - low_) / 6));
  for (int power = static_cast<int>(std::floor(low_ / stride)) * stride; power <= high_; power += stride) {
    mark(std::pow(10, power));
    if (high_ - low_ >= 2) continue;
    mark(2 * std::pow(10, power));
    mark(5 * std::pow(10, power));
  }
}

void Axis::mark_values(const std::vector<double>& sorted) {
  const double margin = std::max(0.05 * (high_ - low_), 1e-6);
  low_ -= margin;
  high_ += margin;
  for (const double value : sorted) {
    if (ticks.empty() || place(value) - place(ticks.back().value) > 0.11) ticks.push_back({value, count_label(value)});
  }
}

}  // namespace metaopt::report
