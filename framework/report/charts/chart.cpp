#include "report/charts/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace metaopt::report {
namespace {

constexpr std::size_t most_dots = 100;

/// The area inside the axes.
struct Frame {
  [[nodiscard]] double x_of(const Axis& axis, double value) const { return std::lerp(left, right, axis.place(value)); }
  [[nodiscard]] double y_of(const Axis& axis, double value) const { return std::lerp(bottom, top, axis.place(value)); }

  [[nodiscard]] Chart chart(const Axis& x, const std::string& content) const {
    std::string marks;
    double free_from = -chart_width;
    for (const auto& [value, label] : x.ticks) {
      const double at = x_of(x, value);
      const double reach = letter_width * static_cast<double>(label.size()) / 2;
      marks += fmt::format(R"(<path class="grid" d="M{:.1f} {}V{}"/>)", at, top, bottom);
      if (at - reach < free_from) continue;
      marks += text_at("centred", std::clamp(at, reach, chart_width - reach), bottom + 18, label);
      free_from = at + reach;
    }
    return {marks + text_at("centred title", (left + right) / 2, bottom + 37, x.title) + content, bottom + 42};
  }

  double left;
  double right;
  double top;
  double bottom;
};

std::string steps_svg(const Frame& frame, const Axis& x, const Axis& y, const Line& line) {
  std::vector<Line::Point> points = line.points;
  std::erase_if(points, [](const Line::Point& point) { return std::isinf(point.y); });
  if (points.empty()) return "";
  const auto stairs = [&](double Line::Point::* height) {
    std::string path = fmt::format("M{:.1f} {:.1f}", frame.x_of(x, points[0].x), frame.y_of(y, points[0].*height));
    for (std::size_t i = 1; i < points.size(); ++i) {
      if (points[i].*height == points[i - 1].*height && i + 1 < points.size()) continue;
      path += fmt::format("H{:.1f}V{:.1f}", frame.x_of(x, points[i].x), frame.y_of(y, points[i].*height));
    }
    return path;
  };
  std::string band = stairs(&Line::Point::high);
  for (std::size_t i = points.size() - 1; i > 0; --i) {
    if (i > 1 && points[i - 1].low == points[i - 2].low) continue;
    band += fmt::format("V{:.1f}H{:.1f}", frame.y_of(y, points[i - 1].low), frame.x_of(x, points[i - 1].x));
  }
  return fmt::format(R"(<path class="band" d="{}z"/>{}{})", band, series_line(line.series, stairs(&Line::Point::y)),
                     symbol_at(line.series, frame.x_of(x, points.back().x), frame.y_of(y, points.back().y)));
}

/// `shift` keeps the series' symbols from hiding each other.
std::string points_svg(const Frame& frame, const Axis& x, const Axis& y, const Line& line, double shift) {
  std::string path;
  std::string marks;
  char command = 'M';
  for (const Line::Point& point : line.points) {
    if (std::isinf(point.y)) {
      command = 'M';
      continue;
    }
    const double across = frame.x_of(x, point.x) + shift;
    path += fmt::format("{}{:.1f} {:.1f}", std::exchange(command, 'L'), across, frame.y_of(y, point.y));
    marks += fmt::format(R"(<path class="bar" d="M{:.1f} {:.1f}V{:.1f}"/>)", across, frame.y_of(y, point.low),
                         frame.y_of(y, point.high));
    marks += symbol_at(line.series, across, frame.y_of(y, point.y));
  }
  return path.empty() ? "" : series_line(line.series, path) + marks;
}

std::string dots_svg(const Frame& frame, const Axis& x, const Axis& y, const Line& line, double scale) {
  std::string marks;
  for (const Line::Point& point : line.points)
    marks += symbol_at(line.series, frame.x_of(x, point.x), frame.y_of(y, point.y), scale);
  return fmt::format(R"(<g class="dots">{}</g>)", marks);
}

}  // namespace

