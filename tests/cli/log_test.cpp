#include <sstream>

#include "support/support.hpp"

namespace log_test {

using support::Json;
using support::json_of;
using support::quote;
using testing::HasSubstr;

class Log : public testing::Test {
 protected:
  Json run(const std::string& arguments) { return json_of(arguments + " --log " + quote(path_)); }
  [[nodiscard]] std::string text() const { return support::read_file(path_); }

  [[nodiscard]] std::vector<std::string> lines_with(const std::string& part) const {
    std::istringstream all(text());
    std::vector<std::string> found;
    for (std::string line; std::getline(all, line);) {
      if (line.find(part) != std::string::npos) found.push_back(line);
    }
    return found;
  }

  support::Folder folder_;
  support::Path path_ = folder_.path() / "run.log";
};

TEST_F(Log, ListsTheStepsOfBacktracking) {
  const Json result = run("--problem nqueens --n 4 --encoding integer --algo backtracking --prune constraint");
  EXPECT_THAT(text(), HasSubstr("try gene 1 = 1: place\n"
                                "try gene 2 = 1: reject, conflicts with gene 1 = 1\n"
                                "try gene 2 = 2: reject, conflicts with gene 1 = 1\n"
                                "try gene 2 = 3: place\n"));
  EXPECT_THAT(text(), HasSubstr("undo gene 2 = 3\n"));
  EXPECT_THAT(text(), HasSubstr("solution, objective 0: 2 4 1 3\n"));
  EXPECT_EQ(lines_with("try ").size(), 26U);
  EXPECT_EQ(lines_with(": place").size(), result["nodes"]);
}

TEST_F(Log, ListsEachMoveAndRestart) {
  const Json result = run("--problem nqueens --algo hillclimb --strategy steepest --target=-1 --restarts 3 --seed 1");
  EXPECT_EQ(lines_with("move: swap genes").size(), result["iterations"]);
  EXPECT_EQ(lines_with("restart, ").size(), 3U);
  EXPECT_EQ(lines_with("local optimum").size(), 4U);
}

TEST_F(Log, SaysWhatAJumpIs) {
  run("--problem tsp --n 30 --algo ils --init random --max-iterations 3 --seed 1");
  EXPECT_FALSE(lines_with("move: jump").empty());
  EXPECT_EQ(lines_with("# A move here may change any genes").size(), 1U);
  run("--problem tsp --n 30 --algo hillclimb --init random --max-iterations 3 --seed 1");
  EXPECT_TRUE(lines_with("jump").empty());
}

TEST_F(Log, CountsOneInTheSingular) {
  const std::string draws = "--problem tsp --n 30 --algo random --log " + quote(path_) + " --max-evals ";
  EXPECT_THAT(support::metaopt(draws + "1").out, HasSubstr("0 iterations and 1 evaluation in"));
  EXPECT_THAT(text(), HasSubstr("0 iterations, 1 evaluation\n"));
  EXPECT_THAT(support::metaopt(draws + "2").out, HasSubstr("1 iteration and 2 evaluations in"));
  EXPECT_THAT(text(), HasSubstr("1 iteration, 2 evaluations\n"));
}

TEST_F(Log, HasBothPopulationsAndEveryFitnessOfEitherGa) {
  for (const std::string algorithm : {"ga", "ga-classroom"}) {
    run("--problem nqueens --population 10 --generations 3 --target=-1 --seed 1 --algo " + algorithm);
    const std::vector<std::string> individuals = lines_with("  individual ");
    const std::vector<std::string> generations = lines_with("generation ");
    ASSERT_EQ(individuals.size(), 20U);
    ASSERT_EQ(generations.size(), 4U);
    std::string last = "generation 3 fitness:";
    for (std::size_t i = 10; i < 20; ++i) {
      last += " " + std::to_string(std::stoi(individuals[i].substr(individuals[i].find("fitness") + 7)));
    }
    EXPECT_EQ(generations.back(), last);
    const std::string genes = individuals[0].substr(individuals[0].find(':') + 2);
    const Json checked = json_of("eval --problem nqueens --encoding integer --solution '" + genes + "'");
    EXPECT_THAT(individuals[0], HasSubstr("fitness " + checked["fitness"].dump() + ":"));
  }
}

TEST_F(Log, GoesOnAfterAResume) {
  const std::string saved = quote(folder_.path() / "saved");
  const std::string ga = "--problem nqueens --algo ga-classroom --target=-1 --seed 1 ";
  run(ga + "--generations 6");
  const std::vector<std::string> whole = lines_with(" fitness:");
  run(ga + "--generations 2 --checkpoint " + saved);
  run("resume " + saved + " --generations 6");
  EXPECT_EQ(lines_with(" fitness:"), whole);
}

TEST_F(Log, AFullDiskLosesOnlyTheLog) {
  const support::Outcome outcome = support::metaopt("--problem nqueens --algo ga-classroom --seed 1 --log /dev/full");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("cannot write /dev/full"));
  EXPECT_THAT(outcome.out, HasSubstr("optimal"));
}

TEST_F(Log, BadInputOverwritesNothing) {
  const std::string file = folder_.write("run.log", "2 4 1 3\n");
  const std::string run = "--problem nqueens --n 4 --algo hillclimb --log " + file;
  EXPECT_TRUE(support::refused(run + " --init-file " + file, "would overwrite"));
  EXPECT_TRUE(support::refused(run + " --report " + file, "would overwrite"));
  EXPECT_TRUE(support::refused(run + " --report " + quote(folder_.path() / "absent/run.html"), "--report"));
  EXPECT_EQ(text(), "2 4 1 3\n");
}

TEST(BoardMatrix, HasNForAQueenAtAnySizeUpToItsLimit) {
  EXPECT_THAT(support::metaopt("eval --problem nqueens --n 4 --board matrix --solution '2 4 1 3'").out,
              testing::StartsWith("0 0 4 0\n4 0 0 0\n0 0 0 4\n0 4 0 0\n\n"));
  std::istringstream large(support::metaopt("--problem nqueens --n 100 --algo hillclimb --board matrix").out);
  std::vector<int> squares;
  for (int square = 0; large >> square;) squares.push_back(square);
  EXPECT_EQ(std::ranges::count(squares, 100), 100);
  EXPECT_EQ(std::ranges::count(squares, 0), 9900);
  EXPECT_TRUE(support::refused("--problem nqueens --n 5001 --algo hillclimb --board matrix", "up to --n 5000"));
}

}  // namespace log_test
