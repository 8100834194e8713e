#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <string>

#include "functions.hpp"

// Each coordinate as a mark between its bounds. A picture of too many coordinates is empty.

namespace function {

/// Where a coordinate lies on a scale from 0 to `length`.
inline long on_scale(Kind kind, double x, long length) {
  return std::lround((x / reach(kind) + 1) / 2 * static_cast<double>(length));
}

inline std::string draw_text(Kind kind, Vector vector) {
  if (vector.size() > 40) return "";
  constexpr long length = 40;
  std::string text;
  for (std::size_t i = 0; i < vector.size(); ++i) {
    std::string scale(length + 1, '-');
    scale[length / 2] = '+';
    scale.at(on_scale(kind, vector[i], length)) = 'o';
    text += 'x' + std::to_string(i + 1) + (i < 9 ? "  |" : " |") + scale + (vector[i] < 0 ? "| " : "|  ") +
            std::to_string(vector[i]) + "\n";
  }
  return text;
}

/// `placed` is empty for a whole vector, or else 0 for each coordinate that is not set.
inline std::string draw_svg(Kind kind, Vector vector, std::span<const std::uint8_t> placed) {
  if (vector.size() > 1000) return "";
  std::string stems;
  std::string dots;
  for (std::size_t i = 0; i < vector.size(); ++i) {
    if (!placed.empty() && placed[i] == 0) continue;
    const std::string mark = 'M' + std::to_string((2 * i + 1) * 1000 / vector.size()) + " " +
                             std::to_string(1000 - on_scale(kind, vector[i], 1000));
    stems += mark + "V500";
    dots += mark + "h0";
  }
  return R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="-20 -20 2040 1040" fill="none" stroke-width="3">)"
         R"(<path stroke="#888" d="M0 0H2000V1000H0ZM0 500H2000"/><path stroke="#3b82c4" d=")" +
         stems + R"("/><path stroke="#d9622b" stroke-linecap="round" stroke-width=")" +
         (vector.size() > 80 ? "8" : "24") + "\" d=\"" + dots + "\"/></svg>";
}

}  // namespace function
