#include "compare/report/summary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "compare/report/fairness.hpp"
#include "compare/report/overview.hpp"
#include "compare/report/wording.hpp"
#include "compare/statistics/ranking.hpp"
#include "report/numbers.hpp"
#include "report/table.hpp"

namespace metaopt::compare {
namespace {

constexpr std::size_t most_printed_verdicts = 10;

std::vector<std::string> performance_row(const std::string& label, const Performance& performance, bool has_goal) {
  if (!performance.has_results()) return {label, performance.runs.empty() ? "no runs" : "failed"};
  std::vector<std::string> row{label};
  if (has_goal) {
    row.push_back(fmt::format("{}/{} ({} to {})", performance.successes, performance.runs.size(),
                              report::percent_text(performance.success_interval.low),
                              report::percent_text(performance.success_interval.high)));
    row.push_back(performance.successes > 0 ? report::seconds_text(performance.expected_seconds) : "-");
  }
  row.push_back(fmt::format("{} [{}, {}]", objective_text(performance.objective.median),
                            objective_text(performance.objective.lower), objective_text(performance.objective.upper)));
  row.push_back(report::seconds_text(performance.seconds.median));
  row.push_back(effort_text(performance.effort.median, performance));
  return row;
}

std::string instance_text(const Analysis& analysis, std::size_t index) {
  const Analysis::OfInstance& instance = analysis.instances[index];
  report::Table rows{{analysis.experiment.instances[index].label,
                      analysis.experiment.facts[index].measure() + " [quartiles]", "time", "effort"}};
  if (instance.has_goal) rows[0].insert(rows[0].begin() + 1, {"success (95%)", "expected time"});
  for (std::size_t i = 0; i < instance.performances.size(); ++i) {
    rows.push_back(
        performance_row(analysis.experiment.contenders[i].label, instance.performances[i], instance.has_goal));
  }
  std::string text = report::table_text(rows);
  if (instance.pair_tests.size() > most_printed_verdicts)
    return text + "  The verdicts on all pairs are in report.html.\n";
  for (const PairTest& pair : instance.pair_tests) {
    text += "  " + verdict_text(analysis, index, pair);
    if (pair.tested()) text += fmt::format(" ({})", p_statement(pair.corrected_p));
    text += '\n';
  }
  return text;
}

std::string differences_text(const Experiment& experiment) {
  const std::vector<Setting> differences = setting_differences(experiment);
  std::string text;
  for (std::size_t i = 0; i < experiment.contenders.size(); ++i) {
    report::Table rows;
    for (const auto& [name, values] : differences) {
      if (!values[i].empty()) rows.push_back({name, values[i]});
    }
    if (!rows.empty())
      text += fmt::format("  {}\n{}", experiment.contenders[i].label, report::table_text(rows, "    "));
  }
  if (text.empty()) return "";
  return fmt::format("Settings that differ, whether you gave them or not{}:\n{}\n",
                     text.find(" | ") != std::string::npos ? ", with | between the instances" : "", text);
}

/// Infinity becomes null.
Json quartiles_json(const Quartiles& quartiles) {
  return Json::array({quartiles.least, quartiles.lower, quartiles.median, quartiles.upper, quartiles.greatest});
}

Json performance_json(const Performance& performance, const Facts& facts) {
  Json json;
  json["runs"] = performance.runs.size();
  json["successes"] = performance.successes;
  json["failures"] = performance.failures;
  json["success_interval"] = Json::array({performance.success_interval.low, performance.success_interval.high});
  if (!performance.has_results()) return json;
  json["objective"] = quartiles_json(performance.objective);
  if (facts.has_front()) json["hypervolume"] = quartiles_json(performance.objective);
  json["seconds"] = quartiles_json(performance.seconds);
  json["effort"] = quartiles_json(performance.effort);
  json["unit"] = performance.counts_nodes ? "nodes" : "evaluations";
  json["expected_seconds"] = performance.expected_seconds;
  json["expected_effort"] = performance.expected_effort;
  json["runs_alike"] = performance.runs_alike;
  return json;
}

Json pair_json(const Analysis& analysis, std::size_t instance, const PairTest& pair) {
  Json json;
  json["first"] = analysis.experiment.contenders[pair.first].label;
  json["second"] = analysis.experiment.contenders[pair.second].label;
  json["by"] = analysis.experiment.by_seconds() ? "seconds" : "evaluations";
  if (pair.finding != PairTest::Finding::no_results) json["effect"] = pair.test.effect;
  if (pair.tested()) {
    json["p"] = pair.test.p;
    json["corrected_p"] = pair.corrected_p;
  }
  json["verdict"] = verdict_text(analysis, instance, pair);
  return json;
}

Json overall_json(const Analysis& analysis, const OverallTest& test) {
  Json json{{"chi_squared", test.friedman.chi_squared},
            {"p", test.friedman.p},
            {"critical_difference", test.critical_difference()}};
  const std::vector<Standing> standings = overall_ranking(analysis);
  for (auto first = standings.begin(); first != standings.end(); ++first) {
    for (auto second = first + 1; second != standings.end(); ++second) {
      const double p = test.nemenyi.p(second->rank - first->rank);
      json["pairs"].push_back({{"first", analysis.experiment.contenders[first->contender].label},
                               {"second", analysis.experiment.contenders[second->contender].label},
                               {"p", p},
                               {"differ", test.finds_differences() && p < significance_level}});
    }
  }
  return json;
}

}  // namespace

std::string summary_text(const Analysis& analysis) {
  const Experiment& experiment = analysis.experiment;
  std::string text = fmt::format("{}: {}\n{}{}\n", subject_text(experiment), design_text(experiment),
                                 experiment.problem_summary, experiment.problem_summary.empty() ? "" : "\n");
  for (const RankingTable& table : ranking_tables(analysis)) {
    text += fmt::format("{}: {}\n{}\n", table.title, table.remark, report::table_text(table.rows, "  "));
  }
  if (const std::optional<OverallTest> test = overall_test(analysis)) text += overall_text(*test) + "\n\n";
  text += differences_text(experiment);
  for (std::size_t i = 0; i < analysis.instances.size(); ++i) {
    const std::string goal = goal_text(analysis, i);
    if (i == 0 || goal != goal_text(analysis, i - 1)) text += fmt::format("{}{}\n", i == 0 ? "" : "\n", goal);
    text += "\n" + instance_text(analysis, i);
  }
  text += fmt::format("\n{}, time and effort are medians.{}\n", experiment.facts[0].measure_heading(),
                      experiment.facts[0].has_front() ? "" : " Expected time is that of all runs, per success.");
  for (const auto& lines : {cautions(analysis), failure_lines(analysis)}) {
    for (const std::string& line : lines) text += line + "\n";
  }
  return text;
}

Json summary_json(const Analysis& analysis) {
  const Experiment& experiment = analysis.experiment;
  Json json;
  json["format"] = 1;
  json["problem"] = fmt::format("{}", fmt::join(experiment.problems, ", "));
  json["seed"] = experiment.seed;
  json["runs"] = experiment.runs;
  json["by"] = experiment.by_seconds() ? "seconds" : "evaluations";
  json["complete"] = analysis.runs_done == experiment.total_runs();
  for (std::size_t i = 0; i < analysis.instances.size(); ++i) {
    Json& instance = json["instances"][experiment.instances[i].label];
    instance["goal"] = goal_text(analysis, i);
    instance["has_goal"] = analysis.instances[i].has_goal;
    if (experiment.facts[i].has_front()) instance["reference"] = experiment.facts[i].reference;
    for (std::size_t contender = 0; contender < experiment.contenders.size(); ++contender) {
      instance["contenders"][experiment.contenders[contender].label] =
          performance_json(analysis.instances[i].performances[contender], experiment.facts[i]);
    }
    for (const auto& [contender, rank, gap] : ranking_on(analysis, i)) {
      Json& entry = instance["contenders"][experiment.contenders[contender].label];
      entry["rank"] = rank;
      if (gap) entry["gap"] = *gap;
    }
    Json& pairs = instance["pairs"] = Json::array();
    for (const PairTest& pair : analysis.instances[i].pair_tests) pairs.push_back(pair_json(analysis, i, pair));
  }
  for (const auto& [contender, rank, gap] : overall_ranking(analysis)) {
    Json& entry =
        json["ranking"].emplace_back(Json{{"contender", experiment.contenders[contender].label}, {"mean_rank", rank}});
    if (gap) entry["mean_gap"] = *gap;
  }
  if (const std::optional<OverallTest> test = overall_test(analysis)) json["friedman"] = overall_json(analysis, *test);
  json["differences"] = Json::object();
  for (const Setting& difference : setting_differences(experiment)) {
    for (std::size_t i = 0; i < difference.values.size(); ++i) {
      const std::string& value = difference.values[i];
      json["differences"][difference.name][experiment.contenders[i].label] = value.empty() ? Json() : Json(value);
    }
  }
  json["cautions"] = cautions(analysis);
  return json;
}

}  // namespace metaopt::compare
