#include "compare/report/page.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/shell_word.hpp"
#include "compare/report/fairness.hpp"
#include "compare/report/figures.hpp"
#include "compare/report/overview.hpp"
#include "compare/report/wording.hpp"
#include "embedded/chart_style.hpp"
#include "embedded/compare_guide.hpp"
#include "embedded/compare_script.hpp"
#include "embedded/compare_style.hpp"
#include "embedded/figure_style.hpp"
#include "replay/page.hpp"
#include "report/html.hpp"
#include "report/numbers.hpp"
#include "report/text.hpp"

namespace metaopt::compare {
namespace {

using report::html_text;

/// A figure, with a lesser one below it. On a phone the heading stands beside it.
struct Cell {
  const char* heading;
  std::string main;
  std::string minor;
};

std::string success_bar(const Performance& performance) {
  const double share = static_cast<double>(performance.successes) / static_cast<double>(performance.runs.size());
  return fmt::format(
      R"(<svg class="interval" viewBox="-4 -4 108 8" aria-hidden="true"><path class="track" d="M0 0H100"/>)"
      R"(<path class="span" d="M{:.1f} 0H{:.1f}"/><circle cx="{:.1f}" r="3.5"/></svg>)",
      100 * performance.success_interval.low, 100 * performance.success_interval.high, 100 * share);
}

std::vector<Cell> performance_cells(const Performance& performance, bool has_goal, const Facts& facts) {
  const auto spread = [](const char* heading, const Quartiles& quartiles, const auto& text) {
    const bool varies = text(quartiles.lower) != text(quartiles.upper);
    return Cell{heading, text(quartiles.median), varies ? text(quartiles.lower) + " to " + text(quartiles.upper) : ""};
  };
  std::vector<Cell> cells;
  if (has_goal) {
    cells.push_back({"Success",
                     fmt::format("{}/{} {}", performance.successes, performance.runs.size(), success_bar(performance)),
                     report::percent_text(performance.success_interval.low) + " to " +
                         report::percent_text(performance.success_interval.high)});
    cells.push_back(
        {"Expected time", performance.successes > 0 ? report::seconds_text(performance.expected_seconds) : "no success",
         std::isinf(performance.expected_effort) ? "" : effort_text(performance.expected_effort, performance)});
  }
  cells.push_back(spread(facts.measure_heading(), performance.objective, objective_text));
  cells.push_back(spread("Time", performance.seconds, report::seconds_text));
  cells.push_back(spread("Effort", performance.effort, [&](double effort) {
    const std::string text = effort_text(effort, performance);
    return text.substr(0, text.find(' '));
  }));
  cells.back().main = effort_text(performance.effort.median, performance);
  return cells;
}

std::string performance_table(const Analysis& analysis, std::size_t index) {
  const Analysis::OfInstance& instance = analysis.instances[index];
  std::string headings;
  std::string rows;
  for (std::size_t i = 0; i < instance.performances.size(); ++i) {
    const Performance& performance = instance.performances[i];
    std::string remark = performance.runs_alike ? "all runs look alike" : "";
    if (performance.failures > 0)
      remark = fmt::format("{} of {} failed", performance.failures, report::counted(performance.runs.size(), "run"));
    rows +=
        fmt::format(R"(<tr><th scope="row">{}<small>{}</small></th>)", contender_html(analysis.experiment, i), remark);
    if (performance.has_results()) {
      headings.clear();
      for (const auto& [heading, main, minor] :
           performance_cells(performance, instance.has_goal, analysis.experiment.facts[index])) {
        headings += fmt::format(R"(<th scope="col">{}</th>)", heading);
        rows += fmt::format(R"(<td data-heading="{}">{}<small>{}</small></td>)", heading, main, minor);
      }
    } else {
      rows += fmt::format(R"(<td colspan="{}">no results</td>)", instance.has_goal ? 5 : 3);
    }
    rows += "</tr>\n";
  }
  return fmt::format(
      "<div class=\"card scrolls\" tabindex=\"0\"><table class=\"performances\"><thead><tr><th "
      "scope=\"col\">Contender</th>{}</tr></thead>\n"
      "<tbody>{}</tbody></table><p class=\"note\">{}{}, time and effort are medians, with the quartiles below "
      "where they differ.</p></div>\n",
      headings, rows, instance.has_goal ? "Success has its 95% interval. " : "",
      analysis.experiment.facts[index].measure_heading());
}

std::string pair_table(const Analysis& analysis, std::size_t index) {
  std::string rows;
  for (const PairTest& pair : analysis.instances[index].pair_tests) {
    const bool decided = pair.tested() && pair.finding != PairTest::Finding::undecided;
    const bool swapped = pair.leader() != pair.first && pair.finding != PairTest::Finding::no_results;
    rows += fmt::format(
        R"(<tr class="{}"><th scope="row"><span>{}</span> <span>{}</span></th><td class="verdict">{}</td>)"
        R"(<td data-heading="Effect A">{}</td><td data-heading="p">{}</td><td data-heading="Corrected p">{}</td></tr>)",
        decided ? "decided" : "open", contender_html(analysis.experiment, swapped ? pair.second : pair.first),
        contender_html(analysis.experiment, swapped ? pair.first : pair.second),
        report::words_html(verdict_text(analysis, index, pair)),
        pair.finding == PairTest::Finding::no_results
            ? "–"
            : fmt::format("{:.3f}", std::max(pair.test.effect, 1 - pair.test.effect)),
        pair.tested() ? html_text(p_text(pair.test.p)) : "–",
        pair.tested() ? html_text(p_text(pair.corrected_p)) : "–");
  }
  if (rows.empty()) return "";
  const std::string correction =
      analysis.tests > 1 ? fmt::format(", with Holm's correction for the {} tests on this page", analysis.tests) : "";
  return fmt::format(
      "<div class=\"card scrolls\" tabindex=\"0\"><table "
      "class=\"pairs\"><thead><tr><th>Pair</th><th>Verdict</th><th>Effect A</th>"
      "<th>p</th><th>Corrected p</th></tr></thead>\n<tbody>{}</tbody></table><p class=\"note\">A is the chance that a "
      "run of the first beats a run of the second. The test is Mann-Whitney's{}.</p></div>\n",
      rows, correction);
}

std::string ranking_html(const Analysis& analysis, const RankingTable& table, std::size_t index) {
  std::string rows;
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    rows += "<tr>";
    for (std::size_t column = 0; column < table.rows[row].size(); ++column) {
      const std::string cell = row > 0 && column == 1 ? contender_html(analysis.experiment, table.contenders[row - 1])
                                                      : html_text(table.rows[row][column]);
      rows += row == 0     ? fmt::format("<th scope=\"col\">{}", cell)
              : column < 2 ? fmt::format("<td>{}", cell)
                           : fmt::format("<td data-heading=\"{}\">{}", table.rows[0][column], cell);
    }
  }
  std::string title = html_text(table.title);
  if (index < analysis.instances.size()) title = fmt::format(R"(<a href="#instance-{}">{}</a>)", index + 1, title);
  return fmt::format(
      "<figure class=\"card\"><h3>{} <small>{}</small></h3><table class=\"ranking\">{}</table></figure>\n", title,
      html_text(table.remark), rows);
}

std::string overview_html(const Analysis& analysis) {
  std::string figures;
  std::size_t index = 0;
  for (const RankingTable& table : ranking_tables(analysis)) figures += ranking_html(analysis, table, index++);
  return fmt::format(
      "<section id=\"overview\"><h2>Ranking</h2>\n<p class=\"muted\">A rank is only an order. The verdicts below say "
      "which differences are more than chance.</p>\n<div class=\"figures rankings\">{}</div>{}</section>\n",
      figures, report::figures_html(rank_figures(analysis)));
}

std::string settings_html(const Experiment& experiment, const std::vector<Setting>& settings) {
  std::string rows;
  for (std::size_t i = 0; i < experiment.contenders.size(); ++i) {
    std::string own;
    for (const auto& [name, values] : settings) {
      if (!values[i].empty())
        own += fmt::format("<span>{} <b>{}</b></span> ", html_text(name), report::words_html(values[i]));
    }
    if (!own.empty()) rows += fmt::format("<dt>{}<dd>{}", contender_html(experiment, i), own);
  }
  return fmt::format("<dl class=\"card settings\">{}</dl>", rows);
}

std::string differences_html(const Experiment& experiment) {
  const std::vector<Setting> differences = setting_differences(experiment);
  std::string all = fmt::format("<details><summary>All settings in force</summary>{}</details>\n",
                                settings_html(experiment, settings_in_force(experiment)));
  if (differences.empty()) return all;
  return fmt::format(
      "<section id=\"settings\"><h2>Settings that differ</h2>\n<p class=\"muted\">Those that you gave, and the "
      "defaults that follow. Values with | between them are for each instance in turn.</p>\n{}</section>\n{}",
      settings_html(experiment, differences), all);
}

/// Many would bury the ranking, so those beyond the first few of each sort are folded away.
std::string cautions_html(const Analysis& analysis) {
  constexpr std::size_t most_shown = 3;
  std::string html;
  for (const auto& lines : {cautions(analysis), failure_lines(analysis)}) {
    for (std::size_t i = 0; i < lines.size(); ++i) {
      if (i == most_shown) html += fmt::format("<details><summary>{} more</summary>", lines.size() - i);
      html += fmt::format("<p class=\"caution\">{}</p>\n", html_text(lines[i]));
    }
    if (lines.size() > most_shown) html += "</details>\n";
  }
  return html;
}

/// The command that repeats the first run of the first contender.
std::string repeating_command(const Experiment& experiment) {
  std::string command = "metaopt";
  for (const auto& [name, value] : experiment.options_of(0, experiment.contenders[0], experiment.seed)) {
    command += " " + base::shell_word("--" + name);
    if (value) command += (value->starts_with('-') ? "=" : " ") + base::shell_word(*value);
  }
  return experiment.plugins.empty() ? command : command + " --plugin ...";
}

}  // namespace

std::string report_html(const Analysis& analysis, const Traces& traces) {
  const Experiment& experiment = analysis.experiment;
  std::string body = fmt::format("<p class=\"muted\">{} {}</p>\n", html_text(experiment.problem_summary),
                                 html_text(design_text(experiment)));
  body += cautions_html(analysis);
  body += overview_html(analysis) + differences_html(experiment);
  body += side_by_side_html(experiment, traces);
  if (const std::string figures = report::figures_html(size_figures(analysis)); !figures.empty()) {
    body += fmt::format("<section id=\"sizes\"><h2>Effort against size</h2>\n{}</section>\n", figures);
  }
  for (std::size_t i = 0; i < experiment.instances.size(); ++i) {
    body += fmt::format("<section id=\"instance-{}\"><h2>{}</h2>\n<p class=\"muted\">{}</p>\n{}{}{}</section>\n", i + 1,
                        html_text(experiment.instances[i].label), html_text(goal_text(analysis, i)),
                        performance_table(analysis, i), report::figures_html(instance_figures(analysis, i)),
                        pair_table(analysis, i));
  }
  body += fmt::format(
      "<section id=\"guide\">{}<p>Every run is a row of runs.csv, and can be repeated with its seed:</p>\n"
      "<pre class=\"card\">{}</pre></section>\n",
      embedded::compare_guide, html_text(storable(repeating_command(experiment))));
  report::Page page{"A comparison on " + subject_text(experiment),
                    std::move(body),
                    {embedded::chart_style, embedded::figure_style, embedded::compare_style},
                    {}};
  if (!traces.empty()) {
    page.styles.insert(page.styles.begin(), replay::player_style());
    page.scripts = {replay::player_script(), embedded::compare_script};
  }
  return report::page_html(page);
}

}  // namespace metaopt::compare
