#include "compare/report/side_by_side.hpp"

#include <fmt/format.h>

#include "compare/report/figures.hpp"
#include "compare/workers/rerun.hpp"
#include "report/html.hpp"

namespace metaopt::compare {
namespace {

/// Recording slows a run, so it gets a time limit of its own.
host::Options rerun_options(const Experiment& experiment, std::size_t contender) {
  host::Options options = experiment.options_of(0, contender, experiment.seed);
  options.push_back({"time-limit", base::to_text(rerun_seconds)});
  return options;
}

}  // namespace

Traces record_side_by_side(const Analysis& analysis, JobRunner& runner) {
  constexpr std::uint64_t most_genes = 32;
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
                if (json.contains("trace")) json.at("trace").get_to(traces[players[index]]);
              }});
  return traces;
}

std::string side_by_side_html(const Experiment& experiment, const Traces& traces) {
  if (traces.empty()) return "";
  std::string players;
  for (const auto& [contender, trace] : traces) {
    players += fmt::format("<div class=\"card\"><h3>{}</h3>{}</div>\n", contender_html(experiment, contender),
                           report::json_element(fmt::format("trace-{}", contender + 1), trace));
  }
  return fmt::format(
      "<section id=\"side-by-side\"><h2>Side by side</h2>\n<p class=\"muted\">The runs with seed {}, a step at a time. "
      "A choice, a move and a generation are each one step but not equal work, so this is no race. Each ends on the "
      "result of its row in runs.csv.{}</p>\n"
      "<noscript>The replay needs JavaScript.</noscript><div class=\"replay-bar\"></div>\n"
      "<div class=\"players\">{}</div></section>\n",
      experiment.seed, traces.size() < experiment.contenders.size() ? " Not every contender is played." : "", players);
}

}  // namespace metaopt::compare
