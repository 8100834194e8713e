#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "host/configure/setup.hpp"
#include "host/settings/arguments.hpp"

namespace settings_test {

using namespace metaopt::host;

Setup setup_of(std::vector<std::string> words) {
  static const Registry registry(std::vector<std::string>{});
  words.insert(words.begin(), {"--problem", "nqueens"});
  return Setup::from(registry, parse_arguments(words).options);
}

TEST(Flags, EachIsDeclaredOnceAndHasItsRole) {
  const std::vector<std::string> names = host_flag_names();
  EXPECT_EQ(std::set(names.begin(), names.end()).size(), names.size());
  EXPECT_THAT(host_flag_names({FlagRole::count_limit}),
              testing::UnorderedElementsAre("max-evals", "max-iterations", "generations", "stall"));
  EXPECT_EQ(host_flag_role("seed"), FlagRole::path);
  EXPECT_EQ(host_flag_role("checkpoint-every"), FlagRole::output);
  EXPECT_EQ(host_flag_role("population"), std::nullopt);
}

TEST(Flags, ASwitchLeavesTheNextWordAlone) {
  const Arguments arguments = parse_arguments({"--json", "one", "--overwrite", "two", "--count", "three"});
  EXPECT_THAT(arguments.words, testing::ElementsAre("one", "two"));
  EXPECT_EQ(value_of(arguments.options, "count"), "three");
}

TEST(Settings, TheLaterOfTwoCountsAlsoWithinASpec) {
  EXPECT_EQ(setup_of({"--stall", "1", "--algo", "ga --stall 2"}).run.stall, 2U);
  EXPECT_EQ(setup_of({"--algo", "ga --stall 2", "--stall", "3"}).run.stall, 3U);
  EXPECT_EQ(setup_of({"--max-iterations", "4", "--generations", "5"}).run.max_iterations, 5U);
}

TEST(Settings, AreATreeOfAlgorithmsAndOperators) {
  const AlgorithmSpec spec = setup_of({"--algo", "ga --mutation swap,insert", "--seed", "7", "--local-search",
                                       "ils --stall 3 --local-search tabu"})
                                 .algorithm;
  EXPECT_EQ(spec.name(), "ga");
  EXPECT_EQ(value_of(spec.flags, "seed"), std::nullopt);
  EXPECT_EQ(spec.operators.at("mutation").members.at(1).name, "insert");
  const AlgorithmSpec& inner = *spec.searches.at("local-search");
  EXPECT_EQ(inner.budget, metaopt::Budget{.stall = 3});
  EXPECT_EQ(inner.searches.at("local-search")->name(), "tabu");
}

}  // namespace settings_test
