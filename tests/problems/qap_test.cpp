#include <algorithm>
#include <sstream>

#include <metaopt/rng.hpp>

#include "problems/qap/instance.cpp"
#include "problems/qap/picture.cpp"
#include "problems/qap/qaplib.cpp"
#include "support/support.hpp"

namespace qap_test {

using namespace support;
using testing::HasSubstr;

// Asymmetric, with diagonals. The assignment 2 3 1 costs 1*4 + 2*1 + 3*6 + 5*7 + 4*0 + 1*8 = 67.
const std::string three = "3\n\n1 2 0\n0 3 5\n4 0 1\n\n8 0 2\n9 4 1\n7 3 6\n";

struct Qap : testing::Test {
  std::string with(const std::string& text) { return "--problem qap --instance " + folder.write("case.dat", text); }
  std::string evaluating(const std::string& solution) {
    return "eval " + with(three) + " --solution-file " + folder.write("case.sln", solution);
  }

  Folder folder;
};

TEST_F(Qap, ReadsAFileHoweverItWasSaved) {
  for (const std::string& text : {
           three,
           std::string("\xEF\xBB\xBF"
                       "3\r\n1\t2\t0\r\n0 3 5\r\n4 0 1\r\n8 0 2\r\n9 4 1\r\n7 3 6"),
           std::string("3 60\n1 2\n0 0 3 5 4\n0 1 8 0 2 9 4 1 7\n3 6\n"),
           std::string("3 1 2 0 0 3 5 4 0 1 8 0 2 9 4 1 7 3 6"),
           std::string("Three machines\n3,,\n1,2,0\n0,3,5\n4,0,1\n,,\n8.0,0,2\n9,4,1\n7,3,6e0\n"),
       }) {
    EXPECT_EQ(json_of("eval " + with(text) + " --solution '2 3 1'")["objective"], 67) << text;
  }
}

TEST_F(Qap, RefusesABadFileWithLineAndCause) {
  const std::pair<std::string, std::string> cases[] = {
      {"", ":1: no line starts with a number"},
      {"0\n", ":1: the size is 0"},
      {"2001\n", ":1: the size is 2001, outside 1 to 2000"},
      {"1500\n1 2 3\n", ":1: the file is too short"},
      {"2\n10 20\n30 40\n50 60\n70\n", ":5: the file is too short"},
      {"2 9\n10 20\n30 40\n50 60\n70\n", ":5: the file is too short"},
      {three + "5\n", ":10: '5' is left over"},
      {"1\n2\nnan\n", ":3: a matrix entry should be a finite number"},
      {"1\n2\n1e300\n", ":3: the entry '1e300' is beyond"},
  };
  for (const auto& [text, cause] : cases) EXPECT_TRUE(refused(with(text) + " --algo tabu", "case.dat" + cause));
  EXPECT_TRUE(refused(with(three) + " --n 3 --algo tabu", "cannot go with --instance"));
}

TEST_F(Qap, ReadsSolutionsAsTheyArePublished) {
  for (const char* text : {"3 67\n2 3 1\n", " 3 67 \r\n2,3,\r\n1", "3 67\n1 2 0\n", "2 3 1"}) {
    const Outcome outcome = support::metaopt(evaluating(text) + " --json");
    EXPECT_EQ(Json::parse(outcome.out)["objective"], 67) << text;
    EXPECT_EQ(outcome.err, "");
  }
  EXPECT_THAT(support::metaopt(evaluating("3 67\n3 1 2\n")).err,
              HasSubstr("the inverse permutation has the stated cost"));
  EXPECT_TRUE(refused(evaluating("4 67\n2 3 1 4\n"), "the problem's size is 3"));
  EXPECT_TRUE(refused(evaluating("3 67\n2 2 1\n"), "line 2: location 2 comes twice"));
  EXPECT_TRUE(refused(evaluating("3 67\n0 3 1\n"), "line 2: location 3 is outside 0 to 2"));
}

TEST_F(Qap, WritesASolutionFile) {
  const Path path = folder.path() / "out.sln";
  json_of(with("2\n0 1\n0 0\n0 7000000\n3000000 0\n") + " --algo backtracking --output " + quote(path));
  EXPECT_EQ(read_file(path), "2 3000000\n2 1\n");
}

/// Two matrices of numbers from -3 to 9, with `suffix` as their decimals.
std::string random_instance(bool symmetric_flow, bool symmetric_distance, const std::string& suffix) {
  std::string text = "7\n";
  for (const bool symmetric : {symmetric_flow, symmetric_distance}) {
    const ::metaopt::Rng rng(text.size());
    for (int i = 0; i < 7; ++i) {
      for (int j = 0; j < 7; ++j) {
        const int cell = symmetric ? 7 * std::min(i, j) + std::max(i, j) : 7 * i + j;
        text += std::to_string(rng.fork(cell).between(-3, 9)) + suffix + (j < 6 ? " " : "\n");
      }
    }
  }
  return text;
}

// The walker compares its sum of deltas with a full evaluation, so a wrong one ends these runs with an error.
TEST_F(Qap, TheBoundAndTheDeltasAgreeWithEnumerationOnAnyMatrices) {
  for (const std::string& text :
       {random_instance(true, true, ""), random_instance(true, false, ""), random_instance(false, true, ""),
        random_instance(false, false, ""), random_instance(false, false, ".3")}) {
    const std::string problem = with(text) + " --seed 1 --algo ";
    const Json all = json_of(problem + "backtracking --no-bound");
    const Json bounded = json_of(problem + "backtracking");
    EXPECT_EQ(bounded["objective"], all["objective"]);
    EXPECT_LT(10 * bounded["nodes"].get<int>(), all["nodes"].get<int>());
    EXPECT_EQ(json_of(problem + "tabu --max-iterations 1500")["objective"], all["objective"]);
    EXPECT_EQ(json_of(problem + "annealing --max-evals 50000")["objective"], all["objective"]);
  }
}

TEST_F(Qap, TheInstanceSeedAloneFixesAGeneratedInstance) {
  const auto optimum = [](const std::string& seeds) {
    return json_of("--problem qap --n 6 --algo backtracking " + seeds)["objective"];
  };
  EXPECT_EQ(optimum("--seed 1"), optimum("--seed 2"));
  EXPECT_NE(optimum("--instance-seed 1"), optimum("--instance-seed 2"));
}

TEST_F(Qap, ShowsWhereEachFacilityIs) {
  EXPECT_THAT(support::metaopt(with("2\n0 1\n0 0\n0 7\n3 0\n") + " --algo backtracking").out,
              HasSubstr("       1         2  3\n"));
}

TEST_F(Qap, DrawsOnlyThePairsThatArePlaced) {
  const qap::Instance instance = qap::read_instance(three, "three");
  const std::uint32_t locations[] = {1, 2, 0};
  const std::uint8_t placed[] = {1, 1, 0};
  EXPECT_THAT(qap::svg_picture(instance, locations, {}), HasSubstr(R"(x="20" y="10" opacity="1")"));
  const std::string partial = qap::svg_picture(instance, locations, placed);
  EXPECT_THAT(partial, HasSubstr(R"(x="10" y="10" opacity="1")"));
  EXPECT_THAT(partial, HasSubstr(">3 at ?<"));
}

TEST_F(Qap, EveryPublishedSolutionHasItsPublishedCost) {
  SKIP_WITHOUT_DATA();
  for (const auto& entry : std::filesystem::directory_iterator(data_folder() / "qaplib")) {
    Path path = entry.path();
    if (path.extension() != ".sln") continue;
    std::int64_t cost = 0;
    std::istringstream(read_file(path)) >> cost >> cost;
    if (path.stem() == "kra30a") cost = 134770;  // the file holds the inverse permutation
    const std::string solution = " --solution-file " + quote(path);
    EXPECT_EQ(json_of("eval --problem qap --instance " + quote(path.replace_extension(".dat")) + solution)["objective"],
              cost)
        << path;
  }
}

}  // namespace qap_test
