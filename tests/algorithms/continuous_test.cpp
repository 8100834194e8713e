#include <algorithm>
#include <metaopt/rng.hpp>

#include "plugins/algorithms/cmaes/bounds.hpp"
#include "plugins/algorithms/cmaes/rates.hpp"
#include "plugins/algorithms/cmaes/vectors.hpp"
#include "support/in_process.hpp"

namespace continuous_test {

using in_process::json_of;
using support::Json;

double median_evaluations(const std::string& run) {
  std::vector<double> counts;
  for (int number = 1; number <= 21; ++number) {
    const std::string seed = std::to_string(number);
    const Json result = json_of(run + " --target 1e-8 --max-evals 100000 --instance-seed " + seed + " --seed " + seed);
    EXPECT_EQ(result["stop"], "target") << run;
    counts.push_back(result["evaluations"]);
  }
  std::ranges::sort(counts);
  return counts[counts.size() / 2];
}

// pycma 4.4 needs medians of 1,415 and 4,056.
TEST(Cmaes, LearnsARotatedEllipsoidAsFastAsTheReference) {
  EXPECT_LT(median_evaluations("--problem function --function sphere --algo cmaes"), 1.15 * 1415);
  EXPECT_LT(median_evaluations("--problem function --function ellipsoid --algo cmaes"), 1.15 * 4056);
}

// The values of Hansen's tutorial for 10 dimensions.
TEST(Cmaes, HasTheTutorialsWeights) {
  ASSERT_EQ(cmaes::default_population(10), 10U);
  const cmaes::Rates rates(10, 10, false);
  EXPECT_NEAR(rates.weights[0], 0.4563, 1e-4);
  EXPECT_NEAR(rates.parents, 3.167, 1e-3);
  EXPECT_LT(rates.weights[5], 0);
}

TEST(Cmaes, FoldsAllOfSpaceOntoTheRangeAndUnfoldsAgain) {
  const metaopt::Coordinate gene(metaopt::Reals(1, -1, 3), {}, 0);
  metaopt::Rng rng;
  for (int draw = 0; draw < 1000; ++draw) {
    const double value = cmaes::fold(gene, rng.uniform(-30, 30), 4);
    ASSERT_THAT(value, testing::AllOf(testing::Ge(-1), testing::Le(3)));
    ASSERT_NEAR(cmaes::fold(gene, cmaes::unfold(gene, value), 4), value, 1e-12);
  }
  EXPECT_EQ(cmaes::fold(gene, cmaes::unfold(gene, 3), 4), 3);
}

TEST(Cmaes, RestartsUntilItIsToldNotTo) {
  const std::string run =
      "--problem function --n 3 --instance-seed 2 --algo cmaes --seed 1 --target 1e-8 --max-evals 200000 ";
  const Json once = json_of(run + "--restarts 0");
  EXPECT_EQ(once["stop"], "local-optimum");
  const Json restarted = json_of(run);
  EXPECT_EQ(restarted["stop"], "target");
  EXPECT_GT(restarted["restarts"], 0);
}

TEST(Cmaes, ADiagonalCovarianceLearnsEachScale) {
  EXPECT_EQ(json_of("--problem function --function ellipsoid --n 20 --algo cmaes --covariance diagonal --seed 1 "
                    "--target 1e-8 --max-evals 8000")["stop"],
            "target");
  EXPECT_EQ(json_of("--problem function --n 201 --algo cmaes --max-evals 1")["config"]["covariance"], "diagonal");
}

TEST(Continuous, WholeNumbersDoNotFreeze) {
  for (const char* algorithm : {"cmaes --restarts 0", "de"}) {
    for (const char* seed : {"1", "2"}) {
      const Json result =
          json_of(support::plugin("models") + "--problem numbers --target 1e-9 --max-evals 60000 --algo " + algorithm +
                  " --seed " + seed);
      EXPECT_EQ(result["variables"]["counts"], Json({3, 4, 5, 6, 7, 8})) << algorithm;
      EXPECT_EQ(result["stop"], "target") << algorithm;
    }
  }
}

// The first needs a low crossover rate, and the second a high one.
TEST(De, AdaptsItsRatesToTheFunction) {
  for (const char* function : {"rastrigin", "ellipsoid --instance-seed 1"}) {
    for (const char* seed : {"1", "2"}) {
      EXPECT_EQ(json_of(std::string("--problem function --algo de --target 1e-8 --max-evals 60000 --function ") +
                        function + " --seed " + seed)["stop"],
                "target")
          << function;
    }
  }
}

TEST(Continuous, CmaesCombinesRowsAsAPlainLoopDoes) {
  metaopt::Rng rng(1);
  const std::vector<double> factors{0.3, -1.7, 2.9};
  for (std::size_t size = 1; size <= 110; ++size) {
    std::vector<double> rows(factors.size() * size);
    std::vector<double> sum(size);
    cmaes::draw_normal(rows, rng);
    cmaes::draw_normal(sum, rng);
    std::vector<double> expected = sum;
    for (std::size_t i = 0; i < size; ++i) {
      expected[i] *= 0.9;
      for (std::size_t row = 0; row < factors.size(); ++row) expected[i] += factors[row] * rows[row * size + i];
    }
    cmaes::combine(sum, 0.9, factors, rows);
    ASSERT_EQ(sum, expected) << size;
  }
}

TEST(Continuous, CmaesDrawsIndependentStandardNormalNumbers) {
  metaopt::Rng rng(1);
  constexpr int draws = 20'000;
  std::array<double, 3> numbers{};  // a pair, and one left over
  std::array<double, 3> squares{};
  std::array<double, 3> products{};
  for (int draw = 0; draw < draws; ++draw) {
    cmaes::draw_normal(numbers, rng);
    for (std::size_t i = 0; i < 3; ++i) {
      squares[i] += numbers[i] * numbers[i] / draws;
      products[i] += numbers[i] * numbers[(i + 1) % 3] / draws;
    }
  }
  EXPECT_THAT(squares, testing::Each(testing::DoubleNear(1, 0.04)));
  EXPECT_THAT(products, testing::Each(testing::DoubleNear(0, 0.03)));
}

}  // namespace continuous_test
