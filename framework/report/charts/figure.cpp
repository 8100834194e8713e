#include "report/charts/figure.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "embedded/chart_style.hpp"
#include "report/html.hpp"

namespace metaopt::report {

std::string words_html(const std::string& text) {
  constexpr std::size_t longest_whole = 28;  // which fits a phone
  std::string html;
  for (std::size_t begin = 0; begin < text.size();) {
    const std::size_t end = std::min(text.find_first_of(" ,:", begin), text.size());
    const std::string word = text.substr(begin, end - begin);
    const char* kind = word.size() > longest_whole ? "long" : word.find('-') != std::string::npos ? "whole" : nullptr;
    html += kind != nullptr ? fmt::format("<span class=\"{}\">{}</span>", kind, html_text(word)) : html_text(word);
    if (end < text.size()) html += text[end] == ' ' ? " " : fmt::format("{}<wbr>", text[end]);
    begin = end + 1;
  }
  return html;
}

std::string series_html(const SeriesName& name) {
  const double reach = key_reach(name.series);
  return fmt::format(R"(<svg class="key" viewBox="-{} -7 {} 14" aria-hidden="true">{}</svg>{})", reach, 2 * reach,
                     series_key(name.series), words_html(name.label));
}

std::string figures_html(const std::vector<Figure>& figures) {
  std::string html;
  for (const auto& [title, remark, chart, legend] : figures) {
    std::string names;
    for (const SeriesName& name : legend) names += fmt::format("<li>{}</li>", series_html(name));
    html += fmt::format(
        "<figure class=\"card\"><h3>{0}</h3>\n<svg class=\"chart\" viewBox=\"0 0 {1} {2}\" role=\"img\" "
        "aria-label=\"{0}\">{3}</svg><ul class=\"legend\">{4}</ul>\n<figcaption>{5}</figcaption></figure>\n",
        html_text(title), chart_width, chart.height, chart.content, names, html_text(remark));
  }
  return html.empty() ? "" : fmt::format("<div class=\"figures\">{}</div>\n", html);
}

std::string figure_file(const Figure& figure, const std::string& subject) {
  constexpr double margin = 12;
  const std::vector<std::string> heading = wrapped(fmt::format("{}: {}", subject, figure.title), 54);
  const double top = line_height * static_cast<double>(heading.size()) + 6;
  std::string content = name_at(0, 12 - top, heading) + figure.chart.content;
  double bottom = figure.chart.height;
  for (const auto& [series, label] : figure.legend) {
    const std::vector<std::string> lines = wrapped(label, 46);
    content += fmt::format(R"svg(<g transform="translate({} {})">{}</g>)svg", key_reach(series), bottom + 10,
                           series_key(series));
    content += name_at(2 * key_reach(series) + 4, bottom + 14, lines);
    bottom += line_height * static_cast<double>(lines.size()) + 3;
  }
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{2}" height="{3}" viewBox="{0} {1} {2} {3}" font-family="Helvetica, Arial, sans-serif">
<title>{4}</title>
<desc>{5}</desc>
<style>
{6}</style>
<g class="chart"><rect class="ground" x="{0}" y="{1}" width="{2}" height="{3}"/>{7}</g>
</svg>
)",
                     -margin, -top - margin, chart_width + 2 * margin, top + bottom + 2 * margin,
                     html_text(figure.title), html_text(figure.remark), embedded::chart_style, content);
}

}  // namespace metaopt::report
