#include "tune/final_test.hpp"

#include <fmt/format.h>

#include <cmath>

#include "compare/report/wording.hpp"
#include "report/numbers.hpp"

namespace metaopt::tune {
namespace {

/// Runs that look alike are one observation.
double variance_of(const compare::RankTest& test, const compare::Performance& one, const compare::Performance& other) {
  if (!one.runs_alike && !other.runs_alike) return test.variance;
  return 0.25 / static_cast<double>(one.runs_alike && other.runs_alike ? 1 : one.runs.size());
}

std::string result_text(const compare::Analysis& analysis, std::size_t instance, const compare::Performance& own) {
  if (!own.has_results()) return "failed";
  std::string median = compare::objective_text(own.objective.median);
  if (!analysis.instances[instance].has_goal) return median;
  const bool by_seconds = analysis.experiment.by_seconds();
  return fmt::format("{}; {} of {} succeed{}", median, own.successes, own.runs.size(),
                     own.successes == 0
                         ? ""
                         : fmt::format(", in {}{}{}", compare::speed_text(own, by_seconds), by_seconds ? "" : " ",
                                       by_seconds ? "" : compare::speed_unit(analysis, instance)));
}

}  // namespace

// The sum of each instance's Mann-Whitney statistic, as in van Elteren's test.
FinalTest::FinalTest(const compare::Analysis& analysis)
    : runs(analysis.experiment.runs * analysis.instances.size()),
      rows{{"instance", "winner's median", "defaults' median", "winner ahead in"}},
      failures(compare::failure_lines(analysis)) {
  using Finding = compare::PairTest::Finding;
  double lead = 0;
  double variance = 0;
  for (std::size_t i = 0; i < analysis.instances.size(); ++i) {
    const compare::Performance& winner = analysis.instances[i].performances[0];
    const compare::Performance& defaults = analysis.instances[i].performances[1];
    const compare::PairTest& pair = analysis.instances[i].pair_tests.front();
    compare::RankTest test = pair.test;
    if (pair.finding == Finding::no_results) {
      test.effect = winner.has_results() == defaults.has_results() ? 0.5 : winner.has_results() ? 1 : 0;
      test.variance = 0.25 / static_cast<double>(analysis.experiment.runs);
    }
    lead += test.effect - 0.5;
    variance += pair.finding == Finding::all_tied ? 0 : variance_of(test, winner, defaults);
    has_results = has_results || winner.has_results();
    are_alike = are_alike && pair.finding == Finding::all_tied;
    rows.push_back({analysis.instances.size() > 1 ? analysis.experiment.instances[i].label
                                                  : compare::subject_text(analysis.experiment),
                    result_text(analysis, i, winner), result_text(analysis, i, defaults),
                    report::percent_text(test.effect)});
  }
  effect = 0.5 + lead / static_cast<double>(analysis.instances.size());
  const double continuity = 0.5 / std::pow(static_cast<double>(analysis.experiment.runs), 2);
  if (variance > 0) p = std::erfc(std::max(std::abs(lead) - continuity, 0.0) / std::sqrt(2 * variance));
  // One instance has an exact test, which its own report shows too.
  if (const compare::PairTest& only = analysis.instances[0].pair_tests[0];
      analysis.instances.size() == 1 && only.tested())
    p = only.test.p;
}

FinalTest::Verdict FinalTest::verdict() const {
  if (p >= compare::significance_level) return Verdict::unclear;
  return effect > 0.5 ? Verdict::better : Verdict::worse;
}

}  // namespace metaopt::tune
