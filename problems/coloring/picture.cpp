#include "picture.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <sstream>

namespace coloring {
namespace {

constexpr std::size_t most_drawn_vertices = 150;
constexpr std::size_t most_drawn_edges = 4000;

}  // namespace

std::string text_picture(const Graph& graph, Colors colors) {
  if (graph.size() > most_drawn_vertices) return "";
  std::map<std::int32_t, std::string> classes;
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
    const auto clashes = [&](Vertex neighbor) { return colors[neighbor] == colors[vertex]; };
    classes[colors[vertex]] +=
        ' ' + std::to_string(vertex + 1) + (std::ranges::any_of(graph.neighbors(vertex), clashes) ? "*" : "");
  }
  std::string text;
  for (const auto& [color, vertices] : classes) text += "colour " + std::to_string(color + 1) + ':' + vertices + '\n';
  return graph.conflicts(colors) > 0 ? text + "* has a neighbour of the same colour\n" : text;
}

std::string svg_picture(const Graph& graph, Colors colors, std::span<const std::uint8_t> placed) {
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
  std::ostringstream svg;
  svg << R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="-500 -500 1000 1000" font-family="sans-serif" )"
      << R"(text-anchor="middle" font-size=")" << radius << R"("><path stroke="#999" d=")" << sound
      << R"("/><path stroke="#d7191c" stroke-width="6" d=")" << clashing << R"("/>)";
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
    // Steps of the golden angle keep any number of hues apart.
    const std::string fill =
        is_placed(vertex) ? "hsl(" + std::to_string((200 + colors[vertex] * 137) % 360) + ",70%,65%)" : "#fff";
    svg << "<g transform=\"translate(" << point(vertex) << ")\"><circle stroke=\"#333\" r=\"" << radius << R"(" fill=")"
        << fill << R"("/><text dy=".35em">)" << vertex + 1 << "</text></g>";
  }
  return svg.str() + "</svg>";
}

}  // namespace coloring
