#include "harness.hpp"
#include "plugins/operators/mutation/creep.hpp"
#include "plugins/operators/mutation/displacement.hpp"
#include "plugins/operators/mutation/double_bridge.hpp"
#include "plugins/operators/mutation/flip.hpp"
#include "plugins/operators/mutation/gaussian.hpp"
#include "plugins/operators/mutation/insert.hpp"
#include "plugins/operators/mutation/inversion.hpp"
#include "plugins/operators/mutation/polynomial.hpp"
#include "plugins/operators/mutation/reset.hpp"
#include "plugins/operators/mutation/scramble.hpp"
#include "plugins/operators/mutation/swap.hpp"

namespace mutation_test {

using namespace harness;
using namespace metaopt::mutation;

template <class Operator, class Encoding>
Row<Encoding> mutated(const Operator& mutation, Setting<Encoding>& setting, Row<Encoding> genes) {
  setting.call(detail::member::mutate, mutation, std::span(genes), setting.rng);
  return genes;
}

/// Everything that it makes of a genome, as digits.
template <class Operator, class Encoding>
std::string outcomes(const Operator& mutation, const Encoding& encoding, const Row<Encoding>& genes) {
  Setting setting{encoding};
  std::set<std::string> seen;
  for (int trial = 0; trial < 1000; ++trial) seen.insert(encoding.write(mutated(mutation, setting, genes)));
  std::string text;
  for (std::string genome : seen) {
    std::erase(genome, ' ');
    text += (text.empty() ? "" : " ") + genome;
  }
  return text;
}

TEST(Mutation, PermutationsGetExactlyTheirDefinedOutcomes) {
  const auto of_four = [](auto mutation) { return outcomes(mutation, Permutation(4), identity(4)); };
  EXPECT_EQ(of_four(Swap{}), "1243 1324 1432 2134 3214 4231");
  EXPECT_EQ(of_four(Inversion{}), "1243 1324 1432 2134 3214 4321");
  EXPECT_EQ(of_four(Insert{}), "1243 1324 1342 1423 2134 2314 2341 3124 4123");
  EXPECT_EQ(of_four(Displacement{}), "1243 1324 1342 1423 2134 2314 2341 3124 3412 4123");
  EXPECT_EQ(of_four(DoubleBridge{{}, 2}), "1243 1324 1342 1423");
  EXPECT_EQ(of_four(DoubleBridge{2, 2}), "1243 1324 2134");
  EXPECT_EQ(of_four(DoubleBridge{3, 2}), "1243 1324 1342 1423 2134 2314 3124");
  EXPECT_EQ(outcomes(DoubleBridge{}, Permutation(5), identity(5)), "12543 14325 14532 15342 15423");
  EXPECT_EQ(outcomes(Scramble{}, Permutation(3), identity(3)), "132 213 231 312 321");
}

TEST(Mutation, WholeNumbersGetExactlyTheirDefinedOutcomes) {
  EXPECT_EQ(outcomes(Flip{{0.0}}, Bits(3), {0, 1, 0}), "000 011 110");
  EXPECT_EQ(outcomes(Flip{{1.0}}, Bits(3), {0, 1, 0}), "101");
  EXPECT_EQ(outcomes(Reset<Integers>{}, Integers(1, 0, 4), {2}), "0 1 3 4");
  EXPECT_EQ(outcomes(Creep{{}, 2}, Integers(1, 0, 8), {4}), "2 3 5 6");
  EXPECT_EQ(outcomes(Creep{}, Integers(1, 0, 8), {8}), "7");
  EXPECT_EQ(outcomes(Creep{}, Integers({{3, 3}, {0, 1}, {5, 5}}), {3, 0, 5}), "315");
  EXPECT_EQ(outcomes(Reset<Integers>{}, Integers(2, 6, 6), {6, 6}), "66");
}

TEST(Mutation, TheWidestIntegersDoNotOverflow) {
  Setting setting{Integers(200, INT32_MIN, INT32_MAX)};
  for (const std::int32_t extreme : {INT32_MIN, INT32_MAX}) {
    const Row<Integers> genes(200, extreme);
    EXPECT_THAT(mutated(Reset<Integers>{{1.0}}, setting, genes), testing::Each(testing::Ne(extreme)));
    for (const std::int64_t gene : mutated(Creep{{1.0}, 3}, setting, genes)) {
      EXPECT_THAT(std::abs(gene - extreme), testing::AnyOf(1, 2, 3));
    }
  }
}

template <class Operator>
void expect_valid_change() {
  using Encoding = typename Operator::Encoding;
  for (const std::size_t length : {1, 2, 3, 30}) {
    SCOPED_TRACE(std::string(Operator::name) + " on " + std::to_string(length) + " " + Encoding::name);
    Setting setting{encoding_of<Encoding>(length)};
    auto genes = setting.random();
    const bool fixed = length == 1 && std::is_same_v<Encoding, Permutation>;
    for (int trial = 0; trial < 300; ++trial) {
      const auto next = mutated(Operator{}, setting, genes);
      ASSERT_TRUE(setting.encoding.valid(next));
      ASSERT_EQ(next == genes, fixed);
      genes = next;
    }
  }
}

TEST(Mutation, AlwaysMakesAValidChange) {
  []<class... Operators>(Operators...) { (expect_valid_change<Operators>(), ...); }(
      Swap{}, Insert{}, Inversion{}, Scramble{}, Displacement{}, DoubleBridge{}, Flip{}, Reset<Integers>{},
      Reset<Reals>{}, Creep{}, Gaussian{}, Polynomial{});
}

TEST(Mutation, TheRateIsPerGene) {
  Setting setting{Bits(20'000)};
  const Row<Bits> zeros(20'000);
  const auto flipped = [&](Flip flip) {
    return static_cast<double>(std::ranges::count(mutated(flip, setting, zeros), 1));
  };
  expect_share(flipped({{0.2}}), 20'000, 0.2);
  double total = 0;
  for (int trial = 0; trial < 100; ++trial) total += flipped({});
  EXPECT_NEAR(total / 100, 1 + std::exp(-1), 0.3);
}

TEST(Mutation, SigmaIsAPartOfTheRange) {
  Setting setting{Reals(5000, -50, 50)};
  const auto genes = mutated(Gaussian{{1.0}, 0.02}, setting, Row<Reals>(5000));
  expect_share(static_cast<double>(std::ranges::count_if(genes, [](double gene) { return gene > 2; })), 5000, 0.1587);
}

TEST(Mutation, PolynomialSpansTheBounds) {
  const Polynomial polynomial{{}, 1};
  EXPECT_DOUBLE_EQ(polynomial.moved(3, 1, 9, 0), 1);
  EXPECT_DOUBLE_EQ(polynomial.moved(3, 1, 9, 0.5), 3);
  EXPECT_DOUBLE_EQ(polynomial.moved(3, 1, 9, 1), 9);
  EXPECT_DOUBLE_EQ(polynomial.moved(9, 1, 9, 0.125), 5);  // the step is (2 * draw)^(1 / (eta + 1)) - 1 of the range
}

}  // namespace mutation_test
