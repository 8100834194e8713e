#include "harness.hpp"
#include "plugins/operators/varying/sequence_operators.hpp"
#include "plugins/operators/varying/tree_operators.hpp"

namespace varying_test {

using namespace harness;
using namespace metaopt::varying;

const Trees formulas(15, {{"x", 0}, {"+", 2}, {"-", 2}, {"*", 2}, {"/", 2}, {"max", 2}, {"neg", 1}},
                     Trees::Constants{-5, 5});

Row<Trees> tree_of(std::string_view text) {
  Row<Trees> genes(formulas.length());
  formulas.read(text, genes);
  return genes;
}

double value_of(std::string_view text, double x) {
  return formulas.evaluate(tree_of(text), [&](Trees::Gene node, std::span<const double> in) -> double {
    if (in.empty()) return node.symbol == Trees::constant ? node.value : x;
    if (in.size() == 1) return -in[0];
    return std::array{in[0] + in[1], in[0] - in[1], in[0] * in[1], in[0] / in[1], std::max(in[0], in[1])}.at(
        node.symbol - 1);
  });
}

TEST(Trees, AreReadAsAtSchoolAndWrittenWithTheBracketsThatTheyNeed) {
  EXPECT_EQ(value_of("1 + 2 * x - 4 / 2 / 2", 3), 6);
  EXPECT_EQ(value_of("x - (1 - max(neg(x), -2.5))\r\n", 3), -0.5);
  for (const char* text : {"x-(x-1)", "x-x-1", "(x+1)*(-2)", "x/(x*x)", "max(x+1,neg(-0.1))", "-3"})
    EXPECT_EQ(formulas.write(tree_of(text)), text);
  EXPECT_EQ(formulas.write(tree_of("((x)+(x*x))")), "x+x*x");
}

TEST(Trees, APartOfTheGenomeItselfMayBePutIn) {
  Row<Trees> tree = tree_of("x*2+3");
  ASSERT_TRUE(formulas.replace(tree, 0, formulas.nodes(tree, 1)));
  EXPECT_EQ(formulas.write(tree), "x*2");
  const Sequences lists(0, 8, 0, 9);
  std::vector<Sequences::Gene> list{4, 1, 2, 3, 4, 0, 0, 0, 0};
  ASSERT_TRUE(lists.splice(list, 0, 0, Sequences::items(list).subspan(2)));
  EXPECT_EQ(lists.write(list), "3 4 1 2 3 4");
}

TEST(Trees, BadTextAndBadSymbolsAreRefusedWithTheCause) {
  const auto refusal = [](const std::string& text) -> std::string {
    try {
      return formulas.write(tree_of(text));
    } catch (const InputError& error) {
      return error.what();
    }
  };
  EXPECT_EQ(refusal("x+y"), "expected one of the problem's symbols at 'y'");
  EXPECT_EQ(refusal("max(x)"), "expected ',' at ')'");
  EXPECT_EQ(refusal("(x"), "expected ')' at the end");
  EXPECT_EQ(refusal("x x"), "expected the end of the formula at 'x'");
  EXPECT_EQ(refusal("x*6"), "the number 6 is not among this problem's constants");
  EXPECT_EQ(refusal("x+x+x+x+x+x+x+x+x"), "the formula has more than 15 nodes");
  EXPECT_EQ(refusal(std::string(1'000'000, '(')), "the formula has too many brackets");
  EXPECT_THROW(Trees(9, {{"+", 2}}), std::invalid_argument);
  EXPECT_THROW(Trees(9, {{"x", 0}, {"x", 1}}), std::invalid_argument);
  EXPECT_THROW(Trees(9, {{"x", 0}, {"-", 1}}), std::invalid_argument);
}

template <class Operator>
std::set<std::string> mutants_of(const Operator& mutation, std::string_view text) {
  Setting setting{formulas};
  std::set<std::string> mutants;
  for (int trial = 0; trial < 200; ++trial) {
    Row<Trees> genes = tree_of(text);
    mutation.mutate(genes, setting.rng, setting.context());
    EXPECT_TRUE(formulas.valid(genes));
    mutants.insert(formulas.write(genes));
  }
  return mutants;
}

TEST(Trees, TheOperatorsMakeExactlyTheTreesThatTheyDescribe) {
  EXPECT_THAT(mutants_of(Hoist(), "neg(x)+1"), testing::UnorderedElementsAre("neg(x)", "x", "1", "x+1"));
  EXPECT_THAT(mutants_of(PointMutation(), "x+x"), testing::IsSupersetOf({"x-x", "x*x", "x/x", "max(x,x)"}));
  EXPECT_THAT(mutants_of(ConstantMutation(), "x+1"), testing::Each(testing::StartsWith("x+")));
  Setting setting{formulas};
  std::set<std::string> children;
  for (int trial = 0; trial < 2000; ++trial) {
    Row<Trees> child(formulas.length());
    SubtreeCrossover().cross(tree_of("neg(x)"), tree_of("1+2"), child, setting.rng, setting.context());
    children.insert(formulas.write(child));
  }
  EXPECT_THAT(children, testing::UnorderedElementsAre("1+2", "1", "2", "neg(1+2)", "neg(1)", "neg(2)"));
}

TEST(Sequences, ChildrenAndMutantsHaveEveryAllowedLengthAndNoOther) {
  Setting setting{Sequences(2, 3, 0, 9)};
  const Sequences& lists = setting.encoding;
  std::set<std::string> children;
  std::set<std::size_t> sizes;
  for (int trial = 0; trial < 300; ++trial) {
    Row<Sequences> child(lists.length());
    CutAndSplice().cross(Row<Sequences>{2, 1, 2, 0}, Row<Sequences>{3, 7, 8, 9}, child, setting.rng, setting.context());
    children.insert(lists.write(child));
    Edit().mutate(child, setting.rng, setting.context());
    ASSERT_TRUE(lists.valid(child));
    sizes.insert(Sequences::items(std::span(child)).size());
  }
  EXPECT_THAT(children, testing::UnorderedElementsAre("8 9", "7 8 9", "1 9", "1 8 9", "1 2", "1 2 9"));
  EXPECT_THAT(sizes, testing::ElementsAre(2, 3));
  Row<Sequences> genes(lists.length());
  EXPECT_THROW(lists.read("1 2 3 4", genes), InputError);
}

}  // namespace varying_test
