#include "stated.hpp"

namespace declared_test {
namespace {

using testing::HasSubstr;

std::string refusal_of(const std::function<void(DeclaredModel&)>& state) {
  try {
    const Stated problem(state);
  } catch (const InputError& error) {
    return error.what();
  }
  return "nothing";
}

metaopt::abi::Presolved presolved(const std::function<void(DeclaredModel&)>& state) {
  return *Stated(state)->view<metaopt::abi::Presolved>();
}

std::size_t count_of(const std::function<void(DeclaredModel&)>& state) {
  const Stated problem(state);
  std::size_t count = 0;
  problem.search(Pruning::forward,
                 [&](const Genome& genome) { count += problem->evaluate(genome.data()).violation == 0 ? 1 : 0; });
  return count;
}

TEST(Refusals, NameTheRuleOrVariableAtFault) {
  EXPECT_THAT(refusal_of([](DeclaredModel& model) {
                const Expression x = model.integer("x", 0, 2'000'000'000);
                model.require(x * x * x >= 5, "cube");
              }),
              HasSubstr("'cube' could overflow"));
  EXPECT_THAT(refusal_of([](DeclaredModel& model) {
                const Expression x = model.integer("x", 0, 2'000'000'000);
                model.minimize(x * x, "area");
              }),
              HasSubstr("'area' could overflow"));
  EXPECT_THAT(refusal_of([](DeclaredModel& model) { model.integer("x", 3, 2); }), HasSubstr("'x' has the empty range"));
  EXPECT_THAT(refusal_of([](DeclaredModel& model) { model.require(model.integer("x", 0, 5) + 1, "sum"); }),
              HasSubstr("'sum' is a number and no condition"));
  EXPECT_THAT(refusal_of([](DeclaredModel& model) {
                const Expressions x = model.booleans("x", 3);
                model.require(x <= x.slice(0, 2));
              }),
              HasSubstr("shapes of two arrays differ: 3, and 2"));
  DeclaredModel other;
  const Expression foreign = other.boolean("foreign");
  EXPECT_THAT(refusal_of([&](DeclaredModel& model) { model.require(model.boolean("x") | foreign); }),
              HasSubstr("two models"));
  EXPECT_THAT(refusal_of([&](DeclaredModel& model) {
                model.boolean("x");
                model.require(foreign, "borrowed");
              }),
              HasSubstr("'borrowed' cannot be stated: it has variables of another model"));
}

TEST(Numbers, AreExactBeyondWhatADoubleHolds) {
  const auto squares_that_differ_by_one = [](DeclaredModel& model) {
    const Expression x = model.integer("x", 2'000'000'000, 2'000'000'003);
    model.require(x * x - (x - 1) * (x + 1) == 1);
    model.require(x * x != std::int64_t{4'000'000'000'000'000'001});
  };
  EXPECT_EQ(count_of(squares_that_differ_by_one), 4);
}

TEST(Numbers, ThatAreRealCompareWithATolerance) {
  EXPECT_EQ(count_of([](DeclaredModel& model) { model.require(model.integer("x", 0, 9) * 0.1 == 0.3); }), 1);
  EXPECT_EQ(count_of([](DeclaredModel& model) { model.require(model.integer("x", 0, 9) * 0.1 < 0.3); }), 3);
  // The distance of 0 < 0 is tiny, and must not be lost beside the 1 of a missing value.
  EXPECT_EQ(count_of([](DeclaredModel& model) { model.require(0 / model.integer("x", -1, 1) < 0); }), 0);
}

TEST(Nesting, MayBeAsDeepAsALongLoopMakesIt) {
  EXPECT_EQ(count_of([](DeclaredModel& model) {
              const Expressions x = model.booleans("x", 2);
              Expression time = 0;
              for (int step = 0; step < 20'000; ++step) time = max(time + x[0], x[1] * step);
              model.require(time <= 19'999);
            }),
            2);
}

TEST(Propagation, EndsWhereBoundsWouldCreep) {
  const Stated problem([](DeclaredModel& model) {
    const Expressions x = model.integers("x", 3, 0, 2'000'000'000);
    model.require({x[0] < x[1], x[1] < x[2], x[2] < x[0]});
  });
  EXPECT_FALSE(std::unique_ptr<metaopt::abi::Tree>(problem->tree({}))->complete());
}

TEST(Presolve, FindsAPermutationHoweverItIsSpelled) {
  const auto encoding_with = [](const std::function<void(DeclaredModel&, const Expressions&)>& rule) {
    return std::string(
        Stated([&](DeclaredModel& model) { rule(model, model.integers("x", 5, 3, 7)); })->encoding().name());
  };
  EXPECT_EQ(encoding_with([](DeclaredModel& model, const Expressions& x) { model.require(all_different(x - 3)); }),
            "permutation");
  EXPECT_EQ(encoding_with([](DeclaredModel& model, const Expressions& x) { model.require(circuit(x - 3)); }),
            "permutation");
  EXPECT_EQ(encoding_with([](DeclaredModel& model, const Expressions& x) {
              for (std::size_t i = 1; i < 5; ++i) model.require(!any(x.slice(0, i) == x[i]));
            }),
            "permutation");
  EXPECT_EQ(
      encoding_with([](DeclaredModel& model, const Expressions& x) { model.require(all_different(x.slice(0, 4))); }),
      "integer");
}

TEST(Routes, HaveASumAndASize) {
  const Stated problem([](DeclaredModel& model) {
    const DeclaredRoute first = model.routes("teams", 4, 2)[0];
    model.require({first.size() == 2, first.sum({1, 2, 3, 4}) == 5});
    EXPECT_THROW(static_cast<void>(first.sum({0, 1, 2, 3, 4})), InputError);
  });
  std::size_t count = 0;
  problem.search(Pruning::forward, [&](const Genome& /*genome*/) { ++count; });
  EXPECT_EQ(count, 2 * 2 * 2);
}

TEST(Presolve, TakesBooleansOfWhichOneIsTrueForOneChoice) {
  const auto bits = presolved([](DeclaredModel& model) {
                      const Expressions x = model.booleans("x", {4, 8});
                      for (std::size_t row = 0; row < 4; ++row) model.require(sum(x.row(row)) == 1);
                    }).bits;
  EXPECT_NEAR(bits, 4 * 3, 1e-9);
}

TEST(Presolve, LeavesNoVariableFreeThatFollowsFromOthers) {
  const auto free_variables =
      presolved([](DeclaredModel& model) {
        const Expressions x = model.integers("x", 3, 0, 9);
        const Expression total = model.integer("total", 0, 99);
        const Expression peak = model.real("peak", 0, 1000);
        const Expressions slack = model.integers("slack", 2, 0, 30);
        const Expression is_used = model.boolean("used");
        model.require({all_different(x), total == sum(x), total + slack[0] - slack[1] == 12, x[0] <= 9 * is_used});
        model.require(x * 1.5 <= peak);
        model.minimize(peak + sum(slack) + 3 * is_used);
      }).free_variables;
  EXPECT_EQ(free_variables, 3);
}

}  // namespace
}  // namespace declared_test
