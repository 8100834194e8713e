#include <set>
#include <sstream>

#include "support/in_process.hpp"

// Initializers, repairs, acceptance rules and strategies.

namespace steps_test {

using in_process::json_of;
using support::Json;
using support::without_config;
using Rows = std::vector<std::vector<double>>;

const std::string slope = support::plugin("steps") + "--problem slope --seed 1 ";

/// The genes of every genome that a run on the slope evaluates.
Rows evaluated(const std::string& options) {
  const support::Folder folder;
  json_of(slope + options + " --history " + support::quote(folder.path() / "all.csv"));
  std::istringstream lines(support::read_file(folder.path() / "all.csv"));
  std::string line;
  Rows rows;
  for (std::getline(lines, line); std::getline(lines, line);) {
    for (const char mark : {',', '"', '\''}) std::ranges::replace(line, mark, ' ');
    std::istringstream cells(line);
    const std::vector<double> numbers{std::istream_iterator<double>(cells), {}};
    rows.push_back({numbers.at(1), numbers.at(2), numbers.at(3), numbers.at(4)});
  }
  return rows;
}

TEST(Initializers, ALatinHypercubeHasOneGenomeInEachPartOfEachRange) {
  for (const std::string algorithm : {"ga --population 10", "ga-classroom --population 10", "de --population 10",
                                      "random", "random --batch 3", "surrogate --batch 10"}) {
    const Rows rows = evaluated("--init latin-hypercube --max-evals 10 --algo " + algorithm);
    for (std::size_t gene = 0; gene < 4; ++gene) {
      std::set<int> parts;
      for (const auto& row : rows) parts.insert(static_cast<int>((row[gene] + 1) * 5));
      EXPECT_EQ(parts.size(), 10U) << algorithm;
    }
  }
}

TEST(Initializers, OppositionMirrorsEveryOtherGenome) {
  const Rows rows = evaluated("--init opposition --algo ga --population 7 --generations 0");
  ASSERT_EQ(rows.size(), 7U);
  for (std::size_t i = 0; i < 24; ++i) EXPECT_NEAR(rows[i / 4][i % 4], -rows[(i / 4) ^ 1][i % 4], 1e-15);
}

TEST(Initializers, APortfolioSharesThePopulationAfterTheGivenStart) {
  const support::Folder folder;
  const Rows rows = evaluated("--init at-upper,random --algo ga --population 7 --generations 0 --init-file " +
                              folder.write("start.txt", "0 0 0 0.5"));
  EXPECT_EQ(rows.at(0), (std::vector<double>{0, 0, 0, 0.5}));
  EXPECT_EQ(std::ranges::count(rows, std::vector<double>(4, 1)), 3);
}

TEST(Initializers, ServeEveryAlgorithmAndEachSegmentOfAModel) {
  for (const std::string algorithm : {"auto", "ga", "de", "cmaes", "annealing", "hillclimb", "ils", "tabu", "random"})
    EXPECT_EQ(json_of(slope + "--init at-upper --max-evals 1 --algo " + algorithm)["objective"], 4) << algorithm;
  const std::string model = support::plugin("steps") + support::plugin("models") +
                            "--problem everything --algo ga --population 2 --generations 0 --seed ";
  const Json one = json_of(model + "1 --init at-upper")["variables"];
  const Json other = json_of(model + "2 --init at-upper")["variables"];
  EXPECT_NE(one, other) << "the other segments are random";
  EXPECT_EQ(one["offsets"], Json({1, 1}));
}

TEST(Initializers, AreRefusedWhereTheyMeanNothing) {
  EXPECT_TRUE(support::refused("--problem tsp --algo ga --init latin-hypercube", "spreads numbers"));
  EXPECT_TRUE(support::refused("--problem function --init greedy", "no greedy start"));
  EXPECT_TRUE(support::refused("--problem function --init latin-hypercub", "did you mean latin-hypercube?"));
}

TEST(Repairs, MendEveryNewGenomeOfEveryPopulation) {
  for (const std::string algorithm : {"ga", "ga-classroom", "de", "cmaes", "random"}) {
    for (const auto& row : evaluated("--repair to-upper --max-evals 300 --algo " + algorithm))
      ASSERT_EQ(row[0], 1) << algorithm;
  }
  const support::Outcome broken = support::metaopt(slope + "--algo ga --repair to-upper:beyond=1");
  EXPECT_EQ(broken.status, 1);
  EXPECT_THAT(broken.err, testing::HasSubstr("'to-upper' made an invalid real genome"));
}

TEST(Repairs, TheProblemsOwnIsTheDefaultAndCanBeLeftOut) {
  const std::string run = "--problem knapsack --n 60 --capacity 100 --algo random --max-evals 20 --seed 1";
  EXPECT_EQ(without_config(json_of(run + " --repair problem")), without_config(json_of(run)));
  EXPECT_EQ(json_of(run)["feasible"], true);
  EXPECT_EQ(json_of(run + " --repair none")["feasible"], false);
}

TEST(Repairs, CanBeSwappedInAndChangedOnResuming) {
  const std::string run = "--algo random --max-evals 9 ";
  const Rows rows = evaluated(run + "--swap 3:repair=to-upper --swap 5:repair=auto");
  for (std::size_t i = 0; i < rows.size(); ++i) EXPECT_EQ(rows[i][0] == 1, i == 4 || i == 5) << i;

  const support::Folder folder;
  const std::string saved = support::quote(folder.path() / "saved");
  for (const std::string algorithm : {"random", "auto --heuristic random --proof-evals 0"}) {
    json_of(slope + "--algo " + algorithm + " --repair to-upper --max-evals 5 --overwrite --checkpoint " + saved);
    EXPECT_EQ(json_of("resume " + saved + " --max-evals 99")["solution"][0], 1) << algorithm;
    EXPECT_LT(json_of("resume " + saved + " --max-evals 999 --repair none")["solution"][0], 0) << algorithm;
  }
}

TEST(Acceptance, EveryRuleSolvesASmallProblemInEveryWalk) {
  const std::string problem = "--problem qap --n 8 --seed 1 --init random ";
  const double optimum = json_of(problem + "--algo backtracking")["objective"];
  for (const char* walk :
       {"annealing --max-evals 100000 --cooling-evals 3000", "ils --max-evals 20000", "lns --max-evals 50000"}) {
    for (const std::string rule : {"metropolis", "threshold", "late", "great-deluge", "improving", "late,threshold"}) {
      const Json result = json_of(problem + "--algo " + walk + " --acceptance " + rule);
      EXPECT_LE(result["objective"], 1.02 * optimum) << walk << rule;
      EXPECT_GT(result["operators"].back()["uses"], 0) << walk << rule;
      EXPECT_EQ(result["operators"].back()["kind"], "acceptance");
    }
  }
}

TEST(Acceptance, RulesThatTakeWorseStepsBeatPlainDescent) {
  const std::string run = "--problem qap --n 25 --algo annealing --max-evals 200000 --acceptance ";
  const auto total = [&](const std::string& rule) {
    double sum = 0;
    for (const char* seed : {"1", "2", "3", "4"})
      sum += json_of(run + rule + " --seed " + seed)["objective"].get<double>();
    return sum;
  };
  const double descent = total("improving");
  for (const char* rule : {"threshold", "late", "great-deluge", "improving --swap 9000:acceptance=metropolis"})
    EXPECT_LT(total(rule), descent) << rule;
}

TEST(Acceptance, LnsKeepsItsReleasedSpellings) {
  const std::string run = "--problem flowshop --n 15 --algo lns --max-iterations 300 --seed 1 ";
  const auto course = [&](const char* options) {
    const Json result = json_of(run + options);
    return std::pair(result["solution"], result["operators"][0]);
  };
  EXPECT_EQ(course("--acceptance annealing"), course(""));
  EXPECT_EQ(course("--acceptance late --late-memory 7"), course("--acceptance late:memory=7"));
  EXPECT_NE(course("--acceptance late --late-memory 7"), course("--acceptance late"));
}

TEST(Strategies, EachFindsTheBottomOfABowlAndAPortfolioCountsThem) {
  const std::string run = "--problem function --function sphere --n 5 --algo de --target 1e-8 --seed 1 --strategy ";
  std::map<std::string, int> effort;
  for (const char* strategy : {"current-to-pbest", "rand-1", "best-1"}) {
    const Json result = json_of(run + strategy);
    EXPECT_EQ(result["stop"], "target") << strategy;
    effort[strategy] = result["evaluations"];
  }
  EXPECT_LT(effort["best-1"], effort["rand-1"]);
  const Json both = json_of(run + "rand-1,best-1 --population 20");
  EXPECT_EQ(both["operators"][0]["uses"].get<int>() + both["operators"][1]["uses"].get<int>(),
            20 * both["iterations"].get<int>());
}

}  // namespace steps_test
