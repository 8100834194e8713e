#include "picture.hpp"

#include <numbers>

#include <metaopt/shown_text.hpp>

namespace tsp {
namespace {

struct Pixel {
  long x;
  long y;
};

struct Drawing {
  std::vector<Pixel> cities;
  Pixel corner;  ///< the greatest of each coordinate; the least is 0
};

/// Scales the cities into a box, keeping their proportions, with y pointing down.
Drawing fit(const Instance& instance, double width, double height) {
  std::vector<Point> points = instance.display.empty() ? instance.points : instance.display;
  for (std::size_t city = points.size(); city < instance.size; ++city) {
    const double angle = 2 * std::numbers::pi * static_cast<double>(city) / static_cast<double>(instance.size);
    points.push_back({std::sin(angle), std::cos(angle), 0});
  }
  const auto [left, right] = std::ranges::minmax(points, {}, [](const Point& point) { return point[0]; });
  const auto [bottom, top] = std::ranges::minmax(points, {}, [](const Point& point) { return point[1]; });
  const double unit = std::max({(right[0] - left[0]) / width, (top[1] - bottom[1]) / height, 1e-300});
  Drawing drawing{{}, {std::lround((right[0] - left[0]) / unit), std::lround((top[1] - bottom[1]) / unit)}};
  for (const Point& point : points) {
    drawing.cities.push_back({std::lround((point[0] - left[0]) / unit), std::lround((top[1] - point[1]) / unit)});
  }
  return drawing;
}

std::string path_step(char command, Pixel pixel) {
  return command + std::to_string(pixel.x) + ' ' + std::to_string(pixel.y);
}

std::string towns_text(const Instance& instance, Tour tour) {
  std::string text = "\n" + metaopt::printable(instance.names[tour[0]]);
  for (const City city : tour.subspan(1)) metaopt::detail::append_wrapped(text, " >", instance.names[city]);
  metaopt::detail::append_wrapped(text, " >", instance.names[tour[0]]);
  return text + "\n";
}

/// Each name lies on the side of its city that faces the middle, so that it stays in the picture.
std::string towns_svg(const Instance& instance, const Drawing& drawing, long stroke) {
  if (instance.size > (instance.names.empty() ? 100 : 300)) return "";
  std::string svg = R"(<g fill="#586174" font-family="sans-serif" font-size=")" + std::to_string(6 * stroke) + "\">";
  for (City city = 0; city < instance.size; ++city) {
    const auto [x, y] = drawing.cities[city];
    const bool leftwards = 2 * x > drawing.corner.x;
    svg += "<text x=\"" + std::to_string(x + (leftwards ? -2 : 2) * stroke) + "\" y=\"" +
           std::to_string(y + 2 * stroke) + (leftwards ? R"(" text-anchor="end">)" : "\">") +
           metaopt::markup_text(city_name(instance, city)) + "</text>";
  }
  return svg + "</g>";
}

/// Dropped edges are dashed, and added ones thick.
std::string change_svg(const EdgeChange& change, const Drawing& drawing, long stroke) {
  const auto path = [&](const std::vector<EdgeChange::Edge>& edges, const std::string& style) {
    std::string outline;
    for (const auto& [from, to] : edges)
      outline += path_step('M', drawing.cities[from]) + path_step('L', drawing.cities[to]);
    return outline.empty() ? "" : "<path " + style + " d=\"" + outline + "\"/>";
  };
  return path(change.dropped, R"(class="dropped" stroke="#c9302c" stroke-width=")" + std::to_string(stroke) +
                                  "\" stroke-dasharray=\"" + std::to_string(2 * stroke) + "\"") +
         path(change.added, R"(class="added" stroke="#009e73" stroke-width=")" + std::to_string(5 * stroke / 2) + "\"");
}

}  // namespace

// Braille characters give each cell two dots across and four down.
std::string draw_text(const Instance& instance, Tour tour) {
  if (instance.size > 1500) return "";
  const Drawing drawing = fit(instance, 143, 79);
  const long columns = drawing.corner.x / 2 + 1;
  std::vector<unsigned> cells(columns * (drawing.corner.y / 4 + 1));
  Pixel from = drawing.cities[tour.back()];
  for (const City city : tour) {
    const Pixel to = drawing.cities[city];
    const long steps = std::max({std::abs(to.x - from.x), std::abs(to.y - from.y), 1L});
    for (long step = 0; step < steps; ++step) {
      constexpr unsigned dots[4][2] = {{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
      const long x = (from.x * (steps - step) + to.x * step + steps / 2) / steps;
      const long y = (from.y * (steps - step) + to.y * step + steps / 2) / steps;
      cells[y / 4 * columns + x / 2] |= dots[y % 4][x % 2];
    }
    from = to;
  }
  std::string text;
  long column = 0;
  for (const unsigned cell : cells) {
    const char braille[] = {'\xE2', static_cast<char>(0xA0 | cell >> 6), static_cast<char>(0x80 | (cell & 0x3F)), 0};
    text += cell == 0 ? " " : braille;
    if (++column % columns == 0) text += '\n';
  }
  return instance.names.empty() ? text : text + towns_text(instance, tour);
}

std::string draw_svg(const Instance& instance, Tour tour, std::span<const std::uint8_t> placed,
                     const EdgeChange& change) {
  if (instance.size > 100'000) return "";
  constexpr long side = 10'000;
  constexpr long margin = 200;
  const Drawing drawing = fit(instance, side, side);
  const auto is_placed = [&](std::size_t position) { return placed.empty() || placed[position] != 0; };
  std::string route;
  for (std::size_t position = 0; position < tour.size(); ++position) {
    if (!is_placed(position)) continue;
    route += path_step(position > 0 && is_placed(position - 1) ? 'L' : 'M', drawing.cities[tour[position]]);
  }
  if (is_placed(0) && is_placed(tour.size() - 1)) route += path_step('L', drawing.cities[tour[0]]);
  std::string dots;
  for (const Pixel city : drawing.cities) dots += path_step('M', city) + "h0";

  const long stroke = std::clamp(std::lround(600 / std::sqrt(static_cast<double>(instance.size))), 4L, 60L);
  const std::string origin = std::to_string(-margin) + ' ';
  return "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"" + origin + origin +
         std::to_string(drawing.corner.x + 2 * margin) + ' ' + std::to_string(drawing.corner.y + 2 * margin) +
         "\" fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\"><path stroke=\"#3b82c4\" "
         "stroke-width=\"" +
         std::to_string(stroke) + "\" d=\"" + route + "\"/>" + change_svg(change, drawing, stroke) +
         "<path stroke=\"#d9622b\" stroke-width=\"" + std::to_string(stroke * 5 / 2) + "\" d=\"" + dots + "\"/>" +
         towns_svg(instance, drawing, stroke) + "</svg>";
}

}  // namespace tsp
