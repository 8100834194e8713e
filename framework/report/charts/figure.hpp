#pragma once

#include <string>
#include <vector>

#include "report/charts/drawing.hpp"

// A chart with what explains it, on a page that has chart.css and figure.css, or as a file of its own.

namespace metaopt::report {

struct SeriesName {
  std::size_t series = 0;
  std::string label;
};

struct Figure {
  std::string title;
  std::string remark;
  Chart chart;
  std::vector<SeriesName> legend = {};
};

/// Text with names such as "ga --mutation-rate 1" in it, whose lines break only between words.
std::string words_html(const std::string& text);
/// The series' symbol and name.
std::string series_html(const SeriesName& name);

/// A grid of them; nothing if there are none.
std::string figures_html(const std::vector<Figure>& figures);
/// It needs nothing else. `subject` stands above the title.
std::string figure_file(const Figure& figure, const std::string& subject);

}  // namespace metaopt::report
