#include "compare/statistics/ranking.hpp"

#include <algorithm>
#include <cmath>

#include "compare/statistics/merit.hpp"

namespace metaopt::compare {
namespace {

std::optional<double> gap_of(const Performance& performance, std::optional<double> target, const Facts& facts) {
  if (!target || *target == 0 || std::isinf(*target)) return std::nullopt;
  if (!performance.has_results()) return infinity;
  const double median = performance.objective.median;
  return (facts.maximizes ? *target - median : median - *target) / std::abs(*target);
}

/// By mean place, but never ahead of a contender that the verdict of their pair prefers, unless verdicts form a circle.
std::vector<double> ranks_of(const std::vector<double>& mean_places, std::vector<PairTest> verdicts) {
  std::erase_if(verdicts, [](const PairTest& pair) { return !pair.has_winner(); });
  std::vector<double> ranks(mean_places.size());
  for (double placed = 0; placed < static_cast<double>(ranks.size());) {
    std::vector<std::tuple<bool, bool, double>> claims;
    claims.reserve(ranks.size());
    for (std::size_t i = 0; i < ranks.size(); ++i) claims.emplace_back(ranks[i] > 0, false, mean_places[i]);
    for (const PairTest& pair : verdicts) std::get<1>(claims[pair.follower()]) |= ranks[pair.leader()] == 0;
    const auto best = std::ranges::min(claims);
    const auto equals = static_cast<double>(std::ranges::count(claims, best));
    for (std::size_t i = 0; i < ranks.size(); ++i) ranks[i] = claims[i] == best ? placed + (equals + 1) / 2 : ranks[i];
    placed += equals;
  }
  return ranks;
}

}  // namespace

std::vector<Standing> ranking_on(const Analysis& analysis, std::size_t instance) {
  const Facts& facts = analysis.experiment.facts[instance];
  const Analysis::OfInstance& found = analysis.instances[instance];
  const bool by_seconds = analysis.experiment.by_seconds();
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
  const std::vector<double> ranks = ranks_of(mean_places, found.pair_tests);

  const std::optional<double> target = analysis.experiment.target(instance);
  std::vector<Standing> standings;
  standings.reserve(ranks.size());
  for (std::size_t i = 0; i < ranks.size(); ++i)
    standings.push_back({i, ranks[i], gap_of(found.performances[i], target, facts)});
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

std::optional<OverallTest> overall_test(const Analysis& analysis) {
  const std::size_t contenders = analysis.experiment.contenders.size();
  const std::size_t instances = analysis.instances.size();
  if (contenders < 2 || instances < 2) return std::nullopt;
  std::vector ranks(instances, std::vector<double>(contenders));
  for (std::size_t instance = 0; instance < instances; ++instance) {
    for (const Standing& standing : ranking_on(analysis, instance)) ranks[instance][standing.contender] = standing.rank;
  }
  return OverallTest{friedman(ranks), {contenders, instances}};
}

}  // namespace metaopt::compare
