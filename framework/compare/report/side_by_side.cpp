#include "compare/report/side_by_side.hpp"

#include <fmt/format.h>

#include "compare/report/figures.hpp"
#include "compare/report/wording.hpp"
#include "compare/workers/rerun.hpp"
#include "embedded/chart_style.hpp"
#include "embedded/compare_script.hpp"
#include "embedded/compare_style.hpp"
#include "embedded/figure_style.hpp"
#include "replay/page.hpp"
#include "report/html.hpp"

namespace metaopt::compare {
namespace {

/// Recording slows a run, so it gets a time limit of its own.
host::Options rerun_options(const Experiment& experiment, std::size_t contender) {
  host::Options options = experiment.options_of(0, experiment.contenders[contender], experiment.seed);
  options.push_back({"time-limit", base::to_text(rerun_seconds)});
  return options;
}

}  // namespace

Traces record_side_by_side(const Analysis& analysis, JobRunner& runner) {
  constexpr std::uint64_t most_genes = 100;
  constexpr std::size_t most_players = 6;
  const Experiment& experiment = analysis.experiment;
  if (experiment.instances.size() > 1 || experiment.facts[0].genes > most_genes || experiment.facts[0].has_front())
    return {};
  std::vector<std::size_t> players;
  for (std::size_t i = 0; i < experiment.contenders.size() && players.size() < most_players; ++i) {
    const std::vector<const Run*>& runs = analysis.instances[0].performances[i].runs;
    if (!runs.empty() && runs.front()->seed == experiment.seed && !runs.front()->failed()) players.push_back(i);
  }
  Traces traces;
  runner.run({"replays", players.size(),
              [&](std::size_t index) {
                const Run& row = *analysis.instances[0].performances[players[index]].runs.front();
                return Job{Job::Task::record, rerun_options(experiment, players[index]), dumped(row.json())};
              },
              [&](std::size_t index, const Answer& answer) {
                const Json json = answer.json();
                if (json.contains("trace"))
                  traces[players[index]] = {json.value("trace", ""), json.value("space", ""),
                                            json.value("pruning", "")};
              }});
  return traces;
}

std::string side_by_side_html(const Experiment& experiment, const Traces& traces) {
  if (traces.empty()) return "";
  std::string players;
  for (const auto& [contender, played] : traces) {
    players += fmt::format("<div class=\"card\"><h3>{}</h3>{}<p class=\"proportions\">{} {}</p></div>\n",
                           contender_html(experiment, contender),
                           report::json_element(fmt::format("trace-{}", contender + 1), played.trace),
                           report::html_text(played.space), report::html_text(played.pruning));
  }
  return fmt::format(
      "<section id=\"side-by-side\"><h2>Side by side</h2>\n"
      "<noscript>The replay needs JavaScript.</noscript><div class=\"replay-bar\"></div>\n"
      "<div class=\"players\">{}</div>\n<p class=\"muted\">These are the runs with seed {}, each after the same number "
      "of "
      "tests. A test is one choice that backtracking tries, or one whole candidate that another search scores. They do "
      "not take equally long. Each run ends on the result of its row in runs.csv.{}</p></section>\n",
      players, experiment.seed, traces.size() < experiment.contenders.size() ? " Not every contender is played." : "");
}

std::string side_by_side_page(const Experiment& experiment, const Traces& traces) {
  return report::page_html(
      {"A comparison on " + subject_text(experiment),
       side_by_side_html(experiment, traces),
       {replay::player_style(), embedded::chart_style, embedded::figure_style, embedded::compare_style},
       {replay::player_script(), embedded::compare_script}});
}

}  // namespace metaopt::compare
