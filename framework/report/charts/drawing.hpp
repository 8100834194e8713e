#pragma once

#include <string>
#include <string_view>
#include <vector>

// What charts are made of, as SVG for chart.css. A series keeps its colour, symbol and dashes in all, by its number.

namespace metaopt::report {

inline constexpr double chart_width = 420;
inline constexpr double letter_width = 8.2;
inline constexpr double line_height = 15;

struct Chart {
  std::string content;
  double height = 0;
};

/// Gives the content the series' colour.
std::string series_group(std::size_t series, const std::string& content);
std::string symbol_at(std::size_t series, double x, double y, double scale = 1);
/// `path` in the series' dashes.
std::string series_line(std::size_t series, const std::string& path);
/// The symbol at the origin, on a piece of its line if that has dashes. It reaches so far to either side.
std::string series_key(std::size_t series);
double key_reach(std::size_t series);

std::string text_at(const char* kind, double x, double y, const std::string& text);
/// A name's lines, downwards from `y`.
std::string name_at(double x, double y, const std::vector<std::string>& lines);
/// Broken after a blank, a comma or a colon where there is one, and else between two letters.
std::vector<std::string> wrapped(std::string_view label, std::size_t longest);

}  // namespace metaopt::report
