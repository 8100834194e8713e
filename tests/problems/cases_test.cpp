#include <metaopt/table_reader.hpp>

#include "support/support.hpp"

// The folder cases/ has a small file in each layout that people keep. The objectives in its expected.csv come from
// brute force or dynamic programming.

namespace cases_test {

using support::Json;
using testing::HasSubstr;

support::Path cases_folder() { return support::source_folder() / "tests/problems/cases"; }

support::Outcome among_cases(const std::string& arguments) {
  return support::shell("cd " + support::quote(cases_folder()) + " && metaopt " + arguments + " --json");
}

TEST(Cases, EachHasItsKnownObjective) {
  const std::string list = support::read_file(cases_folder() / "expected.csv");
  metaopt::TableReader table(list, "expected.csv", {{"arguments", {}, metaopt::Role::text}, {"objective"}});
  int count = 0;
  for (; table.next(); ++count) {
    const support::Outcome outcome = among_cases(table.text("arguments"));
    ASSERT_EQ(outcome.status, 0) << table.where() << outcome.err;
    EXPECT_NEAR(Json::parse(outcome.out)["objective"], table.number("objective"), 6e-4) << table.where();
  }
  EXPECT_EQ(count, 58);
}

TEST(Cases, WithoutTheOptionThatSettlesADoubtItIsNamed) {
  const std::tuple<const char*, int, const char*> cases[] = {
      {"tsp --instance geo-decimal-a.tsp", 2, "--distance great-circle"},
      {"tsp --instance rounding-a.tsp", 0, "--distance exact"},
      {"tsp --instance no-header-a.tsp", 2, "--distance exact"},
      {"knapsack --capacity 25 --instance headless-a.csv", 2, "--columns name,weight,profit"},
      {"knapsack --capacity 25 --instance other-headings-a.csv", 2, "--columns name,weight,profit"},
      {"knapsack --capacity 25 --instance quantity-a.csv", 2, "--columns name,weight,profit,quantity"},
      {"coloring --instance dot-a.dot", 2, "The DOT format"},
      {"coloring --instance metis-a.graph", 2, "METIS"},
      {"coloring --instance metis-ring-a.graph", 2, "METIS"},
      {"coloring --instance neighbour-cell-a.csv", 2, "lists of neighbours"},
      {"coloring --instance neighbours-a.adjlist", 2, "lists of neighbours"},
      {"cvrp --capacity 14 --instance no-depot-a.csv", 2, "--depot"},
      {"cvrp --capacity 14 --instance unknown-column-a.csv", 0, "'janela_inicio', 'janela_fim'"}};
  for (const auto& [arguments, status, option] : cases) {
    const support::Outcome outcome = among_cases(std::string("--algo backtracking --problem ") + arguments);
    EXPECT_EQ(outcome.status, status) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(option));
  }
}

TEST(Cases, TheResultSaysHowTheFileWasUnderstood) {
  const std::pair<const char*, const char*> cases[] = {
      {"tsp --instance latlon-a.csv", "7 cities; great-circle distances in km; columns name ('town'), latitude, long"},
      {"knapsack --instance weight-first-a.txt", "columns profit, weight (assumed; --columns weight,profit"},
      {"coloring --instance descriptors.col", "3 vertices and 2 edges; DIMACS, numbered from 1"}};
  for (const auto& [arguments, description] : cases) {
    const Json result = Json::parse(among_cases(std::string("--algo backtracking --problem ") + arguments).out);
    EXPECT_THAT(result["read_as"].get<std::string>(), HasSubstr(description));
  }
}

TEST(Cases, ToursWithMissingRoadsOrFixedEdgesKeepTheContracts) {
  const std::string check = "metaopt check --seed 1 " + support::quote(support::build_folder() / "lib/metaopt/tsp.so");
  for (const char* file : {"no-road-a.tsp", "fixed-edge-a.tsp"}) {
    EXPECT_THAT(support::shell(check + " --instance " + support::quote(cases_folder() / file)).out,
                HasSubstr("1 passed"));
  }
}

TEST(Cases, EssenceFilesGiveQueensFromZeroAndBlocksFromOne) {
  const std::string search = "--problem nqueens --algo backtracking --instance ";
  const Json completed = Json::parse(among_cases(search + "prob079_init.param").out)["solution"];
  EXPECT_EQ(completed[3], 2);
  EXPECT_EQ(completed[4], 5);
  // Of the four solutions for n = 6, 4 1 5 2 6 3 has a queen on a blocked square.
  EXPECT_EQ(Json::parse(among_cases(search + "indexed.param --count").out)["count"], 3);
}

}  // namespace cases_test
