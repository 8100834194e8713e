// The reference values are SciPy 1.10.1's: mannwhitneyu with method "exact" or "asymptotic", binomtest's proportion_ci
// with method "wilson", friedmanchisquare, studentized_range, and NumPy's quantile. Holm's are worked out by its
// definition.

#include <bit>
#include <metaopt/rng.hpp>
#include <metaopt/score.hpp>

#include "compare/statistics/statistics.hpp"
#include "support/support.hpp"

namespace compare_statistics_test {

using namespace metaopt::compare;
using metaopt::infinity;
using Values = std::vector<double>;

Values sequence(double first, double stride, int count) {
  Values values(count);
  for (int i = 0; i < count; ++i) values[i] = first + i * stride;
  return values;
}

/// So many zeros, ones and so on.
Values tallied(std::initializer_list<int> counts) {
  Values values;
  for (double value = 0; const int count : counts) values.insert(values.end(), count, value++);
  return values;
}

void expect_test(const Values& one, const Values& other, double u, double p) {
  const RankTest test = mann_whitney(one, other);
  EXPECT_EQ(test.u, u);
  EXPECT_NEAR(test.p, p, 1e-11 * p);
  EXPECT_DOUBLE_EQ(test.effect, u / static_cast<double>(one.size() * other.size()));
  const RankTest mirrored = mann_whitney(other, one);
  EXPECT_NEAR(mirrored.p, p, 1e-11 * p);
  EXPECT_NEAR(mirrored.effect, 1 - test.effect, 1e-15);
}

TEST(CompareStatistics, MannWhitneyIsExactForSmallSamples) {
  expect_test({0.8, 0.83, 1.89, 1.04, 1.45, 1.38, 1.91, 1.64, 0.73, 1.46}, {1.15, 0.88, 0.9, 0.74, 1.21}, 15,
              0.2544122544122544);
  expect_test({1, 2, 3}, {4, 5, 6}, 9, 0.1);
  expect_test({1, 4}, {2, 3}, 2, 1);
  expect_test({5}, {1, 2, 3, 4, 6, 7, 8, 9, 10, 11}, 6, 0.9090909090909092);
  expect_test(sequence(0, 1, 30), sequence(100, 1, 30), 900, 1.691123389214474e-17);
  expect_test(sequence(0, 2, 49), sequence(21, 2, 49), 1660, 0.0009595747152989207);
}

/// The share of all ways to deal the values into two such samples that have a U as far out, on the nearer side, twice.
double p_by_enumeration(const Values& one, const Values& other) {
  Values all = one;
  all.insert(all.end(), other.begin(), other.end());
  const auto u_of = [&](unsigned in_first) {
    double u = 0;
    for (std::size_t i = 0; i < all.size(); ++i) {
      for (std::size_t j = 0; j < all.size(); ++j) {
        if ((in_first >> i & 1) == 1 && (in_first >> j & 1) == 0) u += all[i] < all[j] ? 1 : all[i] == all[j] ? 0.5 : 0;
      }
    }
    return u;
  };
  const double seen = u_of((1U << one.size()) - 1);
  double ways = 0;
  double at_most = 0;
  double at_least = 0;
  for (unsigned in_first = 0; in_first < 1U << all.size(); ++in_first) {
    if (std::popcount(in_first) != std::ssize(one)) continue;
    ways += 1;
    at_most += u_of(in_first) <= seen ? 1 : 0;
    at_least += u_of(in_first) >= seen ? 1 : 0;
  }
  return std::min(1.0, 2 * std::min(at_most, at_least) / ways);
}

TEST(CompareStatistics, MannWhitneyIsExactWithTies) {
  expect_test({0, 0, 0}, {1, 1, 1}, 9, 0.1);
  expect_test({4, 4, 4}, {4, 4}, 3, 1);
  metaopt::Rng rng(1);
  const auto sample = [&](double shift) {
    const Values levels{-infinity, shift, 1 + shift, 2 + shift, infinity};
    Values values(1 + rng.below(5));
    for (double& value : values) value = levels[rng.below(levels.size())];
    return values;
  };
  for (int trial = 0; trial < 60; ++trial) {
    const Values one = sample(0);
    const Values other = sample(trial % 3);
    EXPECT_NEAR(mann_whitney(one, other).p, p_by_enumeration(one, other), 1e-12) << trial;
  }
}

TEST(CompareStatistics, MannWhitneyIsNormalForLargeSamples) {
  expect_test(sequence(0, 2, 50), sequence(21, 2, 49), 1670, 0.0018654842806406766);
  expect_test(tallied({54, 6}), tallied({18, 10, 2}), 1176, 0.000686317804870988);
}

TEST(CompareStatistics, Friedman) {
  const FriedmanTest tied = friedman(
      {{1, 2, 3, 4}, {2, 1, 4, 3}, {1.5, 1.5, 3, 4}, {1, 3, 2, 4}, {1, 3, 3, 3}, {2, 1, 3, 4}, {2.5, 2.5, 2.5, 2.5}});
  EXPECT_NEAR(tied.chi_squared, 12.272727272727268, 1e-12);
  EXPECT_NEAR(tied.p, 0.006504980067270351, 1e-14);
  EXPECT_NEAR(friedman({{1, 2, 3}, {1, 3, 2}, {1, 2, 3}, {2, 1, 3}, {1, 2, 3}}).p, 0.04076220397836611, 1e-14);
  EXPECT_EQ(friedman({{1.5, 1.5}, {1.5, 1.5}}).p, 1);
}

TEST(CompareStatistics, Nemenyi) {
  const auto expect = [](NemenyiTest test, double difference, double p, double critical) {
    EXPECT_NEAR(test.p(difference), p, 1e-10);
    EXPECT_NEAR(test.critical_difference(0.05), critical, 1e-8);
    EXPECT_NEAR(test.p(0), 1, 1e-10);
  };
  expect({4, 7}, 1.5, 0.1305694977173676, 1.7728003470905682);
  expect({2, 10}, 0.6, 0.05777957112359722, 0.6197950323045615);
  expect({9, 6}, 6, 0.004670641830695654, 4.904266283085062);
  expect({100, 30}, 40, 0.00041490429648760596, 32.22880099916005);
}

TEST(CompareStatistics, WilsonInterval) {
  const auto expect = [](std::size_t successes, std::size_t trials, double low, double high) {
    EXPECT_NEAR(wilson_interval(successes, trials).low, low, 1e-14);
    EXPECT_NEAR(wilson_interval(successes, trials).high, high, 1e-14);
  };
  expect(0, 30, 0, 0.11351339317396875);
  expect(30, 30, 0.8864866068260312, 1);
  expect(19, 30, 0.45513563654794875, 0.7812607919389928);
  expect(1, 1, 0.20654931437723745, 1);
  expect(81, 263, 0.2552885198782742, 0.36620957698280004);
}

TEST(CompareStatistics, Quartiles) {
  const auto of = [](Values values) {
    const Quartiles quartiles = Quartiles::of(std::move(values));
    return Values{quartiles.least, quartiles.lower, quartiles.median, quartiles.upper, quartiles.greatest};
  };
  EXPECT_EQ(of({7, 1, 3, 3, 10, 15, 2, 8}), (Values{1, 2.75, 5, 8.5, 15}));
  EXPECT_EQ(of({4}), Values(5, 4));
  EXPECT_EQ(of({1, 2, 3, infinity, infinity}), (Values{1, 2, 3, infinity, infinity}));
  EXPECT_EQ(of({-infinity, 2, 4, infinity}), (Values{-infinity, -infinity, 3, infinity, infinity}));
}

TEST(CompareStatistics, HolmNeverFallsAndNeverExceedsOne) {
  EXPECT_THAT(holm({0.04, 0.01, 0.03, 0.005, 0.6}),
              testing::Pointwise(testing::DoubleEq(), {0.09, 0.04, 0.09, 0.025, 0.6}));
  EXPECT_EQ(holm({0.75, 0.75}), (Values{1, 1}));
  EXPECT_EQ(holm({}), Values{});
}

TEST(CompareStatistics, AnEffectIsAsLargeEitherWay) {
  EXPECT_STREQ(effect_magnitude(0.55), "negligible");
  EXPECT_STREQ(effect_magnitude(0.4), "small");
  EXPECT_STREQ(effect_magnitude(0.7), "medium");
  EXPECT_STREQ(effect_magnitude(0.25), "large");
}

}  // namespace compare_statistics_test
