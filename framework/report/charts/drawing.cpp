#include "report/charts/drawing.hpp"

#include <fmt/format.h>

#include <array>

#include "report/html.hpp"

namespace metaopt::report {
namespace {

/// Okabe and Ito's, as in page.css.
constexpr std::array colours{"#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#1c2330"};

/// Each round of the colours has its own: none, dashes, dots, and then a dash with ever more dots.
std::string dashes_of(std::size_t series) {
  const std::size_t round = series / colours.size();
  if (round < 3) return std::array{"none", "7 4", "2 3"}[round];
  std::string dashes = "9 3";
  for (std::size_t dot = 2; dot < round; ++dot) dashes += " 2 3";
  return dashes;
}

}  // namespace

std::string series_group(std::size_t series, const std::string& content) {
  return fmt::format(R"(<g class="series" fill="{0}" stroke="{0}">{1}</g>)", colours[series % colours.size()], content);
}

std::string symbol_at(std::size_t series, double x, double y, double scale) {
  constexpr std::array shapes{"M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0", "M-4-4h8v8h-8z", "M0-5.5l5.5 9.5h-11z",
                              "M0-5.5l5.5 5.5l-5.5 5.5l-5.5-5.5z", "M0 5.5l5.5-9.5h-11z"};
  return fmt::format(R"svg(<path class="symbol" transform="translate({:.1f} {:.1f}) scale({:g})" d="{}"/>)svg", x, y,
                     scale, shapes[series % shapes.size()]);
}

std::string series_line(std::size_t series, const std::string& path) {
  return fmt::format(R"(<path class="line" stroke-dasharray="{}" d="{}"/>)", dashes_of(series), path);
}

double key_reach(std::size_t series) { return series < colours.size() ? 7 : 24; }

std::string series_key(std::size_t series) {
  const std::string line =
      series < colours.size() ? "" : series_line(series, fmt::format("M-{0} 0H{0}", key_reach(series)));
  return series_group(series, line + symbol_at(series, 0, 0));
}

std::string text_at(const char* kind, double x, double y, const std::string& text) {
  return fmt::format(R"(<text class="{}" x="{:.1f}" y="{:.1f}">{}</text>)", kind, x, y, html_text(text));
}

std::string name_at(double x, double y, const std::vector<std::string>& lines) {
  std::string svg;
  for (const std::string& line : lines) {
    svg += text_at("name", x, y, line);
    y += line_height;
  }
  return svg;
}

std::vector<std::string> wrapped(std::string_view label, std::size_t longest) {
  std::vector<std::string> lines;
  while (label.size() > longest) {
    std::size_t end = label.find_last_of(" ,:", longest - 1) + 1;
    if (end == 0) end = longest;
    while (end > 1 && (label[end] & 0xC0) == 0x80) --end;
    lines.emplace_back(label.substr(0, end));
    label.remove_prefix(end);
  }
  lines.emplace_back(label);
  return lines;
}

}  // namespace metaopt::report
