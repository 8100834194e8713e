#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <string>
#include <vector>

#include <metaopt/shown_text.hpp>

namespace shared {

inline constexpr std::size_t most_bars = 10'000;

/// A task on a line of a Gantt chart.
struct Bar {
  std::size_t line = 0;
  double start = 0;
  double end = 0;
  std::size_t job = 0;  ///< which gives its colour
  std::string name;
  std::string short_name;  ///< for where the other does not fit
  bool is_pale = false;
};

/// The times that a chart spans.
struct TimeAxis {
  explicit TimeAxis(std::span<const Bar> bars) {
    for (const Bar& bar : bars) std::tie(first, last) = std::pair(std::min(first, bar.start), std::max(last, bar.end));
  }

  [[nodiscard]] double share(double time) const { return (time - first) / std::max(last - first, 1e-9); }

  double first = 0;
  double last = 0;
};

/// The tasks of a line are # and = in turn, and must come in order. Empty if they are too many to tell apart.
inline std::string gantt_text(std::span<const std::string> lines, std::span<const Bar> bars) {
  constexpr std::size_t width = 72;
  constexpr std::size_t most = 30;
  if (lines.size() > most || bars.size() > most * lines.size()) return "";
  const TimeAxis axis(bars);
  std::vector<std::string> rows(lines.size(), std::string(width, '.'));
  std::vector<std::size_t> tasks(lines.size());
  for (const Bar& bar : bars) {
    const auto column = [&](double time) { return rows[bar.line].begin() + std::lround(axis.share(time) * width); };
    std::fill(column(bar.start), column(bar.end), tasks[bar.line]++ % 2 == 0 ? '#' : '=');
  }
  std::string text;
  for (std::size_t line = 0; line < lines.size(); ++line)
    text.append(rows[line]).append(lines[line].empty() ? "" : " ").append(metaopt::printable(lines[line])).append("\n");
  return text;
}

inline std::string gantt_svg(std::span<const std::string> lines, std::span<const Bar> bars) {
  constexpr double letter = 10;
  if (bars.size() > most_bars || lines.empty()) return "";
  const TimeAxis axis(bars);
  const double row = std::clamp(700 / static_cast<double>(lines.size()), 24.0, 70.0);
  const double margin =
      std::min(20 + letter * static_cast<double>(std::ranges::max(lines, {}, &std::string::size).size()), 260.0);
  const auto whole = [](double number) { return std::to_string(std::llround(number)); };
  const auto x_of = [&](double time) { return margin + axis.share(time) * (990 - margin); };
  const auto y_of = [&](std::size_t line) { return (static_cast<double>(line) + 0.5) * row; };
  const auto text_at = [&](double x, double y, const std::string& words, const char* more = "") {
    return "<text x=\"" + whole(x) + "\" y=\"" + whole(y + 6) + "\"" + more + ">" + metaopt::markup_text(words) +
           "</text>";
  };
  std::string paths;
  std::string labels;
  for (const Bar& bar : bars) {
    const double room = x_of(bar.end) - x_of(bar.start);
    paths += "<path stroke=\"hsl(" + std::to_string(bar.job * 137 % 360) +
             (bar.is_pale ? ",25%,86%)\" d=\"M" : ",70%,62%)\" d=\"M") + whole(x_of(bar.start)) + " " +
             whole(y_of(bar.line)) + "H" + whole(x_of(bar.end) - (room > 4 ? 1 : 0)) + "\"/>";
    const auto fits = [&](const std::string& name) { return letter * static_cast<double>(name.size()) + 4 <= room; };
    if (fits(bar.name) || fits(bar.short_name))
      labels += text_at(x_of(bar.start) + room / 2, y_of(bar.line), fits(bar.name) ? bar.name : bar.short_name);
  }
  for (std::size_t line = 0; line < lines.size(); ++line) {
    if (!lines[line].empty()) labels += text_at(margin - 8, y_of(line), lines[line], R"( text-anchor="end")");
  }
  const double height = static_cast<double>(lines.size()) * row;
  for (const double time : {axis.first, std::round((axis.first + axis.last) / 2), axis.last})
    labels += text_at(x_of(time), height + 16, whole(time));
  return "<svg viewBox=\"0 0 1040 " + whole(height + 30) +
         R"(" font-family="sans-serif" font-size="18" text-anchor="middle"><g stroke-width=")" + whole(0.85 * row) +
         "\">" + paths + "</g>" + labels + "</svg>";
}

}  // namespace shared
