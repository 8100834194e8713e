#pragma once

#include <string>
#include <vector>

#include "report/charts/axis.hpp"

// Charts as SVG, for a page that has chart.css. A series keeps one colour and one symbol in all of them, by its number.

namespace metaopt::report {

/// The symbol of a series, to stand before its name.
std::string symbol_svg(std::size_t series);

struct Line {
  struct Point {
    double x = 0;
    double y = 0;
    double low = 0;  ///< of the band, or of the bar
    double high = 0;
  };

  std::size_t series = 0;
  std::vector<Point> points = {};  ///< the line has a gap where `y` is infinite
};

enum class LineStyle {
  steps,   ///< a value holds until the next, within a band
  points,  ///< each has a symbol and a bar
  dots,    ///< each has a symbol, and they are not joined
};

struct Box {
  struct Quartiles {
    double least = 0;
    double lower = 0;
    double median = 0;
    double upper = 0;
    double greatest = 0;
  };

  std::size_t series = 0;
  std::string label;
  std::vector<double> values = {};  ///< infinite ones stand apart, under "none"
  std::vector<bool> hollow = {};
  Quartiles quartiles = {};  ///< of the values
};

/// `description` is for those who cannot see the chart.
std::string line_chart_svg(const std::string& description, const Axis& x, const Axis& y, const std::vector<Line>& lines,
                           LineStyle style);
std::string box_plot_svg(const std::string& description, const Axis& x, const std::vector<Box>& boxes);

}  // namespace metaopt::report
