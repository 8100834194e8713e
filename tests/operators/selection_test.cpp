#include "harness.hpp"
#include "plugins/operators/selection/boltzmann.hpp"
#include "plugins/operators/selection/rank.hpp"
#include "plugins/operators/selection/roulette.hpp"
#include "plugins/operators/selection/stochastic_universal.hpp"
#include "plugins/operators/selection/tournament.hpp"
#include "plugins/operators/selection/truncation.hpp"
#include "plugins/operators/selection/uniform.hpp"

namespace selection_test {

using namespace harness;
using namespace metaopt::selection;
using Numbers = std::vector<double>;

template <class Operator>
Tour pool_of(const Operator& selection, const Numbers& fitness, std::size_t size) {
  Setting setting{Permutation(1)};
  Tour pool(size, UINT32_MAX);
  setting.call(detail::member::select, selection, std::span(fitness), std::span(pool), setting.rng);
  return pool;
}

template <class Operator>
void expect_chances(const Operator& selection, const Numbers& fitness, const Numbers& weights) {
  SCOPED_TRACE(Operator::name + testing::PrintToString(fitness));
  constexpr std::size_t draws = 20'000;
  Numbers counts(fitness.size());
  for (const std::uint32_t index : pool_of(selection, fitness, draws)) ++counts.at(index);
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (std::size_t i = 0; i < counts.size(); ++i) expect_share(counts[i], draws, weights[i] / total);
}

TEST(Selection, TournamentFollowsThePowersOfTheRanks) {
  for (const std::uint32_t size : {1, 2, 3, 7}) {
    Numbers chances;
    for (const double rank : {3, 1, 5, 2, 4}) chances.push_back(std::pow(rank, size) - std::pow(rank - 1, size));
    expect_chances(Tournament{size}, {0, -70, 9, -2, 1}, chances);
  }
}

struct PlainTournament : Tournament {
  void select(std::span<const double> fitness, std::span<std::uint32_t> pool, Rng& rng) const {
    plain_select(fitness, pool, rng);
  }
};

/// Two or three contestants share a draw in the kernel, so there only the chances agree.
TEST(Selection, TournamentsKernelHoldsThePlainTournaments) {
  const Numbers fitness{0, -70, 9, -2, 1, 9};
  for (const std::uint32_t size : {1, 4, 7})
    EXPECT_EQ(pool_of(Tournament{size}, fitness, 500), pool_of(PlainTournament{{size}}, fitness, 500));
  expect_chances(PlainTournament{{2}}, {0, -70, 9}, {3, 1, 5});
  expect_chances(PlainTournament{{3}}, {0, -70, 9}, {7, 1, 19});
}

TEST(Selection, RouletteIsProportional) {
  expect_chances(Roulette{}, {169, 576, 64, 361}, {0.14444, 0.49231, 0.0547, 0.30855});  // Goldberg's first example
  expect_chances(Roulette{}, {0, 3, 0, 0, 1, 0}, {0, 3, 0, 0, 1, 0});
}

TEST(Selection, RouletteShiftsNegativeFitness) {
  expect_chances(Roulette{}, {-1, 0, 1}, {0, 1, 2});
  expect_chances(Roulette{}, {-5, -9, -8}, {4, 0, 1});
}

TEST(Selection, WheelsSurviveOverflowAndUnderflow) {
  expect_chances(Roulette{}, {1.6e308, 0.8e308, 1.6e308}, {2, 1, 2});
  expect_chances(Roulette{}, {-1.7e308, 0, 1.7e308}, {0, 1, 2});
  expect_chances(Roulette{}, {5e-324, 0, 1e-323}, {1, 0, 2});
  expect_chances(Boltzmann{}, {-1.7e308, 1.7e308}, {std::exp(-2), 1});
}

TEST(Selection, StochasticUniversalGivesEveryoneTheirShareRounded) {
  const Tour pool = pool_of(StochasticUniversal{}, {1, 0, 4, 2.5, 2.5}, 10);
  EXPECT_EQ(std::ranges::count(pool, 0), 1);
  EXPECT_EQ(std::ranges::count(pool, 1), 0);
  EXPECT_EQ(std::ranges::count(pool, 2), 4);
  EXPECT_THAT(std::ranges::count(pool, 3), testing::AnyOf(2, 3));
  EXPECT_FALSE(std::ranges::is_sorted(pool));
}

TEST(Selection, RankIsLinear) {
  expect_chances(Rank{2}, {1, 4, 5}, {0, 1, 2});
  expect_chances(Rank{1.5}, {1, 500, 4}, {1, 3, 2});
  expect_chances(Rank{2}, {7, 1, 7}, {1, 0, 1});
}

TEST(Selection, TruncationKeepsTheFittest) {
  expect_chances(Truncation{0.5}, {3, 9, 1, 7, 3, 2}, {1, 1, 0, 1, 0, 0});
  expect_chances(Truncation{0}, {3, 9, 1}, {0, 1, 0});
  expect_chances(Truncation{1}, {3, 9, 1}, {1, 1, 1});
}

TEST(Selection, BoltzmannIsExponential) {
  expect_chances(Boltzmann{2.0}, {1000, 1002, 1004}, {1, std::exp(1), std::exp(2)});
  expect_chances(Boltzmann{0.0}, {1, 2, 2}, {0, 1, 1});
  expect_chances(Boltzmann{}, {0, 10, 20}, {1, std::exp(1), std::exp(2)});
}

TEST(Selection, UniformDealsEveryoneOnceARound) {
  const Tour pool = pool_of(Uniform{}, Numbers(9, 1), 10);
  EXPECT_TRUE(Permutation(9).valid(pool));
  EXPECT_FALSE(std::is_sorted(pool.begin(), pool.end() - 1));
  EXPECT_LT(pool[9], 9);
}

TEST(Selection, EqualsHaveEqualChances) {
  for (const Numbers& fitness : {Numbers{0, 0, 0}, Numbers{-4, -4}, Numbers{6}}) {
    const auto expect_even = [&](auto... selections) {
      (expect_chances(selections, fitness, Numbers(fitness.size(), 1)), ...);
    };
    expect_even(Tournament{}, Roulette{}, StochasticUniversal{}, Rank{}, Boltzmann{}, Uniform{});
  }
}

}  // namespace selection_test
