#include "replay/page.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <metaopt/detail/only_constraints.hpp>
#include <vector>

#include "embedded/curve_chart_script.hpp"
#include "embedded/elements_script.hpp"
#include "embedded/replay_charts.hpp"
#include "embedded/replay_controls.hpp"
#include "embedded/replay_front.hpp"
#include "embedded/replay_front_plots.hpp"
#include "embedded/replay_generation.hpp"
#include "embedded/replay_genes.hpp"
#include "embedded/replay_grid.hpp"
#include "embedded/replay_mating.hpp"
#include "embedded/replay_player.hpp"
#include "embedded/replay_population.hpp"
#include "embedded/replay_solution.hpp"
#include "embedded/replay_start.hpp"
#include "embedded/replay_status.hpp"
#include "embedded/replay_style.hpp"
#include "embedded/replay_timeline.hpp"
#include "embedded/replay_tree.hpp"
#include "report/front_text.hpp"
#include "report/html.hpp"
#include "report/model_text.hpp"
#include "report/text.hpp"

namespace metaopt::replay {
namespace {

std::string folded_table(std::string_view title, const base::Record& record) {
  std::string rows;
  for (const auto& [name, value] : record) {
    const std::string text = base::to_text(value);
    if (!text.empty()) rows += fmt::format("<tr><th>{}<td>{}\n", report::html_text(name), report::html_text(text));
  }
  return fmt::format("<details class=\"record\"><summary>{}</summary><table>\n{}</table></details>\n", title, rows);
}

base::Record outcome_of(const host::Result& result) {
  base::Record record{{"status", std::string(name_of(result.status))}, {"stop", std::string(name_of(result.stop))}};
  if (result.best) {
    if (!detail::has_only_constraints(*result.best->problem))
      record.push_back({"objective", base::number_datum(result.best->objective)});
    record.push_back({"feasible", result.best->feasible});
    if (!result.best->verified) record.push_back({"verified", false});
    if (std::string broken = report::broken_constraints(*result.best); !broken.empty()) {
      record.push_back({"constraints", std::move(broken)});
    }
    record.insert(record.end(), result.best->measures.begin(), result.best->measures.end());
  }
  for (const auto& row : result.front ? report::front_rows(*result.front) : report::Table())
    record.push_back({row[0], row[1]});
  if (result.failure) record.push_back({"error", host::message_of(result.failure)});
  record.insert(record.end(), result.figures.begin(), result.figures.end());
  for (const std::string& spec : result.chosen) record.push_back({"chosen", spec});
  for (const auto& [name, flags] : result.set_by_operators) record.push_back({"set by " + name, flags});
  record.push_back({result.counts_generations ? "generations" : "iterations", result.iterations});
  record.push_back({"evaluations", result.evaluations});
  return record;
}

}  // namespace

std::string_view player_style() { return embedded::replay_style; }

std::string_view player_script() {
  using namespace embedded;
  // One scope, so that the parts see each other and the page sees only what they export.
  static const std::string script = fmt::format(
      "(() => {{\n\"use strict\";\n{}}})();\n",
      fmt::join(std::vector<std::string_view>{elements_script, curve_chart_script, replay_controls, replay_genes,
                                              replay_grid, replay_solution, replay_status, replay_timeline,
                                              replay_population, replay_mating, replay_generation, replay_tree,
                                              replay_charts, replay_player, replay_front_plots, replay_front},
                ""));
  return script;
}

std::string replay_html(const host::Result& result, std::string_view trace) {
  return report::page_html({.title = fmt::format("{} on {}", result.algorithm, result.problem),
                            .body = "<noscript>The replay needs JavaScript.</noscript>\n<main id=\"replay\"></main>\n" +
                                    folded_table("Result", outcome_of(result)) +
                                    folded_table("Settings", result.config) + report::json_element("trace", trace),
                            .styles = {player_style()},
                            .scripts = {player_script(), embedded::replay_start}});
}

}  // namespace metaopt::replay
