#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace shared {

/// Stops and depots are indices of points.
struct DrawnRoute {
  std::span<const std::uint32_t> stops;
  std::optional<std::uint32_t> depot;
  bool is_driven = true;  ///< if not, its stops are grey dots
};

/// Each route in a colour of its own, with rings around the `marked` stops. A point has an x and a y first.
template <class Point>
std::string route_map_svg(const std::vector<Point>& points, const std::vector<DrawnRoute>& routes,
                          std::span<const std::uint32_t> marked = {}) {
  constexpr std::size_t most_drawn = 20'001;
  constexpr std::array colours{"#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#7a5195", "#6b7280"};
  if (points.empty() || points.size() > most_drawn) return "";
  const auto [left, right] = std::ranges::minmax(points, {}, [](const Point& point) { return point[0]; });
  const auto [low, high] = std::ranges::minmax(points, {}, [](const Point& point) { return point[1]; });
  const double scale = 940 / std::max({right[0] - left[0], high[1] - low[1], 1e-9});
  const auto at = [&](const char* command, std::uint32_t place) {
    const Point& point = points[place];
    return command + std::to_string(std::lround(500 + (point[0] - (left[0] + right[0]) / 2) * scale)) + " " +
           std::to_string(std::lround(500 - (point[1] - (low[1] + high[1]) / 2) * scale));
  };
  const int dot = points.size() <= 130 ? 14 : points.size() <= 1300 ? 8 : 3;
  const auto path = [](const std::string& colour, int width, const std::string& outline, const char* more = "") {
    return outline.empty() ? ""
                           : "<path stroke=\"" + colour + "\" stroke-width=\"" + std::to_string(width) + "\" d=\"" +
                                 outline + "\"" + more + "/>";
  };
  std::string rings;
  for (const std::uint32_t stop : marked) rings += at("M", stop) + "h0";
  std::string svg = R"(<svg viewBox="0 0 1000 1000" fill="none" stroke-linecap="round" stroke-linejoin="round">)";
  svg += path("#d55e00", 5 * dot / 2, rings, R"( class="moved" opacity=".6")");
  std::string depots;
  for (const auto& [stops, depot, is_driven] : routes) {
    if (depot && depots.find(at("M", *depot) + "h0") == std::string::npos) depots += at("M", *depot) + "h0";
    if (stops.empty()) continue;
    // So that it stays as other routes change.
    const char* colour = is_driven ? colours[std::ranges::min(stops) % colours.size()] : "#c4c8cf";
    std::string line;
    std::string dots;
    for (const std::uint32_t stop : stops) {
      line += is_driven ? at(line.empty() ? "M" : "L", stop) : "";
      dots += at("M", stop) + "h0";
    }
    if (depot)
      svg += path(colour, 1, at("M", stops.front()) + at("L", *depot) + at("L", stops.back()), R"( opacity=".5")");
    svg += path(colour, std::max(dot / 3, 1), line) + path(colour, dot, dots);
  }
  return svg + path("#1c2330", 26, depots, R"( stroke-linecap="square")") + "</svg>";
}

}  // namespace shared
