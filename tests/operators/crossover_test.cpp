#include "harness.hpp"
#include "plugins/operators/crossover/arithmetic.hpp"
#include "plugins/operators/crossover/blend.hpp"
#include "plugins/operators/crossover/cycle.hpp"
#include "plugins/operators/crossover/edge_recombination.hpp"
#include "plugins/operators/crossover/one_point.hpp"
#include "plugins/operators/crossover/order.hpp"
#include "plugins/operators/crossover/order_based.hpp"
#include "plugins/operators/crossover/pmx.hpp"
#include "plugins/operators/crossover/position_based.hpp"
#include "plugins/operators/crossover/sbx.hpp"
#include "plugins/operators/crossover/two_point.hpp"
#include "plugins/operators/crossover/uniform.hpp"
#include "plugins/operators/crossover/uniform_order_based.hpp"

namespace crossover_test {

using namespace harness;
using namespace metaopt::crossover;
using metaopt::crossover::Segment;
using Flags = std::vector<std::uint8_t>;

/// The children start out invalid, so a gene left unwritten shows.
template <class Operator, class Encoding>
auto children_of(const Operator& crossover, Setting<Encoding>& setting, const Row<Encoding>& first,
                 const Row<Encoding>& second) {
  Row<Encoding> one(first.size(), 200);
  Row<Encoding> other = one;
  if constexpr (detail::CrossesTwo<Operator>) {
    setting.call(detail::member::cross, crossover, std::span(first), std::span(second), std::span(one),
                 std::span(other), setting.rng);
  } else {
    setting.call(detail::member::cross, crossover, std::span(first), std::span(second), std::span(one), setting.rng);
    setting.call(detail::member::cross, crossover, std::span(second), std::span(first), std::span(other), setting.rng);
  }
  return std::pair(one, other);
}

template <class Operator>
void expect_valid_and_new() {
  using Encoding = typename Operator::Encoding;
  for (const std::size_t length : {1, 2, 3, 4, 70}) {
    SCOPED_TRACE(std::string(Operator::name) + " on " + std::to_string(length) + " " + Encoding::name);
    Setting setting{encoding_of<Encoding>(length)};
    int fresh = 0;
    for (int trial = 0; trial < 40; ++trial) {
      const auto first = setting.random();
      const auto second = setting.random();
      const auto [one, other] = children_of(Operator{}, setting, first, second);
      ASSERT_TRUE(setting.encoding.valid(one) && setting.encoding.valid(other));
      fresh += one != first && one != second && other != first && other != second ? 1 : 0;
      if constexpr (!std::is_same_v<Operator, EdgeRecombination>) {  // which may go round the tour the other way
        ASSERT_EQ(children_of(Operator{}, setting, first, first), std::pair(first, first));
      }
    }
    EXPECT_TRUE(length < 70 || fresh >= 24) << fresh;
  }
}

TEST(Crossover, ChildrenAreValidAndDifferFromBothParents) {
  []<class... Operators>(Operators...) {
    (expect_valid_and_new<Operators>(), ...);
  }(Pmx{}, Order{}, OrderBased{}, PositionBased{}, UniformOrderBased{}, Cycle{}, EdgeRecombination{}, OnePoint<Bits>{},
    TwoPoint<Integers>{}, Uniform<Reals>{}, Sbx{}, Blend{}, Arithmetic{});
}

struct Permutations : testing::Test {
  Setting<> setting{Permutation(9)};
  Tour one = Tour(9, 200);
  Tour other = one;
};

TEST_F(Permutations, PmxOnGoldbergAndLinglesExample) {
  one.resize(10);
  other.resize(10);
  PmxKernel::cross_at(tour("984567132:"), tour("87123:9546"), one, other, {3, 6}, setting.context());  // ':' is 10
  EXPECT_EQ(one, tour("98423:1657"));
  EXPECT_EQ(other, tour("8:15679243"));
}

TEST_F(Permutations, OrderOnMichalewiczsExample) {
  Order::cross_at(tour("123456789"), tour("452187693"), one, {3, 7}, setting.context());
  Order::cross_at(tour("452187693"), tour("123456789"), other, {3, 7}, setting.context());
  EXPECT_EQ(one, tour("218456793"));
  EXPECT_EQ(other, tour("345187692"));
}

TEST_F(Permutations, OrderBasedImposesTheOrderOfTheChosenGenes) {
  const Flags chosen{0, 0, 1, 1, 0, 1, 0, 0, 1};
  OrderBased::cross_at(tour("123456789"), tour("412876935"), one, chosen, setting.context());
  OrderBased::cross_at(tour("412876935"), tour("123456789"), other, chosen, setting.context());
  EXPECT_EQ(one, tour("123486759"));
  EXPECT_EQ(other, tour("312874695"));
}

TEST_F(Permutations, PositionBasedAndUniformOrderBasedDifferInTheSecondChild) {
  const Tour first = tour("123456789");
  const Tour second = tour("864275319");
  Flags mask(9);
  setting.rng = Rng(3);
  toss_coins(mask, setting.rng);
  ASSERT_EQ(mask, (Flags{0, 1, 0, 0, 0, 0, 0, 1, 1}));
  setting.rng = Rng(3);
  EXPECT_EQ(children_of(PositionBased{}, setting, first, second), std::pair(tour("624753189"), tour("263457819")));
  setting.rng = Rng(3);
  EXPECT_EQ(children_of(UniformOrderBased{}, setting, first, second), std::pair(tour("624753189"), tour("814275369")));
}

TEST_F(Permutations, CycleOnMichalewiczsExample) {
  Cycle::cross_at(tour("123456789"), tour("412876935"), one, other, Flags{0, 1, 1, 1, 1, 1, 1, 1, 1},
                  setting.context());
  EXPECT_EQ(one, tour("123476985"));
  EXPECT_EQ(other, tour("412856739"));
}

TEST(Crossover, EdgeRecombinationGoesWhereTheFewestEdgesAreLeft) {
  // Whitley's parents, A B C D E F and B D C A E F. From A, the gene B has three edges left, and C, E and F have two.
  Setting setting{Permutation(6)};
  std::set<Tour> children;
  for (int trial = 0; trial < 200; ++trial) {
    children.insert(children_of(EdgeRecombination{}, setting, tour("123456"), tour("243156")).first);
  }
  EXPECT_THAT(children, testing::UnorderedElementsAre(tour("132456"), tour("132654"), tour("134265"), tour("134562"),
                                                      tour("156234"), tour("156243"), tour("165423"), tour("165432")));
}

/// The textbook's description, gene by gene.
Tour mapped_child(const Tour& base, const Tour& donor, Segment segment) {
  const auto inside = [&](std::size_t i) { return i >= segment.begin && i < segment.end; };
  const auto place_in_donor = [&](std::uint32_t gene) { return std::ranges::find(donor, gene) - donor.begin(); };
  Tour child = base;
  for (std::size_t i = 0; i < base.size(); ++i) {
    if (inside(i)) child[i] = donor[i];
    while (!inside(i) && inside(place_in_donor(child[i]))) child[i] = base[place_in_donor(child[i])];
  }
  return child;
}

Tour plain_order(const Tour& base, Tour donor, Segment segment) {
  std::ranges::rotate(donor, donor.begin() + segment.end);
  for (std::size_t i = segment.begin; i < segment.end; ++i) std::erase(donor, base[i]);
  Tour child = base;
  for (std::size_t i = 0; i < donor.size(); ++i) child[(segment.end + i) % base.size()] = donor[i];
  return child;
}

void expect_textbook_children(Setting<>& setting, const Tour& first, const Tour& second) {
  for (std::size_t end = 1; end <= first.size(); ++end) {
    for (std::size_t begin = 0; begin < end; ++begin) {
      Tour one(first.size(), 200);
      Tour other = one;
      Order::cross_at(first, second, one, {begin, end}, setting.context());
      ASSERT_EQ(one, plain_order(first, second, {begin, end}));
      PmxKernel::cross_at(first, second, one, other, {begin, end}, setting.context());
      ASSERT_EQ(std::pair(one, other),
                std::pair(mapped_child(first, second, {begin, end}), mapped_child(second, first, {begin, end})));
      Pmx::plain_child(first, second, {begin, end}, other);
      ASSERT_EQ(other, one);
    }
  }
}

TEST(Crossover, EveryPairOfCutsGivesTheTextbooksChildren) {
  for (std::size_t length = 1; length <= 5; ++length) {
    Setting setting{Permutation(length)};
    const Tour first = setting.random();
    Tour second = identity(length);
    do {
      expect_textbook_children(setting, first, second);
    } while (std::next_permutation(second.begin(), second.end()));
  }
}

TEST(Crossover, NearlyEqualParentsGiveTheTextbooksChildren) {
  Setting setting{Permutation(21)};
  const Tour first = setting.random();
  Tour second = first;
  for (int swaps = 0; swaps < 8; ++swaps) {
    const auto [one, other] = setting.rng.two_below(21);
    std::swap(second[one], second[other]);
    expect_textbook_children(setting, first, second);
  }
}

template <class Operator>
std::set<std::string> first_children() {
  Setting setting{Bits(4)};
  std::set<std::string> seen;
  for (int trial = 0; trial < 300; ++trial) {
    const auto [one, other] = children_of(Operator{}, setting, Flags(4, 0), Flags(4, 1));
    for (std::size_t i = 0; i < 4; ++i) EXPECT_NE(one[i], other[i]);
    seen.insert(setting.encoding.write(one));
  }
  return seen;
}

TEST(Crossover, PointCrossoversUseEveryCut) {
  EXPECT_THAT(first_children<OnePoint<Bits>>(), testing::ElementsAre("0 0 0 1", "0 0 1 1", "0 1 1 1"));
  EXPECT_THAT(first_children<TwoPoint<Bits>>(),
              testing::ElementsAre("0 0 0 1", "0 0 1 0", "0 0 1 1", "0 1 0 0", "0 1 1 0", "0 1 1 1"));
  EXPECT_EQ(first_children<Uniform<Bits>>().size(), 16);
}

TEST(Crossover, SbxHasThePolynomialSpread) {
  // Far from the bounds, a spread of b <= 1 has chance b^(eta + 1) / 2, and one above 1 / b has the same.
  const Sbx sbx{.eta = 2, .rate = 1};
  EXPECT_NEAR(sbx.spread(1.0 / 16, 1e9), 0.5, 1e-9);
  EXPECT_NEAR(sbx.spread(15.0 / 16, 1e9), 2, 1e-9);
  EXPECT_NEAR(sbx.spread(1, 1.25), 1.25, 1e-9);
  Setting setting{Reals(1, -1e9, 1e9)};
  const auto [one, other] = children_of(sbx, setting, {1}, {5});
  EXPECT_NEAR(one[0] + other[0], 6, 1e-9);
}

TEST(Crossover, SbxsKernelMakesThePlainChildren) {
  for (const Sbx sbx : {Sbx(), Sbx{.eta = 2, .rate = 1}, Sbx{.eta = 0}}) {
    Setting setting{encoding_of<Reals>(300)};
    const Row<Reals> first = setting.random();
    const Row<Reals> second = setting.random();
    Row<Reals> one(300);
    Row<Reals> other(300);
    Rng same = setting.rng;
    sbx.plain_cross(first, second, one, other, same, setting.encoding);
    const auto children = children_of(sbx, setting, first, second);
    EXPECT_THAT(children.first, testing::Pointwise(testing::DoubleNear(1e-9), one));
    EXPECT_THAT(children.second, testing::Pointwise(testing::DoubleNear(1e-9), other));
    EXPECT_NE(one, first);
  }
}

TEST(Crossover, BlendFillsTheWidenedIntervalUpToTheBound) {
  Setting setting{Reals(2000, 1.5, 10)};
  const auto child = children_of(Blend{}, setting, Row<Reals>(2000, 2), Row<Reals>(2000, 4)).first;
  EXPECT_NEAR(std::ranges::min(child), 1.5, 0.02);
  EXPECT_NEAR(std::ranges::max(child), 5, 0.02);
}

TEST(Crossover, ArithmeticUsesOneWeight) {
  Setting setting{Reals(2, 0, 10)};
  const auto [one, other] = children_of(Arithmetic{}, setting, {0, 10}, {1, 0});
  const double weight = one[0];
  EXPECT_DOUBLE_EQ(one[1], 10 * (1 - weight));
  EXPECT_THAT(other, testing::ElementsAre(testing::DoubleEq(1 - weight), testing::DoubleEq(10 * weight)));
}

}  // namespace crossover_test
