#include <metaopt/shown_text.hpp>

#include "support/support.hpp"

// What every problem does with its user's file: unzipping it, giving its names back, and writing solutions.

namespace users_files_test {

using namespace support;
using testing::HasSubstr;
using testing::Not;

class UsersFiles : public testing::Test {
 protected:
  Outcome here(const std::string& command) const { return shell("cd " + quote(folder.path()) + " && " + command); }
  Json result_of(const std::string& arguments) const {
    return Json::parse(here("metaopt " + arguments + " --json").out);
  }
  std::string text_of(const std::string& name) const { return read_file(folder.path() / name); }

  /// The flags for a tour, a packing and a colouring whose first name is this cell.
  std::vector<std::string> problems_with(const std::string& cell) const {
    folder.write("towns.csv", "town,x,y\n" + cell + ",0,0\nBirch,3,0\nCedar,3,4\n");
    folder.write("items.csv", "item,weight,value\n" + cell + ",1,5\nAnvil,9,1\nBirch,2,2.5\n");
    folder.write("edges.csv", "from,to\n" + cell + ",Birch\nBirch,Cedar\n");
    return {"--problem tsp --instance towns.csv", "--problem knapsack --capacity 3 --instance items.csv",
            "--problem coloring --colors 2 --instance edges.csv"};
  }

  Folder folder;
};

TEST_F(UsersFiles, NamesComeBackInTextJsonPictureAndTable) {
  const char* const tables[] = {"stop,city,name,distance to next\n1,1,Åre,",
                                "item,name,weight,profit\n1,Åre,1,5\n3,Birch,2,2.5\n", "vertex,name,color\n1,Åre,"};
  const std::vector<std::string> problems = problems_with("Åre");
  for (std::size_t index = 0; index < problems.size(); ++index) {
    const std::string search = problems[index] + " --algo backtracking";
    EXPECT_THAT(here("metaopt " + search + " --report run.html --output best.csv").out, HasSubstr("Åre"));
    EXPECT_THAT(text_of("run.html"), HasSubstr(">Åre\\u003c/text>"));
    EXPECT_THAT(text_of("best.csv"), testing::StartsWith(tables[index]));
    const Json found = result_of(search);
    EXPECT_THAT(found["names"].get<std::vector<std::string>>(), testing::IsSupersetOf({"Åre", "Birch"}));
    EXPECT_EQ(result_of("eval " + problems[index] + " --solution-file best.csv")["objective"], found.at("objective"));
    const std::string start_only = " --algo hillclimb --max-evals 1 --init-file best.csv";
    EXPECT_EQ(result_of(problems[index] + start_only)["solution"], found.at("solution"));
  }
}

TEST_F(UsersFiles, ANameStaysText) {
  for (const std::string& problem : problems_with("=1<script>\x1b[2J\xE9")) {
    const Outcome outcome = here("metaopt " + problem + " --algo backtracking --output best.csv --report run.html");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr("=1<script>\uFFFD[2J\uFFFD"));
    EXPECT_THAT(text_of("best.csv"), HasSubstr(",'=1<script>\uFFFD[2J\uFFFD,"));
    const std::string page = text_of("run.html");
    // The player's data holds the name as JSON, which the tests of the pages follow from there.
    const std::size_t data = page.find(R"(id="trace">)");
    EXPECT_THAT(page.substr(0, data) + page.substr(page.find("</script>", data)), Not(HasSubstr("=1<script>")));
    EXPECT_TRUE(page == metaopt::printable(page, "\n\t")) << problem;
    EXPECT_THAT(result_of(problem + " --algo backtracking")["names"].dump(), HasSubstr("=1<script>\\u001b[2J"));
  }
}

TEST_F(UsersFiles, SoDoesAFilesName) {
  const std::string file = folder.write("caf\xE9\x1b[2J.txt", "1 1 2\n");
  const Outcome warned = here("metaopt --problem coloring --algo tabu --report run.html --instance " + file);
  const Outcome stopped = here("metaopt --problem tsp --instance " + file + "-absent");
  for (const std::string& text : {warned.err, stopped.err, text_of("run.html")}) {
    EXPECT_THAT(text, HasSubstr("caf\uFFFD"));
    EXPECT_TRUE(text == metaopt::printable(text, "\n\t"));
  }
}

TEST_F(UsersFiles, EveryProblemUnzipsItsInstance) {
  const std::pair<std::string, const char*> cases[] = {{"tsp", "0 0\n300 400\n"},
                                                       {"knapsack", "2 3\n5 2\n4 2\n"},
                                                       {"coloring", "p edge 2 1\ne 1 2\n"},
                                                       {"qap", "2\n0 3\n1 0\n0 5\n2 0\n"},
                                                       {"nqueens", ".Q..\n....\n....\n....\n"}};
  for (const auto& [problem, text] : cases) {
    folder.write("plain", text);
    ASSERT_EQ(here("gzip -c plain > zipped.gz && head -c -6 zipped.gz > cut.gz").status, 0);
    const std::string search = "--algo backtracking --problem " + problem + " --instance ";
    EXPECT_EQ(without_config(result_of(search + "zipped.gz --seed 1")),
              without_config(result_of(search + "plain --seed 1")));
    EXPECT_TRUE(refused(search + quote(folder.path() / "cut.gz"), "it is gzipped, but damaged or cut short"));
  }
}

