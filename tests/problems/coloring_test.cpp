#include "problems/coloring/graph.cpp"
#include "problems/coloring/picture.cpp"
#include "support/support.hpp"

namespace coloring_test {

using namespace support;
using testing::HasSubstr;

// A ring of five, and a vertex by itself.
const std::string ring_edges = "e 1 2\ne 2 3\ne 3 4\ne 4 5\ne 5 1\n";
const std::string ring = "p edge 6 5\n" + ring_edges;

struct Coloring : testing::Test {
  std::string with(const std::string& text) {
    return "--problem coloring --instance " + folder.write("case.col", text);
  }
  Outcome evaluated(const std::string& text) {
    return support::metaopt("eval " + with(text) + " --colors 2 --solution '1 1 2 2 1 1' --json");
  }

  Folder folder;
};

TEST_F(Coloring, ReadsAFileHoweverItWasSaved) {
  const std::string both_ways = ring_edges + "e 2 1\ne 3 2\ne 4 3\ne 5 4\ne 1 5\n";
  for (const std::string& text : {
           ring,
           "p edge 6 10\n" + both_ways,
           "p col 6 5\n" + both_ways,
           "A ring\nc of five\n" + ring + "c the end",
           ring + "n 1 5\nd 2 1\nv 1 0 0\nx seed 1\n",
           ring_edges + "n 6 1\n",
           std::string("p edge 6 5\ne 0 1\ne 1 2\ne 2 3\ne 3 4\ne 4 0\n"),
           std::string(
               "6\n1 2 {'a': 1, 'b': 2}\n2 3 {}\n3 4 {'a': 1, 'b': 2}\n4 5 {'a': 1, 'b': 2}\n5 1 {'a': 1, 'b': 2}\n"),
           std::string("6\n(1, 2)\n(2, 3)\n(3, 4)\n(4, 5)\n(5, 1)\n"),
           std::string("p edge 6 5\ne 1 2 7\ne 2 3 7\ne 3 4 7\ne 4 5 7\ne 5 1 7\n"),
           std::string("\"from\" \"to\"\n\"1\" a b\n\"2\" b c\n\"3\" c d\n\"4\" d e\n\"5\" e a\n\"6\" f\n"),
           std::string("6 5\n1 2\n2 3\n3 4\n4 5\n5 1\n"),
           std::string("# a ring\n6\n0\t1\n1\t2\n2\t3\n3\t4\n4\t0\n"),
           std::string("%%MatrixMarket matrix coordinate real symmetric\n%\n6 6 6\n2 1 .5\n3 2 1\n4 3 1\n5 4 1\n5 1 "
                       "1\n6 6 1\n"),
           std::string(
               "Clashes\r\nSource;Target;Weight\r\na;b;1\r\nb;c;1\r\n;;\r\nc;d;1\r\nd;\"e e\";1\r\ne e;a;1\r\nf;;\r\n"),
           std::string("\xEF\xBB\xBFP EDGE\t6\t5\r\n\r\n E 1 2\r\nE 2 3\r\nE 3 4\r\nE 4 5\r\nE 5 1"),
       }) {
    const Outcome outcome = evaluated(text);
    EXPECT_EQ(Json::parse(outcome.out)["objective"], 3) << text;
    EXPECT_EQ(outcome.err, "");
  }
}

TEST_F(Coloring, AFirstRowThatMayBeCountsIsSettledByTheUser) {
  const std::string problem = with("4 3\n1 2\n2 3\n1 4\n") + " --algo backtracking --colors 2 --json";
  const auto read_as = [&](const char* flags) { return Json::parse(support::metaopt(problem + flags).out)["read_as"]; };
  EXPECT_THAT(support::metaopt(problem).err, HasSubstr("if it is an edge, --header no"));
  EXPECT_THAT(read_as(" --header yes").get<std::string>(), HasSubstr("4 vertices and 3 edges"));
  EXPECT_THAT(read_as(" --header no").get<std::string>(), HasSubstr("4 vertices and 4 edges"));
}

TEST_F(Coloring, ANameThatIsSpeltInTwoWaysIsSettledByTheUser) {
  const std::string problem = with("Art,Émigrés\némigrés,Law\nLaw,Art\n") + " --colors 2 --algo backtracking";
  EXPECT_TRUE(refused(problem, "'Émigrés' and 'émigrés' are spelt nearly alike"));
  EXPECT_EQ(json_of(problem + " --letter-case ignore")["status"], "infeasible");
  EXPECT_EQ(json_of(problem + " --letter-case keep")["status"], "optimal");
}

TEST_F(Coloring, ATriangleIsNeverTakenForLess) {
  const auto solve = [&](const char* text) { return with(text) + " --colors 2 --algo backtracking"; };
  for (const char* text :
       {"A -> B -> C -> A\n", "A-B\nB-C\nC-A\n", "A - 1;B\nB;C\nC;A - 1\n", "New A -- B;\nB -- C;\nC -- New A;\n",
        ",A,B,C\nA,,x,x\nB,x,,x\nC,x,x,\n", "0 1 1\n1 0 1\n1 1 0\n", "from,to\nA,B\n# B,D\nB,C\nC,A\n"}) {
    EXPECT_EQ(json_of(solve(text))["status"], "infeasible") << text;
  }
  for (const char* text : {"A -> B, C\nB -> C\n", "A B C\nB C\nC\n", "1 2 3\n2 3\n", "from,to\nA,B C\nB,C A\nC,A B\n"})
    EXPECT_TRUE(refused(solve(text), "neighbours")) << text;
}

TEST_F(Coloring, AChainThatIsCommentedOutAddsNoEdge) {
  EXPECT_EQ(json_of(with("A -> B -> C\n# B -> C -> A\n") + " --colors 2 --algo backtracking")["status"], "optimal");
}

TEST_F(Coloring, WarnsOfALoopAndOfADoubledCount) {
  for (const auto& [text, warning] :
       {std::pair("p edge 6 6\n" + ring_edges + "e 6 6\n", "case.col:7: vertex 6 has a self loop"),
        std::pair("p edge 6 10\n" + ring_edges, "from both ends")}) {
    const Outcome outcome = evaluated(text);
    EXPECT_EQ(Json::parse(outcome.out)["objective"], 3);
    EXPECT_THAT(outcome.err, HasSubstr(warning));
  }
}

TEST_F(Coloring, RefusesABadFileWithLineAndCause) {
  const std::pair<std::string, std::string> cases[] = {
      {"c nothing\n", ":1: the file has no edges, and no line 'p edge"},
      {"e 1 2\np edge 2 1\n", ":2: there can be one 'p' line, which must come before the edges"},
      {"p cnf 2 1\n", ":1: the format 'cnf' is not supported"},
      {"p edge 4000000000 0\n", ":1: the number of vertices is 4000000000, outside 1 to 1000000"},
      {"p edge 6 4000000000000\n" + ring_edges, ":1: the header counts 4000000000000 edges, but the file lists 5"},
      {"p edge 6 4\n" + ring_edges, ":1: the header counts 4 edges"},
      {"p edge 6 4\ne 1 2\ne 2 1\n", ":1: the header counts 4 edges"},
      {"p edge 4 5\n" + ring_edges, ":5: vertex 5 is outside 1 to 4"},
      {"p edge 2 1\ne 0 2\n", ":2: vertex 2 is outside 0 to 1"},
      {"p edge 2 1\ne 1", ":2: the edge's second vertex is missing"},
      {"p edge 2 1\ne 1 2 7 8\n", ":2: '7' is left over"},
      {ring + "a 1 5\n", ":7: a line that starts with 'a' is not supported"},
      {"0 1 -1\n1 0 1\n-1 1 0\n", ": a number such as -1 or 9999 may stand for no edge"},
      {"0 5 9999\n5 0 7\n9999 7 0\n", ": a number such as -1 or 9999 may stand for no edge"},
      {",A,B,Total\nA,0,1,1\nB,1,0,1\nTotal,1,1,2\n", ": the last row and column are labelled as totals"},
      {"1 2\n2\n2 3\n", ":2: an edge needs two vertices"},
      {"from,to\na,b\nb,c,a\n", ": a row has more cells than the header"},
      {"a: b, c\nb: a, c\nc: a, b\n", ": lists of neighbours are not supported"},
      {"*Vertices 2\n1 a\n2 b\n*Edges\n1 2\n", ":1: Pajek's format is not supported"},
      {"1 2 3 4\n2 3 4 5\n", ": the rows have 4 cells"},
      {"%%MatrixMarket matrix coordinate pattern general\n3 3 2\n1 2\n", ":3: the header counts 2 entries"},
      {"%%MatrixMarket matrix coordinate pattern general\n3 4 1\n1 2\n", ":2: the matrix is not square"},
      {ring + ring, ":7: there can be one 'p' line"},
  };
  for (const auto& [text, cause] : cases) EXPECT_TRUE(refused(with(text) + " --algo tabu", "case.col" + cause));
  EXPECT_TRUE(
      refused(with("p edge 100000 0\n") + " --colors 3000 --algo tabu", "the limit for 100000 vertices is 2500"));
}

TEST_F(Coloring, EveryPruningGivesTheChromaticPolynomial) {
  for (const char* pruning : {"auto", "none", "constraint", "forward"}) {
    const std::string search = with(ring) + " --algo backtracking --prune " + pruning;
    EXPECT_EQ(json_of(search + " --colors 3 --count")["count"], 3 * (32 - 2));  // k ((k - 1)^5 - (k - 1))
    EXPECT_EQ(json_of(search + " --colors 3")["status"], "optimal");
    EXPECT_EQ(json_of(search + " --colors 2")["status"], "infeasible");
  }
}

TEST_F(Coloring, ByDefaultThereAreAsManyColoursAsGreedNeeds) {
  const Json result = json_of(with(ring) + " --algo tabu");
  EXPECT_EQ(result["objective"], 0);
  EXPECT_EQ(std::ranges::max(result["solution"].get<std::vector<int>>()), 3);
  EXPECT_EQ(result["colors"], 3);
  EXPECT_EQ(support::metaopt(with(ring) + " --algo tabu --json").err, "");
  const std::string wheel = with("p edge 6 10\n" + ring_edges + "e 6 1\ne 6 2\ne 6 3\ne 6 4\ne 6 5\n") + " --algo tabu";
  EXPECT_THAT(support::metaopt(wheel).err, HasSubstr("try --colors 3"));
  EXPECT_EQ(support::metaopt(wheel + " --colors 4 --json").err, "");
}

TEST_F(Coloring, TooFewColoursLeaveTheFewestConflictsMarked) {
  const std::string search = with(ring) + " --colors 2 --algo tabu --seed 1 --max-iterations 2000";
  EXPECT_EQ(json_of(search)["objective"], 1);
  EXPECT_THAT(support::metaopt(search).out, HasSubstr("* has a neighbour of the same colour"));
}

TEST_F(Coloring, DrawsTheConflictsBetweenPlacedVertices) {
  const coloring::Graph path(4, {{0, 1}, {1, 2}, {2, 3}});
  const std::int32_t colors[] = {0, 0, 1, 1};
  const std::uint8_t placed[] = {1, 1, 1, 0};
  EXPECT_THAT(coloring::svg_picture(path, colors, {}), HasSubstr(R"("6" d="M0 -450L450 0M0 450L-450 0")"));
  EXPECT_THAT(coloring::svg_picture(path, colors, placed), HasSubstr(R"("6" d="M0 -450L450 0")"));
}

TEST_F(Coloring, ProvesThePublishedChromaticNumbers) {
  SKIP_WITHOUT_DATA();
  for (const auto& [name, colors] : {std::pair("myciel4.col", 5), std::pair("queen6_6.col", 7)}) {
    const std::string search =
        "--problem coloring --algo backtracking --instance " + quote(data_folder() / "coloring" / name) + " --colors ";
    EXPECT_EQ(json_of(search + std::to_string(colors))["status"], "optimal");
    EXPECT_EQ(json_of(search + std::to_string(colors - 1))["status"], "infeasible");
  }
}

}  // namespace coloring_test
