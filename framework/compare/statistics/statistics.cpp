#include "compare/statistics/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace metaopt::compare {
namespace {

/// The sizes of the groups of equal values, from the least value up.
std::vector<std::size_t> tie_groups(std::vector<double> values) {
  std::ranges::sort(values);
  std::vector<std::size_t> sizes;
  for (auto begin = values.begin(); begin != values.end(); begin += static_cast<std::ptrdiff_t>(sizes.back())) {
    sizes.push_back(static_cast<std::size_t>(std::upper_bound(begin, values.end(), *begin) - begin));
  }
  return sizes;
}

double ways_to_choose(std::size_t all, std::size_t chosen) {
  double ways = 1;
  for (std::size_t k = 1; k <= chosen; ++k) ways *= static_cast<double>(all - chosen + k) / static_cast<double>(k);
  return ways;
}

/// The chance that a sample of this size, drawn from the groups, comes later than the rest in at most `most` half
/// pairs. A tie is one half, and a later group two.
double exact_tail(const std::vector<std::size_t>& groups, std::size_t size, std::size_t most) {
  // ways[k][sum]: the draws of k values from the groups so far that come later in so many half pairs.
  std::vector ways(size + 1, std::vector<double>(most + 1));
  ways[0][0] = 1;
  std::size_t seen = 0;
  for (const std::size_t group : groups) {
    for (std::size_t earlier = std::min(seen, size) + 1; earlier-- > 0;) {
      for (std::size_t taken = 1; taken <= std::min(group, size - earlier); ++taken) {
        const std::size_t added = taken * (2 * (seen - earlier) + group - taken);
        const double choices = ways_to_choose(group, taken);
        const double* from = ways[earlier].data();
        double* to = ways[earlier + taken].data();
        for (std::size_t sum = added; sum <= most; ++sum) to[sum] += choices * from[sum - added];
      }
    }
    seen += group;
  }
  return std::accumulate(ways.back().begin(), ways.back().end(), 0.0) / ways_to_choose(seen, size);
}

double chi_squared_tail(double value, std::size_t degrees) {
  if (value <= 0) return 1;
  const double half = value / 2;
  double tail = degrees % 2 == 1 ? std::erfc(std::sqrt(half)) : 0;
  for (std::size_t lower = degrees % 2; lower < degrees; lower += 2) {
    const double power = static_cast<double>(lower) / 2;
    tail += std::exp(power * std::log(half) - half) / std::tgamma(power + 1);
  }
  return std::min(tail, 1.0);
}

/// The chance that so many standard normal values span more than `range`, summed over the places of the greatest.
double normal_range_tail(double range, double count) {
  constexpr double step = 0.05;
  constexpr int steps_each_way = 200;
  const auto below = [](double value) { return std::erfc(-value / std::numbers::sqrt2) / 2; };
  double sum = 0;
  for (int i = -steps_each_way; i <= steps_each_way; ++i) {
    const double greatest = range / 2 + i * step;
    const double some_far_below = -std::expm1((count - 1) * std::log1p(-below(greatest - range) / below(greatest)));
    sum += std::exp(-greatest * greatest / 2) * std::pow(below(greatest), count - 1) * some_far_below;
  }
  return std::min(count * sum * step / std::sqrt(2 * std::numbers::pi), 1.0);
}

}  // namespace

Interval wilson_interval(std::size_t successes, std::size_t trials) {
  if (trials == 0) return {};
  constexpr double z = 1.959963984540054;
  const auto hits = static_cast<double>(successes);
  const auto all = static_cast<double>(trials);
  const double centre = (hits + z * z / 2) / (all + z * z);
  const double reach = z * std::sqrt(hits * (all - hits) / all + z * z / 4) / (all + z * z);
  return {successes == 0 ? 0 : centre - reach, successes == trials ? 1 : centre + reach};
}