TEST_F(UsersFiles, ALongGzippedFileIsReadToItsEnd) {
  folder.write("plain", "0 0\n3 0" + std::string(200000, '\n') + "3 4\n");
  ASSERT_EQ(here("gzip -c plain > zipped.gz && head -c -12 zipped.gz > cut.gz").status, 0);
  EXPECT_EQ(result_of("--problem tsp --instance zipped.gz")["objective"], 12);
  EXPECT_TRUE(refused("--problem tsp --instance " + quote(folder.path() / "cut.gz"), "damaged or cut short"));
}

TEST_F(UsersFiles, AGzippedFileThatIsCutWhereABufferEndsIsRefused) {
  // One stored block that is not the last, with 32,768 bytes of text.
  const std::string start("\x1f\x8b\x08\0\0\0\0\0\0\x03\0\0\x80\xff\x7f", 15);
  const std::string file = folder.write("cut.gz", start + "0 0\n3 4" + std::string(32768 - 7, '\n'));
  EXPECT_TRUE(refused("--problem tsp --instance " + file, "damaged or cut short"));
}

TEST_F(UsersFiles, OtherFormatsAndHugeFilesAreRefusedByName) {
  EXPECT_TRUE(refused("--problem flowshop --instance " + folder.write("jobs.xlsx", "PK\3\4"), "save the sheet as CSV"));
  EXPECT_TRUE(
      refused("--problem cvrp --instance " + folder.write("stops.json", R"([{"x": 1, "y": 2}])"), "JSON is not"));
  folder.write("huge", "");
  std::filesystem::resize_file(folder.path() / "huge", 3ULL << 30);
  EXPECT_TRUE(refused("--problem tsp --instance " + quote(folder.path() / "huge"), "larger than 2 GiB"));
}

TEST_F(UsersFiles, AnAssignmentAndAModelsSolutionAreTablesThatReadBack) {
  for (const std::string& problem : {std::string("--problem qap --n 6"), plugin("models") + "--problem everything"}) {
    const Json found = result_of(problem + " --max-evals 200 --seed 1 --output best.csv");
    const std::string table = text_of("best.csv");
    EXPECT_THAT(table.substr(0, table.find('\n')), HasSubstr(","));
    EXPECT_EQ(result_of("eval " + problem + " --solution-file best.csv")["objective"], found.at("objective"));
  }
}

TEST_F(UsersFiles, AStoredComparisonTakesAnOptionThatSaysHowToReadItsFile) {
  folder.write("towns.csv", "x,y\n0,0\n3,0\n3,4\n0,4\n");
  const std::string compare =
      "metaopt compare --problem tsp --instance towns.csv --algo random --runs 1 --max-evals 9 --out stored";
  ASSERT_EQ(here(compare).status, 0);
  EXPECT_THAT(here(compare + " --distance file").err, HasSubstr("is of another experiment"));
  EXPECT_THAT(here(compare + " --distance file --allow-changes").out, HasSubstr("0 of them new"));
}

TEST_F(UsersFiles, OutputHoldsAllTheSolutions) {
  ASSERT_EQ(
      here("metaopt --problem nqueens --n 4 --algo backtracking --prune constraint --all --output all.txt").status, 0);
  EXPECT_EQ(text_of("all.txt"), "2 4 1 3\n3 1 4 2\n");
  ASSERT_EQ(here("metaopt " + problems_with("Alder").back() +
                 " --algo backtracking --prune constraint --all --output all.csv")
                .status,
            0);
  EXPECT_EQ(
      text_of("all.csv"),
      "solution,vertex,name,color\n1,1,Alder,1\n1,2,Birch,2\n1,3,Cedar,1\n2,1,Alder,2\n2,2,Birch,1\n2,3,Cedar,2\n");
}

TEST_F(UsersFiles, AResumedListGoesOnInItsFile) {
  const std::string list = "metaopt --problem nqueens --n 7 --algo backtracking --all";
  ASSERT_EQ(here(list + " --output whole.txt").status, 0);
  ASSERT_EQ(here(list + " --output parts.txt --checkpoint run.ckpt --max-evals 200").status, 0);
  ASSERT_LT(text_of("parts.txt").size(), text_of("whole.txt").size());
  ASSERT_EQ(here("metaopt resume run.ckpt --output parts.txt --max-evals 1000000").status, 0);
  EXPECT_EQ(text_of("parts.txt"), text_of("whole.txt"));
}

}  // namespace users_files_test
