#include "tune/report/page.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/shell_word.hpp"
#include "compare/report/wording.hpp"
#include "embedded/chart_style.hpp"
#include "embedded/compare_style.hpp"
#include "embedded/figure_style.hpp"
#include "report/charts/chart.hpp"
#include "report/charts/figure.hpp"
#include "report/html.hpp"

namespace metaopt::tune {
namespace {

using report::Axis;
using report::html_text;

constexpr auto score_title = "runs that beat it, in percent";

double percent_of(const Candidate& candidate) { return 100 * std::clamp(candidate.score, 0.0, 1.0); }

std::string table_html(const report::Table& rows) {
  std::string html = "<thead><tr>";
  for (const std::string& heading : rows.front()) html += fmt::format("<th scope=\"col\">{}", html_text(heading));
  html += "<tbody>";
  for (const std::vector<std::string>& row : std::span(rows).subspan(1)) {
    html += fmt::format("<tr><th scope=\"row\">{}", report::words_html(row.front()));
    for (std::size_t i = 1; i < row.size(); ++i)
      html += fmt::format("<td data-heading=\"{}\">{}", html_text(rows.front()[i]), report::words_html(row[i]));
  }
  return fmt::format("<div class=\"card\"><table class=\"performances wraps\">{}</table></div>\n", html);
}

report::Figure range_figure(const Findings& findings, std::size_t index) {
  constexpr std::size_t most_dots = 400;
  const Dimension& dimension = findings.space.dimensions[index];
  const auto add = [&](report::Line& line, const Candidate& candidate) {
    const double place = candidate.setting.point[index];
    if (place != unused) line.points.push_back({dimension.value_at(place), percent_of(candidate)});
  };
  std::vector<report::Line> lines{{1}, {0}};
  add(lines[0], *findings.leaders.front());
  const std::deque<Candidate>& all = findings.board.candidates;
  for (std::size_t i = 0; i < all.size(); i += 1 + all.size() / most_dots) add(lines[1], all[i]);
  const bool is_logarithmic = dimension.is_logarithmic && dimension.low > 0;
  const Axis x("value", is_logarithmic ? Axis::Unit::count : Axis::Unit::linear_value, {dimension.low, dimension.high});
  const Axis y(score_title, Axis::Unit::linear_value, {0, 100});
  return {dimension.name,
          "A dot is a setting. Lower is better.",
          line_chart(x, y, lines, report::LineStyle::dots),
          {{1, "the winner"}, {0, "all settings"}}};
}

report::Figure choice_figure(const Findings& findings, std::size_t index) {
  const Dimension& dimension = findings.space.dimensions[index];
  std::vector<report::Box> boxes;
  for (std::size_t choice = 0; choice < dimension.choices.size(); ++choice) {
    report::Box box{choice, dimension.choices[choice]};
    for (const Candidate& candidate : findings.board.candidates) {
      if (candidate.setting.point[index] == static_cast<double>(choice)) box.values.push_back(percent_of(candidate));
    }
    if (box.values.empty()) continue;
    box.hollow.resize(box.values.size());
    const auto [least, lower, median, upper, greatest] = compare::Quartiles::of(box.values);
    box.quartiles = {least, lower, median, upper, greatest};
    boxes.push_back(std::move(box));
  }
  return {dimension.name, "A dot is a setting, and a box holds half of them. Further left is better.",
          box_plot({score_title, Axis::Unit::linear_value, {0, 100}}, boxes)};
}

std::string winner_html(const Findings& findings) {
  std::vector<report::Figure> figures;
  for (const auto& [index, effect] : findings.influences) {
    if (effect)
      figures.push_back((findings.space.dimensions[index].is_range() ? range_figure : choice_figure)(findings, index));
  }
  std::string html = fmt::format("<pre class=\"card\" id=\"best\">--algo {}</pre>\n",
                                 html_text(base::shell_word(findings.leaders.front()->setting.spec)));
  if (findings.test) {
    html += fmt::format(
        "<section id=\"test\"><h2>The final test</h2>\n{}<p><a href=\"{}/report.html\">Its own report</a> has the "
        "curves.</p></section>\n",
        table_html(findings.test->rows), test_folder);
  }
  html += fmt::format("<section id=\"parameters\"><h2>What mattered</h2>\n<p class=\"muted\">{}</p>\n{}{}</section>\n",
                      influence_text, table_html(findings.influence_rows()), report::figures_html(figures));
  return html + fmt::format(
                    "<section id=\"leaders\"><h2>The best settings</h2>\n<p class=\"muted\">With the share of all runs "
                    "on the same instance that "
                    "beat theirs. The order also weighs how similar settings did.</p>\n{}</section>\n",
                    table_html(findings.leader_rows()));
}

}  // namespace

std::string tuning_page(const Findings& findings) {
  std::string body = fmt::format("<p class=\"muted\">{}</p>\n", html_text(findings.design_text()));
  for (const std::string& line : findings.cautions())
    body += fmt::format("<p class=\"caution\">{}</p>\n", html_text(line));
  body += fmt::format("<p id=\"verdict\"><b>{}</b></p>\n", report::words_html(findings.verdict_text()));
  if (!findings.leaders.empty()) body += winner_html(findings);
  return report::page_html({"A tuning on " + compare::subject_text(findings.experiment),
                            body,
                            {embedded::chart_style, embedded::figure_style, embedded::compare_style},
                            {}});
}

}  // namespace metaopt::tune
