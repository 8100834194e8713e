#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <metaopt/shown_text.hpp>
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

/// A colour for each route. It follows from the route's least stop, so that it stays as other routes change, but no
/// two share one while another is free.
inline std::vector<const char*> route_colours(const std::vector<DrawnRoute>& routes) {
  constexpr std::array palette{"#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#7a5195",
                               "#8c510a", "#b2182b", "#9acd32", "#003f5c", "#00b8b8", "#6b7280"};
  std::vector<std::pair<std::uint32_t, std::size_t>> by_least_stop;
  for (std::size_t route = 0; route < routes.size(); ++route) {
    if (routes[route].is_driven && !routes[route].stops.empty())
      by_least_stop.emplace_back(std::ranges::min(routes[route].stops), route);
  }
  std::ranges::sort(by_least_stop);
  std::vector<const char*> colours(routes.size(), "#c4c8cf");
  std::array<bool, palette.size()> is_taken{};
  for (std::size_t given = 0; const auto& [least_stop, route] : by_least_stop) {
    if (given++ % palette.size() == 0) is_taken = {};
    std::size_t colour = least_stop % palette.size();
    while (std::exchange(is_taken[colour], true)) colour = (colour + 1) % palette.size();
    colours[route] = palette[colour];
  }
  return colours;
}

/// The middle of a label's base line, on a map of 1000 by 1000.
struct LabelBox {
  long x, y, half_width;
};

/// Above or below a point, wherever the others leave room.
inline LabelBox free_box(const std::vector<LabelBox>& others, long x, long y, std::size_t letters) {
  const long half_width = std::min(8 * static_cast<long>(letters), 500L);
  const auto box_at = [&](long down) {
    return LabelBox{std::clamp(x, half_width, 1000 - half_width), y + down, half_width};
  };
  for (const long down : {-18, 38, -44, 64}) {
    const LabelBox box = box_at(down);
    const auto overlaps = [&](const LabelBox& other) {
      return std::abs(other.y - box.y) < 26 && std::abs(other.x - box.x) < other.half_width + half_width;
    };
    if (std::ranges::none_of(others, overlaps)) return box;
  }
  return box_at(-18);
}

/// Each route in a colour of its own, with rings around the `marked` stops. A point has an x and a y first. A small map
/// gets a label from `name_of` at each stop, and a key to the routes, which count from 1.
template <class Point>
std::string route_map_svg(const std::vector<Point>& points, const std::vector<DrawnRoute>& routes,
                          std::span<const std::uint32_t> marked = {},
                          const std::function<std::string(std::uint32_t)>& name_of = {}) {
  constexpr std::size_t most_drawn = 20'001;
  constexpr std::size_t most_named = 61;
  constexpr std::size_t most_in_key = 12;
  if (points.empty() || points.size() > most_drawn) return "";
  const bool has_names = name_of && points.size() <= most_named;
  const auto [left, right] = std::ranges::minmax(points, {}, [](const Point& point) { return point[0]; });
  const auto [low, high] = std::ranges::minmax(points, {}, [](const Point& point) { return point[1]; });
  const double scale = (name_of ? 840 : 940) / std::max({right[0] - left[0], high[1] - low[1], 1e-9});
  const auto x_of = [&, middle = (left[0] + right[0]) / 2](std::uint32_t place) {
    return std::lround(500 + (points[place][0] - middle) * scale);
  };
  const auto y_of = [&, middle = (low[1] + high[1]) / 2](std::uint32_t place) {
    return std::lround(500 - (points[place][1] - middle) * scale);
  };
  const auto at = [&](const char* command, std::uint32_t place) {
    return command + std::to_string(x_of(place)) + " " + std::to_string(y_of(place));
  };
  const int dot = points.size() <= 130 ? 14 : points.size() <= 1300 ? 8 : 3;
  const auto path = [](const std::string& colour, int width, const std::string& outline, const char* more = "") {
    return outline.empty() ? ""
                           : "<path stroke=\"" + colour + "\" stroke-width=\"" + std::to_string(width) + "\" d=\"" +
                                 outline + "\"" + more + "/>";
  };
  const auto label = [](long x, long y, const std::string& text, const std::string& more) {
    return "<text x=\"" + std::to_string(x) + "\" y=\"" + std::to_string(y) + "\"" + more + ">" +
           metaopt::markup_text(text) + "</text>";
  };
  std::string rings;
  for (const std::uint32_t stop : marked) rings += at("M", stop) + "h0";
  std::string svg = R"(<svg viewBox="0 0 1000 1000" fill="none" stroke-linecap="round" stroke-linejoin="round">)";
  svg += path("#d55e00", 3 * dot, rings, R"( class="moved" opacity=".6")");
  const std::vector<const char*> colours = route_colours(routes);
  std::string depots;
  std::string labels;
  for (std::size_t route = 0; route < routes.size(); ++route) {
    const auto& [stops, depot, is_driven] = routes[route];
    // A filled square, since a printer may drop a line of no length with square ends.
    if (depot && depots.find(at("M", *depot) + "m") == std::string::npos)
      depots += at("M", *depot) + "m-13-13h26v26h-26z";
    if (stops.empty()) continue;
    std::string line;
    std::string dots;
    for (const std::uint32_t stop : stops) {
      line += is_driven ? at(line.empty() ? "M" : "L", stop) : "";
      dots += at("M", stop) + "h0";
    }
    if (depot)
      svg += path(colours[route], has_names ? 3 : 1, at("M", stops.front()) + at("L", *depot) + at("L", stops.back()),
                  R"( opacity=".5")");
    svg += path(colours[route], std::max(dot / 3, 1), line) + path(colours[route], dot, dots);
    if (name_of && routes.size() <= most_in_key) {
      const auto place = static_cast<long>(route);
      labels += label(90 + 164 * (place % 6), place < 6 ? 28 : 990, "route " + std::to_string(route + 1),
                      std::string(R"( font-weight="bold" fill=")") + colours[route] + "\"");
    }
  }
  std::vector<LabelBox> boxes;
  for (std::uint32_t place = 0; has_names && place < points.size(); ++place) {
    const std::string name = name_of(place);
    const LabelBox box = boxes.emplace_back(free_box(boxes, x_of(place), y_of(place), name.size()));
    labels += label(box.x, box.y, name, "");
  }
  svg += R"(<path class="depot" fill="#1c2330" d=")" + depots + "\"/>";
  return svg + R"(<g fill="#1c2330" font-family="sans-serif" font-size="28" text-anchor="middle">)" + labels +
         "</g></svg>";
}

}  // namespace shared
