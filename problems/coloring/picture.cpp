#include "picture.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <sstream>

#include <metaopt/shown_text.hpp>

namespace coloring {
namespace {

constexpr std::size_t most_drawn_vertices = 150;
constexpr std::size_t most_drawn_edges = 4000;

}  // namespace

std::string text_picture(const Graph& graph, Colors colors, const Names& names) {
  if (graph.size() > most_drawn_vertices) return "";
  std::map<std::int32_t, std::string> classes;
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
    const auto clashes = [&](Vertex neighbor) { return colors[neighbor] == colors[vertex]; };
    std::string& line = classes[colors[vertex]];
    const char* separator = line.empty() ? ":" : names.empty() ? "" : ",";
    if (line.empty()) line = "colour " + std::to_string(colors[vertex] + 1);
    metaopt::detail::append_wrapped(line, separator, names.empty() ? std::to_string(vertex + 1) : names[vertex]);
    if (std::ranges::any_of(graph.neighbors(vertex), clashes)) line += '*';
  }
  std::string text;
  for (const auto& [color, line] : classes) text += line + '\n';
  return graph.conflicts(colors) > 0 ? text + "* has a neighbour of the same colour\n" : text;
}

std::string svg_picture(const Graph& graph, Colors colors, std::span<const std::uint8_t> placed, const Names& names) {
  if (graph.size() > most_drawn_vertices || graph.edges().size() > most_drawn_edges) return "";
  const auto is_placed = [&](Vertex vertex) { return placed.empty() || placed[vertex] != 0; };
  const double turn = 2 * std::numbers::pi / static_cast<double>(graph.size());
  const auto point = [&](Vertex vertex) {
    return std::to_string(std::lround(450 * std::sin(turn * vertex))) + ' ' +
           std::to_string(std::lround(-450 * std::cos(turn * vertex)));
  };
  std::string sound;
  std::string clashing;
  for (const auto& [one, other] : graph.edges()) {
    const bool clashes = is_placed(one) && is_placed(other) && colors[one] == colors[other];
    (clashes ? clashing : sound) += 'M' + point(one) + 'L' + point(other);
  }

  const long radius = std::min(40L, std::lround(210 * turn));
  // Names that are too long for their circles point outwards from them.
  const bool is_long = std::ranges::any_of(names, [](const std::string& name) { return name.size() > 3; });
  std::ostringstream svg;
  svg << R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox=")"
      << (is_long ? "-760 -760 1520 1520" : "-500 -500 1000 1000") << R"(" font-family="sans-serif" )"
      << R"(text-anchor="middle" font-size=")" << radius << R"("><path stroke="#999" d=")" << sound
      << R"("/><path stroke="#d7191c" stroke-width="6" d=")" << clashing << R"("/>)";
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
    // Steps of the golden angle keep any number of hues apart.
    const std::string fill =
        is_placed(vertex) ? "hsl(" + std::to_string((200 + colors[vertex] * 137) % 360) + ",70%,65%)" : "#fff";
    svg << "<g transform=\"translate(" << point(vertex) << ")\"><circle stroke=\"#333\" r=\"" << radius << R"(" fill=")"
        << fill << R"("/><text dy=".35em")";
    if (is_long) {
      const bool is_left = vertex > graph.size() / 2;
      const long degrees = std::lround(turn * vertex * 180 / std::numbers::pi) + (is_left ? 90 : -90);
      svg << R"svg( fill="#888" transform="rotate()svg" << degrees << R"svg()" x=")svg"
          << (is_left ? -radius - 8 : radius + 8) << R"(" text-anchor=")" << (is_left ? "end" : "start") << '"';
    }
    svg << '>' << (names.empty() ? std::to_string(vertex + 1) : metaopt::markup_text(names[vertex])) << "</text></g>";
  }
  return svg.str() + "</svg>";
}

}  // namespace coloring
