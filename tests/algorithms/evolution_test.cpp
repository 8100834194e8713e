#include "support/in_process.hpp"

// The tutorial's algorithm, which has only the public kit to work with.

namespace evolution_test {

using in_process::json_of;

const std::string evolution = support::plugin("evolution") + "--algo evolution ";

TEST(Evolution, SolvesRosenbrock) {
  for (const char* seed : {"1", "2", "3"}) {
    EXPECT_LT(json_of(evolution + "--problem function --function rosenbrock --n 4 --max-evals 30000 --seed " +
                      seed)["objective"],
              1e-8);
  }
}

TEST(Evolution, MakesExactlyTheCallsThatItsBudgetAllows) {
  for (const int budget : {1, 49, 50, 51, 777}) {
    const support::Json result =
        json_of(evolution + support::plugin("failing") + "--problem slow --milliseconds 0 --threads 3 --max-evals " +
                std::to_string(budget));
    EXPECT_EQ(result["evaluations"], budget);
    EXPECT_EQ(result["calls"], budget + 1) << "one more for the final check";
  }
}

TEST(Evolution, PassesCheck) {
  const support::Outcome outcome =
      support::metaopt("check " + support::quote(support::build_folder() / "tests/evolution.so"));
  EXPECT_THAT(outcome.out, testing::HasSubstr("1 passed, 0 failed"));
}

}  // namespace evolution_test
