#include <metaopt/rng.hpp>

#include "problems/function/placement.hpp"
#include "problems/function/state.hpp"
#include "support/in_process.hpp"

namespace function_test {

using in_process::json_of;

double value_at(const std::string& name, const std::string& point) {
  return json_of("eval --problem function --n 2 --function " + name + " --solution '" + point + "'")["objective"];
}

TEST(Function, HasTheValuesOfTheTextbookFormulas) {
  EXPECT_DOUBLE_EQ(value_at("sphere", "0.5 -2"), 4.25);
  EXPECT_DOUBLE_EQ(value_at("rastrigin", "0.5 -2"), 24.25);
  EXPECT_DOUBLE_EQ(value_at("rosenbrock", "0.5 -2"), 506.5);
  EXPECT_NEAR(value_at("ackley", "0.5 -2"), -20 * std::exp(-0.2 * std::sqrt(2.125)) - 1 + 20 + std::exp(1), 1e-12);
  EXPECT_DOUBLE_EQ(value_at("ellipsoid", "0.5 -2"), 4'000'000.25);
  for (const char* name : {"sphere", "rastrigin", "ackley"}) EXPECT_EQ(value_at(name, "0 0"), 0) << name;
  EXPECT_EQ(value_at("rosenbrock", "1 1"), 0);
}

TEST(Function, DeltasStayAccurateAllTheWayToTheOrigin) {
  using function::Kind;
  metaopt::Rng rng;
  for (const Kind kind : {Kind::sphere, Kind::rastrigin, Kind::rosenbrock, Kind::ackley, Kind::ellipsoid}) {
    for (const std::size_t size : {1, 2, 7}) {
      std::vector<double> point(size, 2);
      function::State state(kind, false);
      state.reset(point);
      for (int step = 0; step < 400; ++step) {
        const std::size_t position = rng.below(size);
        const auto move = metaopt::Move::assign(position, point[position] * rng.uniform(-1, 1));
        const double before = function::value(kind, point);
        const double expected = before + state.delta(point, move);
        state.apply(point, move);
        point[position] = move.value;
        const double after = function::value(kind, point);
        ASSERT_NEAR(after, expected, 1e-12 * (before + after) + 1e-150);
      }
    }
  }
}

TEST(Function, APlacementMovesTheMinimumAndKeepsDistances) {
  const function::Placement placement(function::Kind::sphere, 5, 3);
  const std::vector<double> origin(5);
  const std::vector<double> plain = placement.plain_point(origin);
  EXPECT_GT(function::value(function::Kind::sphere, plain), 1);
  std::vector<double> difference = placement.plain_point(std::vector<double>{3, 0, 0, 4, 0});
  for (std::size_t i = 0; i < 5; ++i) difference[i] -= plain[i];
  EXPECT_NEAR(function::value(function::Kind::sphere, difference), 25, 1e-12);
  EXPECT_THAT(difference, testing::Each(testing::Ne(0))) << "every coordinate is mixed with the others";
}

TEST(Function, RefusesWhatItCannotDo) {
  EXPECT_TRUE(support::refused("--problem function --function rosenbrock --n 1 --algo ga", "--n 2 or more"));
  EXPECT_TRUE(support::refused("--problem function --n 1001 --instance-seed 1", "up to 1000"));
  EXPECT_TRUE(support::refused("--problem function --algo backtracking", "real"));
}

TEST(Function, TheGaFindsRastriginsMinimum) {
  EXPECT_LT(json_of("--problem function --n 10 --algo ga --seed 1 --max-evals 100000")["objective"], 0.001);
}

}  // namespace function_test
