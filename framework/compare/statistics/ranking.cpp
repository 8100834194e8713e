#include "compare/statistics/ranking.hpp"

#include <algorithm>
#include <cmath>

#include "compare/statistics/merit.hpp"

namespace metaopt::compare {
namespace {

/// Counted from 1. Equals share the mean of their places.
template <class Value>
double rank_among(const std::vector<Value>& sorted, const Value& value) {
  const auto [first, last] = std::ranges::equal_range(sorted, value);
  return static_cast<double>((first - sorted.begin()) + (last - sorted.begin()) + 1) / 2;
}

std::optional<double> gap_of(const Performance& performance, std::optional<double> target, const Facts& facts) {
  if (!target || *target == 0 || std::isinf(*target)) return std::nullopt;
  if (!performance.has_results()) return infinity;
  const double median = performance.objective.median;
  return (facts.maximizes ? *target - median : median - *target) / std::abs(*target);
}

}  // namespace

std::vector<Standing> ranking_on(const Analysis& analysis, std::size_t instance) {
  const Facts& facts = analysis.experiment.facts[instance];
  const Analysis::OfInstance& found = analysis.instances[instance];
  const bool by_seconds = std::ranges::any_of(found.pair_tests, [](const PairTest& pair) {
    return pair.by_seconds && pair.finding != PairTest::Finding::no_results;
  });
  std::vector<Merit> merits;
  for (const Performance& performance : found.performances) {
    for (const Run* run : performance.runs) merits.push_back(merit_of(*run, facts, by_seconds));
  }
  std::ranges::sort(merits);

  std::vector<double> mean_places;
  for (const Performance& performance : found.performances) {
    double sum = 0;
    for (const Run* run : performance.runs) sum += rank_among(merits, merit_of(*run, facts, by_seconds));
    mean_places.push_back(performance.runs.empty() ? infinity : sum / static_cast<double>(performance.runs.size()));
  }
  std::vector<double> sorted = mean_places;
  std::ranges::sort(sorted);

  const std::optional<double> target = analysis.experiment.target(instance);
  std::vector<Standing> standings;
  standings.reserve(sorted.size());
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    standings.push_back({i, rank_among(sorted, mean_places[i]), gap_of(found.performances[i], target, facts)});
  }
  std::ranges::stable_sort(standings, {}, &Standing::rank);
  return standings;
}

std::vector<Standing> overall_ranking(const Analysis& analysis) {
  std::vector<Standing> means;
  means.reserve(analysis.experiment.contenders.size());
  for (std::size_t i = 0; i < analysis.experiment.contenders.size(); ++i) means.push_back({i, 0, 0});
  for (std::size_t instance = 0; instance < analysis.instances.size(); ++instance) {
    for (const Standing& standing : ranking_on(analysis, instance)) {
      Standing& sum = means[standing.contender];
      sum.rank += standing.rank;
      sum.gap = sum.gap && standing.gap ? std::optional(*sum.gap + *standing.gap) : std::nullopt;
    }
  }
  const auto count = static_cast<double>(analysis.instances.size());
  for (Standing& mean : means) {
    mean.rank /= count;
    if (mean.gap) *mean.gap /= count;
  }
  std::ranges::stable_sort(means, {}, &Standing::rank);
  return means;
}

}  // namespace metaopt::compare
