#pragma once

#include <string>
#include <vector>

#include "report/charts/axis.hpp"
#include "report/charts/drawing.hpp"

namespace metaopt::report {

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
  dots,    ///< each has a symbol, and they are not joined; an earlier line's are larger, so that none is hidden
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

Chart line_chart(const Axis& x, const Axis& y, const std::vector<Line>& lines, LineStyle style);
Chart box_plot(const Axis& x, const std::vector<Box>& boxes);

}  // namespace metaopt::report