Chart line_chart(const Axis& x, const Axis& y, const std::vector<Line>& lines, LineStyle style) {
  std::size_t widest = 0;
  for (const Axis::Tick& tick : y.ticks) widest = std::max(widest, tick.label.size());
  const Frame frame{10 + letter_width * static_cast<double>(widest), chart_width - 12, 28, 238};
  std::string content = text_at("title", 0, 13, y.title);
  for (const auto& [value, label] : y.ticks) {
    content += fmt::format(R"(<path class="grid" d="M{} {:.1f}H{}"/>)", frame.left, frame.y_of(y, value), frame.right);
    content += text_at("ending", frame.left - 7, frame.y_of(y, value) + 4, label);
  }
  const auto count = static_cast<double>(lines.size());
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const double shift = (static_cast<double>(i) - (count - 1) / 2) * std::min(5.0, 24 / count);
    content += series_group(
        lines[i].series, style == LineStyle::steps ? steps_svg(frame, x, y, lines[i])
                         : style == LineStyle::dots
                             ? dots_svg(frame, x, y, lines[i], 0.45 * (count - static_cast<double>(i)) + 0.15 / count)
                             : points_svg(frame, x, y, lines[i], shift));
  }
  return frame.chart(x, content);
}

Chart box_plot(const Axis& x, const std::vector<Box>& boxes) {
  const auto has = [&](double value) {
    return std::ranges::any_of(boxes, [&](const Box& box) { return std::ranges::count(box.values, value) > 0; });
  };
  constexpr double beyond = std::numeric_limits<double>::infinity();
  constexpr double margin = 18;
  constexpr double apart = 52;
  const double row = std::clamp(238 / static_cast<double>(boxes.size()), 46.0, 72.0);
  constexpr std::size_t longest = 46;
  double height = 0;
  for (const Box& box : boxes)
    height += row + line_height * static_cast<double>(wrapped(box.label, longest).size() - 1);
  const Frame frame{margin + (has(-beyond) ? apart : 0), chart_width - margin - (has(beyond) ? apart : 0), 0, height};
  const auto x_of = [&](double value) {
    if (std::isinf(value)) return value > 0 ? chart_width - margin : margin;
    return frame.x_of(x, value);
  };
  std::string content;
  for (const double end : {-beyond, beyond}) {
    if (has(end)) content += text_at("centred", x_of(end), frame.bottom + 18, "none");
  }
  double top = 0;
  for (const Box& box : boxes) {
    const std::vector<std::string> lines = wrapped(box.label, longest);
    const double first_line = top + row / 2 - 8;
    const double more_lines = line_height * static_cast<double>(lines.size() - 1);
    const double middle = first_line + more_lines + 17;
    top += row + more_lines;
    const Box::Quartiles& quartiles = box.quartiles;
    std::string shapes = fmt::format(
        R"(<path class="bar" d="M{:.1f} {:.1f}H{:.1f}"/><path class="box" d="M{:.1f} {:.1f}H{:.1f}v20H{:.1f}z"/>)",
        x_of(quartiles.least), middle, x_of(quartiles.greatest), x_of(quartiles.lower), middle - 10,
        x_of(quartiles.upper), x_of(quartiles.lower));
    for (std::size_t run = 0; run < std::min(box.values.size(), most_dots); ++run) {
      const double scatter = 14 * std::fmod(0.618034 * static_cast<double>(run) + 0.5, 1) - 7;
      shapes += fmt::format(R"(<circle class="{}" cx="{:.1f}" cy="{:.1f}" r="2.2"/>)",
                            box.hollow[run] ? "hollow" : "dot", x_of(box.values[run]), middle + scatter);
    }
    shapes += fmt::format(R"(<path class="median" d="M{:.1f} {:.1f}v24"/>)", x_of(quartiles.median), middle - 12);
    content += fmt::format(R"(<path class="ground" d="M0 {:.1f}H{}v{:.1f}H0z"/>)", first_line - 12, chart_width,
                           more_lines + 16);
    content +=
        series_group(box.series, shapes + symbol_at(box.series, 6, first_line - 5)) + name_at(16, first_line, lines);
  }
  return frame.chart(x, content);
}

}  // namespace metaopt::report
