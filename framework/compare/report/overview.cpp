#include "compare/report/overview.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "compare/report/wording.hpp"
#include "compare/statistics/ranking.hpp"
#include "report/text.hpp"

namespace metaopt::compare {
namespace {

constexpr std::size_t most_ranked = 10;

std::string gap_text(double gap) {
  if (std::isinf(gap)) return "none";
  // A small gap must not look like none.
  return gap != 0 && std::abs(gap) < 1e-4 ? fmt::format("{:.1g}%", 100 * gap) : fmt::format("{:.2f}%", 100 * gap + 0.0);
}

/// What the instance is, and whether anybody solved it.
std::string instance_remark(const Analysis& analysis, std::size_t index) {
  const Facts& facts = analysis.experiment.facts[index];
  const Analysis::OfInstance& instance = analysis.instances[index];
  std::size_t successes = 0;
  std::size_t runs = 0;
  for (const Performance& performance : instance.performances) {
    successes += performance.successes;
    runs += performance.runs.size();
  }
  const std::optional<double> target = analysis.experiment.target(index);
  const std::string outcome = facts.has_front()    ? report::counted(facts.objectives.size(), "objective")
                              : !instance.has_goal ? "no optimum is known"
                              : target             ? fmt::format("{} of {} reached the target, {}", successes,
                                                                 report::counted(runs, "run"), goal_number(*target))
                                       : fmt::format("solved in {} of {}", successes, report::counted(runs, "run"));
  return fmt::format("{}; {}", facts.read_as.empty() ? report::counted(facts.genes, "gene") : facts.read_as, outcome);
}

RankingTable instance_ranking(const Analysis& analysis, std::size_t index) {
  const Analysis::OfInstance& instance = analysis.instances[index];
  const std::vector<Standing> standings = ranking_on(analysis, index);
  RankingTable table{analysis.experiment.instances[index].label,
                     instance_remark(analysis, index),
                     {{"rank", "contender", "median " + analysis.experiment.facts[index].measure()}},
                     {}};
  if (standings.front().gap) table.rows[0].emplace_back("gap to target");
  if (instance.has_goal) table.rows[0].emplace_back("successes");
  const auto succeeds = [](const Performance& performance) { return performance.successes > 0; };
  const bool is_race = std::ranges::count_if(instance.performances, succeeds) > 1;
  if (is_race) {
    table.remark += "; a quicker success ranks higher";
    table.rows[0].push_back(fmt::format("median {} of a success", speed_unit(analysis, index)));
  }
  if (standings.size() > most_ranked) table.remark += fmt::format("; the best {} contenders", most_ranked);
  for (const auto& [contender, rank, gap] : std::span(standings).first(std::min(standings.size(), most_ranked))) {
    const Performance& performance = instance.performances[contender];
    std::vector<std::string> row{fmt::format("{:g}", rank), analysis.experiment.contenders[contender].label,
                                 objective_text(performance.has_results() ? performance.objective.median : infinity)};
    if (gap) row.push_back(gap_text(*gap));
    if (instance.has_goal) row.push_back(fmt::format("{} of {}", performance.successes, performance.runs.size()));
    if (is_race) row.push_back(speed_text(performance, analysis.experiment.by_seconds()));
    table.rows.push_back(std::move(row));
    table.contenders.push_back(contender);
  }
  return table;
}

RankingTable mean_ranking(const Analysis& analysis) {
  const std::vector<Standing> standings = overall_ranking(analysis);
  RankingTable table{
      "All instances", fmt::format("the means over {}", analysis.instances.size()), {{"mean rank", "contender"}}, {}};
  if (standings.front().gap) table.rows[0].emplace_back("mean gap to target");
  for (const auto& [contender, rank, gap] : standings) {
    table.rows.push_back({fmt::format("{:.2f}", rank), analysis.experiment.contenders[contender].label});
    if (gap) table.rows.back().push_back(gap_text(*gap));
    table.contenders.push_back(contender);
  }
  return table;
}

}  // namespace

std::vector<RankingTable> ranking_tables(const Analysis& analysis) {
  std::vector<RankingTable> tables;
  tables.reserve(analysis.instances.size() + 1);
  for (std::size_t i = 0; i < analysis.instances.size(); ++i) tables.push_back(instance_ranking(analysis, i));
  if (tables.size() > 1) tables.push_back(mean_ranking(analysis));
  return tables;
}

}  // namespace metaopt::compare
