#include "compare/report/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "compare/experiment/success_rule.hpp"
#include "compare/report/fairness.hpp"
#include "compare/statistics/merit.hpp"
#include "report/numbers.hpp"
#include "report/text.hpp"

namespace metaopt::compare {
namespace {

/// In what the winner of a pair is better.
std::string advantage(const Performance& one, const Performance& other, bool by_seconds) {
  if (one.successes + other.successes == 0 && one.failures + other.failures == 0) {
    return !one.runs.empty() && one.runs.front()->front ? "finds better fronts than" : "finds better solutions than";
  }
  if (one.successes < one.runs.size() || other.successes < other.runs.size()) return "does better than";
  if (by_seconds) return "is faster than";
  if (one.counts_nodes != other.counts_nodes) return "needs fewer tests than";
  return one.counts_nodes ? "tests fewer choices than" : "needs fewer evaluations than";
}

bool mixes_units(const Analysis::OfInstance& instance) {
  const auto has = [&](bool nodes) {
    return std::ranges::any_of(instance.performances, [&](const Performance& performance) {
      return performance.has_results() && performance.counts_nodes == nodes;
    });
  };
  return has(true) && has(false);
}

/// Whether a verdict rests on times that the machine's other work can easily double.
bool times_tiny_runs(const Analysis::OfInstance& instance) {
  const auto tiny = [&](std::size_t contender) {
    return instance.performances[contender].successes > 0 &&
           instance.performances[contender].seconds_to_goal.median < 1e-3;
  };
  return std::ranges::any_of(instance.pair_tests,
                             [&](const PairTest& pair) { return tiny(pair.first) && tiny(pair.second); });
}

std::string target_text(double target, const Run* proof, const Facts& facts) {
  std::string text = fmt::format("Success is reaching the target, {}.", goal_number(target));
  if (proof != nullptr && !proof->objective) {
    return fmt::format("{} But {} proved that there is no solution.", text, proof->algorithm);
  }
  const std::optional<double> best = proof != nullptr ? proof->objective : facts.best_possible;
  if (!best || reaches(*best, target, facts)) return text;
  return fmt::format("{} But no solution can beat {}.", text, goal_number(*best));
}

std::string success_text(const Analysis::OfInstance& instance, const Facts& facts) {
  const Run* proof = instance.proof;
  if (facts.satisfaction) return "Success is a solution, which has objective 0, or finishing an exhaustive search.";
  if (proof != nullptr && !proof->objective) {
    return fmt::format("{} proved that there is no solution, so only such a proof succeeds.", proof->algorithm);
  }
  if (instance.timed_by_curves) {
    return fmt::format(
        "Success is reaching {}, which {} proved optimal. Expected time and the verdicts count every run until it "
        "reached that value; time and effort are of whole runs, with any proof.",
        goal_number(*proof->objective), proof->algorithm);
  }
  if (proof != nullptr) {
    return fmt::format("Success is reaching {}, which no solution can beat.", goal_number(*proof->objective));
  }
  if (instance.has_goal) return "Success is finishing an exhaustive search.";
  const std::string bound =
      facts.best_possible
          ? fmt::format("No solution can beat {}, but no run reached that, and it may be out of reach. ",
                        objective_text(*facts.best_possible))
          : "";
  return bound + "With no proved optimum and no --target, there is no success to count.";
}

/// A line if some run has done better than a proof allows.
std::optional<std::string> refutation(const Analysis::OfInstance& instance, const Facts& facts) {
  const Run* proof = instance.proof;
  if (proof == nullptr) return std::nullopt;
  for (const Performance& performance : instance.performances) {
    for (const Run* run : performance.runs) {
      if (!run->feasible || !run->objective) continue;
      if (proof->objective && reaches(*proof->objective, *run->objective, facts)) continue;
      return fmt::format(
          "On {}, {} found {} with seed {}, which {} had ruled out. Run `metaopt check` on your plugins.",
          run->instance, run->algorithm, goal_number(*run->objective), run->seed, proof->algorithm);
    }
  }
  return std::nullopt;
}

}  // namespace

std::string objective_text(double objective) {
  if (std::isinf(objective)) return "none";
  if (std::abs(objective) >= 1e5 && std::abs(objective) < 1e15)
    return fmt::format("{}", std::round(objective * 100) / 100);
  return fmt::format("{:.{}g}", objective + 0.0, std::abs(objective) < 1e-3 ? 4 : 7);
}

std::string goal_number(double objective) { return fmt::format("{:.15g}", objective + 0.0); }

std::string effort_text(double effort, const Performance& performance) {
  return report::counted(std::llround(std::min(effort, 1e18)), performance.counts_nodes ? "node" : "evaluation");
}

std::string p_text(double p) { return p < 0.001 ? "< 0.001" : fmt::format("{:.3f}", p); }

std::string p_statement(double p) { return fmt::format("p {}{}", p < 0.001 ? "" : "= ", p_text(p)); }

std::string subject_text(const Experiment& experiment) {
  if (!experiment.subject.empty()) return experiment.subject;
  if (experiment.problems.size() > 1) return fmt::format("{}", fmt::join(experiment.problems, ", "));
  constexpr std::size_t most_named = 4;
  std::vector<std::string> details;
  for (const Configuration& configuration : experiment.configurations) {
    if (!configuration.settings.contains("function") || experiment.instances[0].identity.contains("function")) continue;
    details = {configuration.settings.at("function")};
  }
  for (const auto& [path, time] : experiment.shared.files) details.push_back(std::filesystem::path(path).filename());
  for (const Entry& instance : experiment.instances) {
    if (instance.label != experiment.problems[0] && experiment.instances.size() <= most_named)
      details.push_back(instance.label);
  }
  if (experiment.instances.size() > most_named)
    details.push_back(report::counted(experiment.instances.size(), "instance"));
  return details.empty() ? experiment.problems[0]
                         : fmt::format("{} ({})", experiment.problems[0], fmt::join(details, ", "));
}

const char* speed_unit(const Analysis& analysis, std::size_t instance) {
  if (analysis.experiment.by_seconds()) return "time";
  return std::ranges::any_of(analysis.instances[instance].performances, &Performance::counts_nodes) ? "tests"
                                                                                                    : "evaluations";
}

std::string speed_text(const Performance& performance, bool by_seconds) {
  std::vector<double> costs;
  for (const Run* run : performance.runs) {
    if (run->success) costs.push_back(cost_of_success(*run, by_seconds));
  }
  if (costs.empty()) return "none";
  const double median = Quartiles::of(std::move(costs)).median;
  return by_seconds ? report::seconds_text(median) : report::grouped(std::llround(std::min(median, 1e18)));
}

std::string budget_text(const Experiment& experiment) {
  const host::RunOptions& limits = experiment.limits;
  std::vector<std::string> budgets;
  if (limits.time_limit) budgets.push_back(fmt::format("{:g} s", *limits.time_limit));
  if (limits.max_evaluations) budgets.push_back(report::counted(*limits.max_evaluations, "evaluation"));
  if (limits.max_iterations) budgets.push_back(report::counted(*limits.max_iterations, "iteration"));
  if (limits.stall) budgets.push_back(report::counted(*limits.stall, "iteration") + " without improvement");
  return fmt::format("A run may take {}.", fmt::join(budgets, " or "));
}

std::string design_text(const Experiment& experiment) {
  if (experiment.runs == 1)
    return fmt::format("1 run each, with seed {}. {}", experiment.seed, budget_text(experiment));
  return fmt::format("{} runs each, with seeds {} to {}. {}", experiment.runs, experiment.seed,
                     experiment.seed + experiment.runs - 1, budget_text(experiment));
}

std::string overall_text(const OverallTest& test) {
  const std::string figures =
      fmt::format("Friedman's test over {} instances gives chi-squared {:.2f} and {}", test.nemenyi.instances,
                  test.friedman.chi_squared, p_statement(test.friedman.p));
  if (!test.finds_differences()) return figures + ", so the mean ranks show no clear difference.";
  return fmt::format("{}. By Nemenyi's test, two contenders differ if their mean ranks are more than {:.2f} apart.",
                     figures, test.critical_difference());
}

std::string goal_text(const Analysis& analysis, std::size_t instance) {
  const Facts& facts = analysis.experiment.facts[instance];
  const Analysis::OfInstance& found = analysis.instances[instance];
  const std::optional<double> target = analysis.experiment.target(instance);
  if (facts.has_front() && facts.reference.empty()) return "No run found a feasible solution, so there is no front.";
  if (facts.has_front()) {
    return fmt::format("A higher hypervolume is better. Every front is measured from --reference={}.",
                       fmt::join(facts.reference, ","));
  }
  return fmt::format("{} objectives are better. {}", facts.maximizes ? "Higher" : "Lower",
                     target ? target_text(*target, found.proof, facts) : success_text(found, facts));
}

std::string verdict_text(const Analysis& analysis, std::size_t instance, const PairTest& pair) {
  const std::size_t winner = pair.leader();
  const std::size_t loser = pair.follower();
  const auto label = [&](std::size_t contender) { return analysis.experiment.contenders[contender].label; };
  const std::vector<Performance>& performances = analysis.instances[instance].performances;
  const std::string claim =
      fmt::format("{} {} {}", label(winner),
                  advantage(performances[winner], performances[loser], analysis.experiment.by_seconds()), label(loser));
  const std::string both = fmt::format("{} and {}", label(pair.first), label(pair.second));
  if (pair.has_winner() && 2 * performances[winner].idle_runs > performances[winner].runs.size()) {
    return fmt::format("{} leads {}, but by its start alone: in {} of {} it finished no iteration.", label(winner),
                       label(loser), performances[winner].idle_runs,
                       report::counted(performances[winner].runs.size(), "run"));
  }
  switch (pair.finding) {
    case PairTest::Finding::first_better:
    case PairTest::Finding::second_better:
      return fmt::format("{}; the effect is {}.", claim, effect_magnitude(pair.test.effect));
    case PairTest::Finding::undecided:
      return fmt::format("These runs show no clear difference between {}.", both);
    case PairTest::Finding::all_tied:
      return fmt::format("{} tie in every run, so there is nothing to test.", both);
    case PairTest::Finding::one_result:
      return fmt::format("{} in {} of pairings. No test: the runs of {} all look alike.", claim,
                         report::percent_text(std::max(pair.test.effect, 1 - pair.test.effect)),
                         !performances[winner].runs_alike  ? label(loser)
                         : !performances[loser].runs_alike ? label(winner)
                                                           : "each");
    case PairTest::Finding::too_few_runs:
      return fmt::format("No test of {}: it takes more than one run.", both);
    default:
      return fmt::format("No test of {}: {} has no results.", both,
                         label(performances[pair.first].has_results() ? pair.second : pair.first));
  }
}

std::vector<std::string> cautions(const Analysis& analysis) {
  const Experiment& experiment = analysis.experiment;
  std::vector<std::string> found;
  if (analysis.runs_done < experiment.total_runs()) {
    found.push_back(
        fmt::format("Only {} of {} runs are done, and quick ones end first. The same command does the rest.",
                    analysis.runs_done, experiment.total_runs()));
  }
  for (std::size_t i = 0; i < analysis.instances.size(); ++i) {
    if (const auto line = refutation(analysis.instances[i], experiment.facts[i])) found.push_back(*line);
  }
  std::ranges::move(fairness_cautions(analysis), std::back_inserter(found));
  if (std::ranges::any_of(analysis.instances, mixes_units)) {
    found.emplace_back(
        experiment.by_seconds()
            ? "A node of a search tree and an evaluation are different units, so only seconds compare across the two."
            : "Ranks and verdicts count tests: a tree's choices, or another search's evaluations. Those are not equal "
              "work; to compare by time, give a --time-limit.");
  }
  if (experiment.by_seconds() && std::ranges::any_of(analysis.instances, times_tiny_runs)) {
    found.emplace_back("Some runs succeed in under a millisecond, and such times are rough.");
  }
  if ((experiment.limits.max_iterations || experiment.limits.stall) &&
      std::ranges::any_of(experiment.contenders, [&](const Entry& contender) {
        return contender.identity.at("algo") != experiment.contenders.front().identity.at("algo");
      })) {
    found.emplace_back(
        "An iteration is a generation for one algorithm and a move for another, so it is not equal work.");
  }
  return found;
}

std::vector<std::string> failure_lines(const Analysis& analysis) {
  std::vector<std::string> lines;
  for (const Analysis::OfInstance& instance : analysis.instances) {
    for (const Performance& performance : instance.performances) {
      if (performance.failures == 0) continue;
      const Run& run = **std::ranges::find_if(performance.runs, &Run::failed);
      lines.push_back(fmt::format("{} failed on {} in {} of {}. With seed {}: {}", run.algorithm, run.instance,
                                  performance.failures, report::counted(performance.runs.size(), "run"), run.seed,
                                  run.error));
    }
  }
  return lines;
}

}  // namespace metaopt::compare
