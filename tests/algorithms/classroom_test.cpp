#include <algorithm>
#include <set>
#include <sstream>

#include "support/in_process.hpp"

namespace classroom_test {

using in_process::json_of;
using support::Json;
using support::refused;
using support::repeatable;

const std::string queens = "--problem nqueens --algo ga-classroom ";
const std::string endless = queens + "--seed 1 --target=-1 ";

struct Individual {
  int fitness = 0;
  std::vector<int> genes;
  auto operator<=>(const Individual&) const = default;
};
using Population = std::vector<Individual>;

/// The initial and the final population of one generation, from the log.
std::pair<Population, Population> one_generation(const std::string& options) {
  std::istringstream log(support::metaopt(endless + "--generations 1 --log /dev/stdout " + options).out);
  std::vector<Population> populations;
  for (std::string line; std::getline(log, line);) {
    if (line.find(" population of ") != std::string::npos) populations.emplace_back();
    if (!line.starts_with("  individual")) continue;
    Individual& individual = populations.back().emplace_back();
    individual.fitness = std::stoi(line.substr(line.find("fitness") + 7));
    std::istringstream genes(line.substr(line.find(':') + 1));
    for (int gene = 0; genes >> gene;) individual.genes.push_back(gene);
  }
  return {populations.at(0), populations.at(1)};
}

bool has(const Population& population, const Individual& one) { return std::ranges::count(population, one) > 0; }

Population missing_from(const Population& population, Population wanted) {
  std::erase_if(wanted, [&](const Individual& one) { return has(population, one); });
  return wanted;
}

const std::string only_cull = " --crossover none --mutation none";
const std::string no_cull = " --cull-low 0 --cull-high 0";

TEST(Classroom, DefaultsAreTheExercises) {
  const Json result = json_of(endless + "--n 5");
  EXPECT_EQ(result["stop"], "iterations");
  EXPECT_EQ(result["iterations"], 1000);
  EXPECT_EQ(result["config"]["encoding"], "integer");
  EXPECT_EQ(result["config"]["crossover"], "one-point");
  EXPECT_EQ(result["config"]["crossover-rate"], 1);
}

TEST(Classroom, DrawsThePopulationBetweenSevenAndThirteenTimesN) {
  std::set<int> sizes;
  for (int seed = 1; seed <= 6; ++seed) {
    const Json config = json_of(queens + "--generations 1 --seed " + std::to_string(seed))["config"];
    sizes.insert(config["population"].get<int>());
    EXPECT_EQ(config["elite"], config["population"].get<int>() / 20);
  }
  EXPECT_GE(*sizes.begin(), 56);
  EXPECT_LE(*sizes.rbegin(), 104);
  EXPECT_GT(sizes.size(), 1U);
}

TEST(Classroom, StopsAtTheMaximumFitnessOrAStall) {
  const Json solved = json_of(queens + "--seed 1");
  EXPECT_EQ(solved["stop"], "solved");
  EXPECT_EQ(solved["fitness"], 28);
  EXPECT_EQ(json_of(endless + "--stall 5")["stop"], "stall");
}

TEST(Classroom, CullsThoseBelowTheThreshold) {
  const auto [before, after] = one_generation("--population 60 --cull-low 0.14 --cull-high 0.14" + only_cull);
  int total = 0;
  for (const Individual& one : before) total += one.fitness;
  for (const Individual& one : before) EXPECT_EQ(has(after, one), 10.0 * one.fitness / total >= 0.14);
  EXPECT_FALSE(missing_from(after, before).empty());
  EXPECT_TRUE(missing_from(before, after).empty());
  EXPECT_EQ(after.size(), 60U);
}

TEST(Classroom, ASmallPopulationLosesNobodyAndALargeOneItsWorstQuarter) {
  const auto [few, all_of_them] = one_generation("--population 20" + only_cull);
  EXPECT_TRUE(std::ranges::is_permutation(few, all_of_them));

  const auto [before, after] = one_generation("--population 100" + only_cull);
  const Population lost = missing_from(after, before);
  ASSERT_EQ(lost.size(), 25U);
  EXPECT_LE(std::ranges::max(lost).fitness, std::ranges::min(after).fitness);
}

TEST(Classroom, MutatesOneGeneInTheRateOfTheChildrenRoundedUp) {
  const auto [before, after] = one_generation("--population 100 --mutation-rate 0.1 --crossover none" + no_cull);
  const Population mutants = missing_from(before, after);
  EXPECT_EQ(mutants.size(), 10U);  // of 95 children
  for (const Individual& mutant : mutants) {
    EXPECT_TRUE(std::ranges::any_of(before, [&](const Individual& parent) {
      int differing = 0;
      for (std::size_t i = 0; i < 8; ++i) differing += parent.genes[i] != mutant.genes[i] ? 1 : 0;
      return differing == 1;
    }));
  }
}

TEST(Classroom, OnlyTheBestFivePercentPassOnUnchanged) {
  auto [before, after] = one_generation("--population 100 --mutation-rate 1 --crossover none" + no_cull);
  const Population changed = missing_from(after, before);
  const Population kept = missing_from(changed, before);
  ASSERT_EQ(kept.size(), 5U);
  EXPECT_GE(std::ranges::min(kept).fitness, std::ranges::max(changed).fitness);
}

TEST(Classroom, CrossoverKeepsEachColumnsGenes) {
  const auto [before, after] = one_generation("--population 40 --mutation none" + no_cull);
  EXPECT_GT(missing_from(before, after).size(), 20U);
  for (std::size_t i = 0; i < 8; ++i) {
    const auto gene = [&](const Individual& one) { return one.genes[i]; };
    EXPECT_TRUE(std::ranges::is_permutation(before, after, {}, gene, gene));
  }
}

TEST(Classroom, KeepsBudgetsExactlyAndResumesExactly) {
  const std::string run = endless + "--encoding permutation --crossover pmx,order --mutation swap,inversion ";
  const Json whole = repeatable(json_of(run + "--max-evals 1500"));
  EXPECT_EQ(whole["operators"].size(), 4U);
  for (const Json& used : whole["operators"]) EXPECT_GT(used["uses"], 0);
  for (const int cut : {7, 333}) {
    const support::Folder folder;
    const std::string file = support::quote(folder.path() / "saved");
    const std::string budget = "--max-evals " + std::to_string(cut) + " --checkpoint " + file;
    EXPECT_EQ(json_of(run + budget)["evaluations"], cut);
    EXPECT_EQ(repeatable(json_of("resume " + file + " --max-evals 1500")), whole);
  }
}

TEST(Classroom, ImprovesEveryProblemAndTakesTheSmallestSizes) {
  for (const std::string problem : {"tsp", "qap", "knapsack", "coloring --colors 3", "function"}) {
    const std::string run = "--algo ga-classroom --seed 1 --n 40 --population 40 --problem " + problem;
    const double first = json_of(run + " --generations 1")["objective"];
    const double later = json_of(run + " --generations 30")["objective"];
    EXPECT_TRUE(problem == "knapsack" ? later > first : later < first) << problem;
  }
  for (const std::string size : {"--n 1", "--population 2", "--population 3 --elite 0"}) {
    EXPECT_EQ(json_of(endless + "--generations 5 " + size)["iterations"], 5) << size;
  }
}

TEST(Classroom, RefusesContradictions) {
  EXPECT_TRUE(refused(queens + "--population 5 --elite 5", "leaves no children"));
  EXPECT_TRUE(refused(queens + "--mutation-low 0.2", "--mutation-low is more than --mutation-high"));
  EXPECT_TRUE(refused(queens + "--n 10000000", "memory"));
}

}  // namespace classroom_test
