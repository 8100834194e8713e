#include "report/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <metaopt/shown_text.hpp>

namespace metaopt::report {

std::string table_text(const Table& rows, const std::string& indent) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const auto& row : rows) {
    text += indent;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string cell = printable(row[i]);
      text += i + 1 < row.size() ? fmt::format("{:{}}  ", cell, widths[i]) : cell;
    }
    text += '\n';
  }
  return text;
}

std::string grouped(std::uint64_t number) {
  return number < 1000 ? std::to_string(number) : fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

std::string shown(const base::Datum& datum) {
  if (const auto* real = std::get_if<double>(&datum)) return fmt::format("{:.12g}", *real);
  return base::to_text(datum);
}

std::string counted(std::uint64_t number, const std::string& noun) {
  return fmt::format("{} {}{}", grouped(number), noun, number == 1 ? "" : "s");
}

std::string duration_text(double seconds) {
  if (seconds < 1) return fmt::format("{:.4f} s", seconds);
  if (seconds < 100) return fmt::format("{:.1f} s", seconds);
  const double minutes = std::floor(seconds / 60);
  if (minutes < 100) return fmt::format("{:.0f} min {:.0f} s", minutes, std::floor(seconds - 60 * minutes));
  if (minutes < 6000) return fmt::format("{:.0f} h {:.0f} min", std::floor(minutes / 60), std::fmod(minutes, 60));
  const double days = minutes / 1440;
  return days < 1000 ? fmt::format("{:.0f} days", days) : fmt::format("{:.2g} years", days / 365.25);
}

}  // namespace metaopt::report
