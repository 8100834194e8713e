#include "compare/summary.hpp"

#include <fmt/format.h>

#include "compare/wording.hpp"
#include "report/text.hpp"

namespace metaopt::compare {
namespace {

constexpr std::size_t most_printed_verdicts = 10;

std::vector<std::string> standing_row(const std::string& label, const Standing& standing, bool has_goal) {
  if (!standing.has_results()) return {label, standing.runs.empty() ? "no runs" : "failed"};
  std::vector<std::string> row{label};
  if (has_goal) {
    row.push_back(fmt::format("{}/{} ({} to {})", standing.successes, standing.runs.size(),
                              percent_text(standing.success_interval.low),
                              percent_text(standing.success_interval.high)));
    row.push_back(standing.successes > 0 ? seconds_text(standing.expected_seconds) : "-");
  }
  row.push_back(fmt::format("{} [{}, {}]", objective_text(standing.objective.median),
                            objective_text(standing.objective.lower), objective_text(standing.objective.upper)));
  row.push_back(seconds_text(standing.seconds.median));
  row.push_back(effort_text(standing.effort.median, standing));
  return row;
}

std::string instance_text(const Analysis& analysis, std::size_t index) {
  const Analysis::OfInstance& instance = analysis.instances[index];
  report::Table rows{{analysis.experiment.instances[index].label, "objective [quartiles]", "time", "effort"}};
  if (instance.has_goal) rows[0].insert(rows[0].begin() + 1, {"success (95%)", "expected time"});
  for (std::size_t i = 0; i < instance.standings.size(); ++i) {
    rows.push_back(standing_row(analysis.experiment.contenders[i].label, instance.standings[i], instance.has_goal));
  }
  std::string text = report::table_text(rows);
  if (instance.duels.size() > most_printed_verdicts) return text;
  for (const Duel& duel : instance.duels) {
    text += "  " + verdict_text(analysis, index, duel);
    if (duel.tested()) text += fmt::format(" (p {}{})", duel.corrected_p < 0.001 ? "" : "= ", p_text(duel.corrected_p));
    text += '\n';
  }
  return text;
}

/// Infinity becomes null.
Json quartiles_json(const Quartiles& quartiles) {
  return Json::array({quartiles.least, quartiles.lower, quartiles.median, quartiles.upper, quartiles.greatest});
}

Json standing_json(const Standing& standing) {
  Json json;
  json["runs"] = standing.runs.size();
  json["successes"] = standing.successes;
  json["failures"] = standing.failures;
  json["success_interval"] = Json::array({standing.success_interval.low, standing.success_interval.high});
  if (!standing.has_results()) return json;
  json["objective"] = quartiles_json(standing.objective);
  json["seconds"] = quartiles_json(standing.seconds);
  json["effort"] = quartiles_json(standing.effort);
  json["unit"] = standing.counts_nodes ? "nodes" : "evaluations";
  json["expected_seconds"] = standing.expected_seconds;
  json["expected_effort"] = standing.expected_effort;
  json["runs_alike"] = standing.runs_alike;
  return json;
}

Json duel_json(const Analysis& analysis, std::size_t instance, const Duel& duel) {
  Json json;
  json["first"] = analysis.experiment.contenders[duel.first].label;
  json["second"] = analysis.experiment.contenders[duel.second].label;
  json["by"] = duel.by_seconds ? "seconds" : "evaluations";
  if (duel.finding != Duel::Finding::no_results) json["effect"] = duel.test.effect;
  if (duel.tested()) {
    json["p"] = duel.test.p;
    json["corrected_p"] = duel.corrected_p;
  }
  json["verdict"] = verdict_text(analysis, instance, duel);
  return json;
}

}  // namespace

std::string summary_text(const Analysis& analysis) {
  std::string text = fmt::format("{}: {}\n", analysis.experiment.problem, design_text(analysis.experiment));
  for (std::size_t i = 0; i < analysis.instances.size(); ++i) {
    const std::string goal = goal_text(analysis, i);
    if (i == 0 || goal != goal_text(analysis, i - 1)) text += fmt::format("{}{}\n", i == 0 ? "" : "\n", goal);
    text += "\n" + instance_text(analysis, i);
  }
  text += "\nObjective, time and effort are medians. Expected time is that of all runs, per success.\n";
  for (const auto& lines : {cautions(analysis), failure_lines(analysis)}) {
    for (const std::string& line : lines) text += line + "\n";
  }
  return text;
}

Json summary_json(const Analysis& analysis) {
  const Experiment& experiment = analysis.experiment;
  Json json;
  json["format"] = 1;
  json["problem"] = experiment.problem;
  json["seed"] = experiment.seed;
  json["runs"] = experiment.runs;
  json["complete"] = analysis.runs_done == experiment.total_runs();
  for (std::size_t i = 0; i < analysis.instances.size(); ++i) {
    Json& instance = json["instances"][experiment.instances[i].label];
    instance["goal"] = goal_text(analysis, i);
    instance["has_goal"] = analysis.instances[i].has_goal;
    for (std::size_t contender = 0; contender < experiment.contenders.size(); ++contender) {
      instance["contenders"][experiment.contenders[contender].label] =
          standing_json(analysis.instances[i].standings[contender]);
    }
    Json& pairs = instance["pairs"] = Json::array();
    for (const Duel& duel : analysis.instances[i].duels) pairs.push_back(duel_json(analysis, i, duel));
  }
  return json;
}

}  // namespace metaopt::compare
