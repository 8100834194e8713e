#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <metaopt/fronts/sorting.hpp>
#include <metaopt/fronts/thinning.hpp>
#include <metaopt/rng.hpp>
#include <set>

#include "plugins/algorithms/fronts/directions.hpp"

// Each answer is compared with one found by brute force, on small whole numbers that are full of ties.

namespace front_geometry_test {

using namespace metaopt::fronts;
using metaopt::infinity;
using metaopt::Rng;
using testing::ElementsAre;

constexpr int side = 4;

Points points_of(const std::vector<std::vector<double>>& rows) {
  Points points(rows.front().size());
  for (const std::vector<double>& row : rows) points.add(row);
  return points;
}

Points random_points(std::size_t objectives, Rng& rng, bool with_minus_infinity) {
  Points points(objectives);
  std::vector<double> point(objectives);
  for (std::size_t count = rng.below(25); count > 0; --count) {
    for (double& cost : point) {
      cost = static_cast<double>(rng.below(side + 2));
      if (rng.chance(0.05)) cost = with_minus_infinity && rng.chance(0.5) ? -infinity : infinity;
    }
    points.add(point);
  }
  return points;
}

std::vector<std::set<std::uint32_t>> layers_by_peeling(const Points& points) {
  std::set<std::uint32_t> left;
  for (std::uint32_t i = 0; i < points.size(); ++i) left.insert(i);
  std::vector<std::set<std::uint32_t>> layers;
  while (!left.empty()) {
    std::set<std::uint32_t>& layer = layers.emplace_back();
    for (const std::uint32_t i : left) {
      const auto beats = [&](std::uint32_t j) {
        return std::ranges::equal(points[j], points[i], std::less_equal()) && !std::ranges::equal(points[j], points[i]);
      };
      if (std::ranges::none_of(left, beats)) layer.insert(i);
    }
    for (const std::uint32_t i : layer) left.erase(i);
  }
  return layers;
}

double cells_covered(const Points& points) {
  double count = 0;
  std::vector<double> corner(points.objective_count());
  for (int cell = 0; cell < 1 << 2 * corner.size(); ++cell) {
    for (std::size_t i = 0; i < corner.size(); ++i) corner[i] = (cell >> 2 * i) % side;
    bool is_covered = false;
    for (std::size_t i = 0; i < points.size(); ++i)
      is_covered |= std::ranges::equal(points[i], corner, std::less_equal());
    count += is_covered ? 1 : 0;
  }
  return count;
}

/// Undominated and in lexicographic order, since all lie on a sphere.
Points on_sphere(std::size_t objectives, std::size_t count, Rng& rng) {
  Points points(objectives);
  std::vector<double> point(objectives);
  while (points.size() < count) {
    for (double& cost : point) cost = rng.uniform();
    const double length = std::sqrt(std::inner_product(point.begin(), point.end(), point.begin(), 0.0));
    for (double& cost : point) cost /= length;
    points.add(point);
  }
  return points.at(points.order_by(0));
}

TEST(FrontGeometry, LayersAreThoseOfPeeling) {
  Rng rng(1);
  for (int round = 0; round < 300; ++round) {
    const Points points = random_points(1 + round % 5, rng, true);
    std::vector<std::set<std::uint32_t>> layers;
    for (const Indices& layer : layers_of(points)) layers.emplace_back(layer.begin(), layer.end());
    ASSERT_EQ(layers, layers_by_peeling(points)) << "round " << round;
  }
}

TEST(FrontGeometry, HypervolumeCountsTheCoveredCells) {
  Rng rng(2);
  for (int round = 0; round < 200; ++round) {
    const Points points = random_points(1 + round % 5, rng, false);
    ASSERT_EQ(hypervolume(points, std::vector<double>(points.objective_count(), side)), cells_covered(points)) << round;
  }
  const std::vector<double> reference{side, side};
  EXPECT_EQ(hypervolume(points_of({{-infinity, 1}, {0, 0}}), reference), infinity);
  EXPECT_EQ(hypervolume(points_of({{-infinity, side}, {3, 2}}), reference), 2);
}

TEST(FrontGeometry, CrowdingAddsTheGapsAroundAPoint) {
  EXPECT_THAT(crowding_distances(points_of({{0, 80}, {1, 40}, {2, 30}, {4, 0}})),
              ElementsAre(infinity, 2.0 / 4 + 50.0 / 80, 3.0 / 4 + 40.0 / 80, infinity));
  EXPECT_THAT(crowding_distances(points_of({{-1e308, 1e308, 7}, {0, 0, 7}, {1e308, -1e308, 7}})),
              ElementsAre(infinity, 2, infinity));
}

TEST(FrontGeometry, ThinningDropsTheLeastContributorEachTime) {
  Rng rng(3);
  for (std::size_t objectives = 2; objectives <= 4; ++objectives) {
    const Points front = on_sphere(objectives, 16, rng);
    const Points points = scaled(front);
    const Indices extremes = extremes_of(points);
    Indices left = points.order_by(0);
    while (left.size() > objectives) {
      const auto volume_without = [&](std::uint32_t dropped) {
        Indices others = left;
        std::erase(others, dropped);
        const bool is_extreme = std::ranges::count(extremes, dropped) > 0;
        return is_extreme ? 0 : hypervolume(points.at(others), std::vector<double>(objectives, scaled_reference));
      };
      left.erase(std::ranges::max_element(left, {}, volume_without));
      ASSERT_EQ(thin_by_hypervolume(front, left.size()), left) << objectives << " objectives";
    }
    EXPECT_THAT(thin_by_distance(front, 6),
                testing::AllOf(testing::SizeIs(6), testing::IsSupersetOf(std::set(extremes.begin(), extremes.end()))));
  }
  EXPECT_THAT(thin_by_distance(points_of({{0, 9}, {1, 8}, {4, 5}, {8, 1}, {9, 0}}), 3), ElementsAre(0, 2, 4));
  EXPECT_THAT(thin_by_distance(points_of({{0, 9}, {9, 0}}), 3), ElementsAre(0, 1));
}

TEST(FrontGeometry, AStrayDoesNotStretchTheScale) {
  Rng rng(4);
  Points points = on_sphere(3, 300, rng);
  points.add(std::vector<double>{0, 0, 500});
  EXPECT_THAT(Extent(points).worst, testing::Each(testing::DoubleNear(0.95, 0.05)));
  EXPECT_THAT(scaled(points)[300].back(), testing::AllOf(testing::Gt(1), testing::Lt(scaled_reference)));
}

// The counts are those of Deb and Jain's table I.
TEST(FrontGeometry, ThereAreAsManyDirectionsAsInThePaper) {
  Rng rng(5);
  const auto directions_met = [&](std::size_t objectives, std::size_t population) {
    pareto::Directions directions(objectives, population);
    std::set<std::uint64_t> met;
    std::vector<double> point(objectives);
    for (int draw = 0; draw < 6000; ++draw) {
      const double steepness = rng.uniform(1, 12);
      for (double& cost : point) cost = std::pow(rng.uniform(), steepness);
      met.insert(directions.nearest(point).direction);
    }
    return met.size();
  };
  EXPECT_EQ(directions_met(3, 92), 91);
  EXPECT_EQ(directions_met(8, 156), 120 + 36);
  EXPECT_NEAR(pareto::Directions(2, 3).nearest(std::vector<double>{0.6, 0.4}).distance, 0.02, 1e-12);
}

}  // namespace front_geometry_test