double quantile(std::span<const double> sorted, double share) {
  const double place = share * static_cast<double>(sorted.size() - 1);
  const double below = sorted[static_cast<std::size_t>(std::floor(place))];
  const double above = sorted[static_cast<std::size_t>(std::ceil(place))];
  if (std::isinf(above)) return above;
  return std::isinf(below) ? below : std::lerp(below, above, place - std::floor(place));
}

Quartiles Quartiles::of(std::vector<double> values) {
  std::ranges::sort(values);
  return {values.front(), quantile(values, 0.25), quantile(values, 0.5), quantile(values, 0.75), values.back()};
}

RankTest mann_whitney(std::vector<double> first, std::vector<double> second) {
  std::ranges::sort(second);
  double u = 0;
  for (const double value : first) {
    const auto [begin, end] = std::equal_range(second.begin(), second.end(), value);
    u += static_cast<double>(second.end() - end) + 0.5 * static_cast<double>(end - begin);
  }
  const std::size_t first_size = first.size();
  const double pairs = static_cast<double>(first_size) * static_cast<double>(second.size());
  const auto all = static_cast<double>(first_size + second.size());
  first.insert(first.end(), second.begin(), second.end());
  std::vector<std::size_t> groups = tie_groups(std::move(first));

  double ties = 0;
  for (const std::size_t group : groups) ties += std::pow(static_cast<double>(group), 3) - static_cast<double>(group);
  const double variance = pairs / 12 * (all + 1 - ties / (all * (all - 1)));

  double p = 1;
  if (std::max(first_size, second.size()) < 50) {
    if (u < pairs - u) std::ranges::reverse(groups);  // so that it is the tail that is quicker to add up
    p = 2 * exact_tail(groups, first_size, static_cast<std::size_t>(2 * std::min(u, pairs - u)));
    if (p > 1) {  // ties skew the distribution, so the other tail may be the smaller
      std::ranges::reverse(groups);
      p = 2 * exact_tail(groups, first_size, static_cast<std::size_t>(2 * std::max(u, pairs - u)));
    }
  } else if (const double distance = std::abs(u - pairs / 2) - 0.5; distance > 0) {
    p = std::erfc(distance / std::sqrt(2 * variance));
  }
  return {u, u / pairs, std::min(p, 1.0), variance / (pairs * pairs)};
}

FriedmanTest friedman(const std::vector<std::vector<double>>& ranks) {
  const std::size_t contenders = ranks.front().size();
  const double middle = static_cast<double>(contenders + 1) / 2;
  double between = 0;
  double all = 0;
  for (std::size_t contender = 0; contender < contenders; ++contender) {
    double sum = 0;
    for (const std::vector<double>& row : ranks) {
      sum += row[contender] - middle;
      all += std::pow(row[contender] - middle, 2);
    }
    between += sum * sum;
  }
  const double chi_squared = all > 0 ? static_cast<double>(contenders - 1) * between / all : 0;
  return {chi_squared, chi_squared_tail(chi_squared, contenders - 1)};
}

double NemenyiTest::p(double difference) const {
  const auto count = static_cast<double>(contenders);
  return normal_range_tail(
      std::abs(difference) / std::sqrt(count * (count + 1) / (12 * static_cast<double>(instances))), count);
}

double NemenyiTest::critical_difference(double level) const {
  double low = 0;
  double high = 4 * static_cast<double>(contenders);
  while (high - low > 1e-12 * high) (p((low + high) / 2) > level ? low : high) = (low + high) / 2;
  return high;
}

std::vector<double> holm(const std::vector<double>& p_values) {
  std::vector<std::size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t index) { return p_values[index]; });
  std::vector<double> corrected(order.size());
  double highest = 0;
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    highest = std::max(highest, p_values[order[rank]] * static_cast<double>(order.size() - rank));
    corrected[order[rank]] = std::min(highest, 1.0);
  }
  return corrected;
}

const char* effect_magnitude(double effect) {
  const double larger = std::max(effect, 1 - effect);
  if (larger < 0.56) return "negligible";
  if (larger < 0.64) return "small";
  return larger < 0.71 ? "medium" : "large";
}

}  // namespace metaopt::compare
