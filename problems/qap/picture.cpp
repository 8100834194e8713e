#include "picture.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "qaplib.hpp"

namespace qap {
namespace {

constexpr std::size_t most_drawn = 50;

double pair_cost(const Instance& instance, Assignment locations, std::size_t from, std::size_t to) {
  return instance.flow[from][to] * instance.distance[locations[from]][locations[to]];
}

}  // namespace

std::string text_picture(const Instance& instance, Assignment locations) {
  if (instance.size() > most_drawn) return "";
  const auto column = [](std::size_t number) {
    const std::string digits = std::to_string(number);
    return std::string(8 - digits.size(), ' ') + digits + "  ";
  };
  std::string text = "facility  location  cost of its flows\n";
  for (std::size_t i = 0; i < instance.size(); ++i) {
    double cost = 0;
    for (std::size_t j = 0; j < instance.size(); ++j) cost += pair_cost(instance, locations, i, j);
    text += column(i + 1) + column(locations[i] + 1) + number_text(cost) + '\n';
  }
  return text;
}

std::string svg_picture(const Instance& instance, Assignment locations, std::span<const std::uint8_t> placed) {
  const std::size_t size = instance.size();
  if (size > most_drawn) return "";
  const auto is_placed = [&](std::size_t facility) { return placed.empty() || placed[facility] != 0; };
  Matrix costs(size);
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; j < size; ++j) {
      if (is_placed(i) && is_placed(j)) costs[i][j] = std::abs(pair_cost(instance, locations, i, j));
    }
  }
  const double dearest = std::ranges::max(costs.cells());

  std::ostringstream svg;
  svg << R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="-40 -12 )" << 10 * size + 42 << ' ' << 10 * size + 14
      << R"(" font-family="sans-serif" font-size="6" text-anchor="middle" fill="currentColor">)"
      << "<title>The cost of each pair of facilities, and each facility's location</title>"
      << R"(<rect fill="#f4f4f4" width=")" << 10 * size << R"(" height=")" << 10 * size << R"("/>)";
  for (std::size_t i = 0; i < size; ++i) {
    svg << R"(<text y="-3" x=")" << 10 * i + 5 << R"(">)" << i + 1 << R"(</text><text x="-20" y=")" << 10 * i + 7
        << R"(">)" << i + 1 << " at " << (is_placed(i) ? std::to_string(locations[i] + 1) : "?") << "</text>";
    for (std::size_t j = 0; j < size; ++j) {
      if (costs[i][j] == 0) continue;
      svg << R"(<rect width="10" height="10" fill="#b2182b" x=")" << 10 * j << R"(" y=")" << 10 * i << R"(" opacity=")"
          << std::ceil(100 * costs[i][j] / dearest) / 100 << R"("/>)";
    }
  }
  return svg.str() + "</svg>";
}

}  // namespace qap
