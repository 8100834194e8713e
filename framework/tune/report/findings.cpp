#include "tune/report/findings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compare/report/wording.hpp"
#include "report/numbers.hpp"

namespace metaopt::tune {
namespace {

std::string range_text(const Dimension& dimension) {
  if (!dimension.is_range()) return report::counted(dimension.choices.size(), "choice");
  return fmt::format("{}..{}{}", dimension.low, dimension.high, dimension.is_logarithmic ? ", log scale" : "");
}

/// Without the ranges and choices that it has inside, which have rows of their own.
std::string chosen_text(const Dimension& dimension, double place) {
  if (place == unused) return "not used";
  const std::string text = dimension.text_at(place);
  const bool has_more =
      !dimension.is_range() && (text.find("..") != std::string::npos || text.find('|') != std::string::npos);
  return has_more ? text.substr(0, text.find_first_of(": ")) : text;
}

}  // namespace

Findings::Findings(const compare::Experiment& of, const Space& within, const Races& races, const compare::Runs& all,
                   bool is_unseen)
    : experiment(of), space(within), board(races.board()), runs(all), tests_unseen(is_unseen) {
  constexpr std::size_t most_leaders = 5;
  for (const std::size_t index : races.leaders(most_leaders)) leaders.push_back(&board.candidates[index]);
  if (!leaders.empty()) influences = tune::influences(space, board);
}

std::string Findings::design_text() const {
  return fmt::format("{} raced in {}, with seed {}. {}", report::counted(board.candidates.size(), "setting"),
                     report::counted(runs.size(), "run"), experiment.seed, compare::budget_text(experiment));
}

std::string Findings::verdict_text() const {
  if (leaders.empty()) return "No run has given a result, so there is no winner.";
  if (!is_complete()) return "The tuning is not finished, and the best so far is untested. The same command goes on.";
  if (!test)
    return fmt::format("The defaults, \"{}\", have won, so nothing is better and there is no test.", space.defaults);
  if (!test->has_results) return "The winner is no better than the defaults: it failed in every run of the final test.";
  const std::string where = fmt::format("In {} {}", report::counted(2 * test->runs, "run"),
                                        tests_unseen ? "on the test instances" : "with fresh seeds");
  const std::string defaults = fmt::format("the defaults, \"{}\"", space.defaults);
  if (test->are_alike) return fmt::format("The winner is no better than {}. {}, they always tie.", defaults, where);
  const std::string figures = fmt::format("{}, it is ahead in {} of pairings ({}).", where,
                                          report::percent_text(test->effect), compare::p_statement(test->p));
  switch (test->verdict()) {
    case FinalTest::Verdict::better:
      return fmt::format("The winner is better than {}. {}", defaults, figures);
    case FinalTest::Verdict::worse:
      return fmt::format("The winner is no better than {}. It is worse, so keep the defaults. {}", defaults, figures);
    default:
      return fmt::format("As far as the test can tell, the winner is no better than {}. {}{}", defaults, figures,
                         test->effect > 0.5 ? " That may be chance." : "");
  }
}

report::Table Findings::influence_rows() const {
  report::Table rows{{"parameter", "importance", "winner's value", "tried"}};
  for (const auto& [index, effect] : influences) {
    const Dimension& dimension = space.dimensions[index];
    rows.push_back({dimension.name, effect ? fmt::format("{:.0f}%", 100 * *effect) : "too few runs",
                    chosen_text(dimension, leaders.front()->setting.point[index]), range_text(dimension)});
  }
  return rows;
}

report::Table Findings::leader_rows() const {
  report::Table rows{{"setting", "runs", "beaten by"}};
  for (const Candidate* leader : leaders)
    rows.push_back({leader->setting.spec, report::grouped(leader->runs),
                    report::percent_text(std::clamp(leader->score, 0.0, 1.0))});
  return rows;
}

std::vector<std::string> Findings::cautions() const {
  constexpr std::size_t most_causes = 3;
  std::vector<std::string> lines;
  std::set<std::string> causes;
  const auto failures = std::ranges::count_if(runs, [](const auto& entry) { return entry.second.failed(); });
  if (failures > 0)
    lines.push_back(fmt::format("{} of {} failed. A setting that fails is dropped.", failures,
                                report::counted(runs.size(), "run")));
  for (const auto& [key, run] : runs) {
    if (run.failed() && causes.size() < most_causes && causes.insert(run.error).second)
      lines.push_back(
          fmt::format("\"{}\" failed on {} with seed {}: {}", run.algorithm, run.instance, run.seed, run.error));
  }
  const auto idle = std::ranges::count_if(runs, [](const auto& entry) {
    const compare::Run& run = entry.second;
    return !run.failed() && !run.success && run.iterations == 0;
  });
  if (4 * idle > std::ssize(runs)) {
    lines.push_back(
        fmt::format("{} of {} finished no iteration. Such a result comes from the start, and says nothing of the "
                    "operators; give each run a larger budget.",
                    idle, report::counted(runs.size(), "run")));
  }
  if (!test) return lines;
  std::set<std::string> met;
  for (const auto& [key, run] : runs) met.insert(run.instance);
  if (met.size() < experiment.instances.size())
    lines.push_back(fmt::format("The races met only {} of the {} instances.", met.size(), experiment.instances.size()));
  if (2 * runs.size() < experiment.runs) {
    lines.emplace_back("The races ended early, since no other setting was left that could win.");
  } else if (8 * test->runs > runs.size() && test->rows.size() > 5) {
    lines.push_back(
        fmt::format("The final test took {} of the runs, since it has to run each of its instances.", 2 * test->runs));
  }
  lines.insert(lines.end(), test->failures.begin(), test->failures.end());
  if (!tests_unseen) lines.emplace_back("The test had the same instances as the tuning; --test gives it others.");
  return lines;
}

}  // namespace metaopt::tune
