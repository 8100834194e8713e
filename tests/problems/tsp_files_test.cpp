#include <fstream>

#include "support/in_process.hpp"

namespace tsp_files_test {

using in_process::json_of;
using testing::HasSubstr;

class TspFiles : public testing::Test {
 protected:
  std::string eval(const std::string& text, const std::string& tour) const {
    return "eval --problem tsp --instance " + folder.write("case.tsp", text) + " --solution '" + tour + "'";
  }
  double length(const std::string& text, const std::string& tour) const {
    return json_of(eval(text, tour))["objective"];
  }

  static std::string with_points(const std::string& type, int size, const std::string& points) {
    return "TYPE : TSP\nDIMENSION : " + std::to_string(size) + "\nEDGE_WEIGHT_TYPE : " + type +
           "\nNODE_COORD_SECTION\n" + points + "\nEOF\n";
  }
  static std::string with_matrix(const std::string& layout, const std::string& weights, const std::string& type = "TSP",
                                 int size = 4) {
    return "TYPE: " + type + "\nDIMENSION: " + std::to_string(size) +
           "\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: " + layout + "\nEDGE_WEIGHT_SECTION\n" + weights +
           "\nEOF\n";
  }

  /// The square's file with every `from` replaced.
  std::string changed(const std::string& from, const std::string& to) const {
    std::string text = square;
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
      text.replace(at, from.size(), to);
    }
    return text;
  }

  const std::string square = with_points("EUC_2D", 4, "1 0 0\n2 30 0\n3 30 40\n4 0 40");
  support::Folder folder;
};

TEST_F(TspFiles, EachKindOfDistanceIsRoundedAsTsplibDefines) {
  const std::string plane = "1 0 0\n2 30.2 -40";
  const std::string space = "1 0 0 0\n2 2 3 -6.2";
  const std::tuple<const char*, std::string, double> cases[] = {
      {"EUC_2D", plane, 50},
      {"CEIL_2D", plane, 51},
      {"ATT", plane, 16},
      {"MAN_2D", plane, 70},
      {"MAX_2D", plane, 40},
      {"EUC_3D", space, 7},
      {"MAN_3D", space, 11},
      {"MAX_3D", space, 6},
      {"GEO", "1 0 -0.50\n2 0 0.40", 167}};  // a degree and a half along the equator
  for (const auto& [type, points, distance] : cases) {
    EXPECT_EQ(length(with_points(type, 2, points), "1 2"), 2 * distance) << type;
  }
}

TEST_F(TspFiles, EveryLayoutGivesTheSameMatrix) {
  // The weights are powers of two, so a length names its edges.
  const std::pair<const char*, const char*> cases[] = {
      {"FULL_MATRIX", "9 1 2 4 8\n1 9 16 32 64\n2 16 9 128 256\n4 32 128 9 512\n8 64 256 512 9"},
      {"UPPER_ROW", "1 2 4 8 16 32 64 128 256 512"},
      {"LOWER_COL", "1 2 4 8 16 32 64 128 256 512"},
      {"LOWER_ROW", "1 2 16 4 32 128 8 64 256 512"},
      {"UPPER_COL", "1 2 16 4 32 128 8 64 256 512"},
      {"UPPER_DIAG_ROW", "0 1 2 4 8 0 16 32 64 0 128 256 0 512 0"},
      {"LOWER_DIAG_COL", "0 1 2 4 8 0 16 32 64 0 128 256 0 512 0"},
      {"LOWER_DIAG_ROW", "0 1 0 2 16 0 4 32 128 0 8 64 256 512 0"},
      {"UPPER_DIAG_COL", "0 1 0 2 16 0 4 32 128 0 8 64 256 512 0"}};
  for (const auto& [layout, weights] : cases) {
    EXPECT_EQ(length(with_matrix(layout, weights, "TSP", 5), "1 2 3 4 5"), 1 + 16 + 128 + 512 + 8) << layout;
  }
}

TEST_F(TspFiles, AnAsymmetricMatrixIsReadFromRowToColumn) {
  const std::string text = with_matrix("FULL_MATRIX", "1e99 1 0 10\n10 0 1 0\n0 10 0 1\n1.5 0 10 0", "ATSP");
  EXPECT_EQ(length(text, "1 2 3 4"), 4.5);
  EXPECT_EQ(length(text, "4 3 2 1"), 40);
}

TEST_F(TspFiles, AMissingRoadIsAViolationAndNoLength) {
  const std::string text = with_matrix("FULL_MATRIX", "inf 1 1.7976931348623157e308\n9 - 2\n4 INF INF", "ATSP", 3);
  EXPECT_EQ(length(text, "1 2 3"), 7);
  const support::Json backwards = json_of(eval(text, "3 2 1"));
  EXPECT_EQ(backwards["objective"], 9);
  EXPECT_EQ(backwards["violation"], 2);
}

TEST_F(TspFiles, OtherProgramsHeadersAreRead) {
  const std::string texts[] = {changed("DIMENSION : 4\n", ""), "A title\nVEHICLES : 1\n" + square,
                               changed("EOF", "DEPOT_SECTION\n1\n-1\nEOF"), changed(" ", "\u00A0"),
                               with_points("EUC_2D", 4, "0 0 0\n1 30 0\n2 30 40\n3 0 40")};
  for (const std::string& text : texts) EXPECT_EQ(length(text, "1 3 2 4"), 180) << text;
  EXPECT_THAT(support::metaopt(eval(texts[1], "1 2 3 4")).err, HasSubstr("are ignored: 'A', 'VEHICLES'"));
  EXPECT_EQ(length(with_points("EXACT_2D", 2, "1 0 0\n2 0.75 1"), "1 2"), 2.5);
}

TEST_F(TspFiles, ATourMayCountFromZeroOrBeARoute) {
  for (const char* tour : {"0 2 1 3", "TOUR_SECTION\n0 2 1 3\n-1", "Route #1: 2 1 3\nCost 180"}) {
    EXPECT_EQ(length(square, tour), 180) << tour;
  }
  EXPECT_TRUE(support::refused(eval(square, "Route #1: 1 2\nRoute #2: 3"), "a second route"));
}

TEST_F(TspFiles, ATourMayEndWhereItBegan) {
  for (const char* tour : {"1 3 2 4 1", "[3, 2, 4, 1, 3]", "TOUR_SECTION\n1 3 2 4 1\n-1"}) {
    EXPECT_EQ(length(square, tour), 180) << tour;
  }
  EXPECT_TRUE(support::refused(eval(square, "1 3 2 4 2"), "more values than the problem's size, 4"));
}

TEST_F(TspFiles, DoubtfulCoordinatesAreWarnedOf) {
  const auto warning = [&](const std::string& type, const std::string& points) {
    return support::metaopt(eval(with_points(type, 4, points), "1 2 3 4")).err;
  };
  const std::string tiny = "1 0.1 0.1\n2 0.2 0.3\n3 0.5 0.5\n4 0.6 0.7";
  EXPECT_THAT(warning("EUC_2D", tiny), HasSubstr("--distance exact does not round"));
  EXPECT_THAT(warning("CEIL_2D", tiny), HasSubstr("--distance exact does not round"));
  EXPECT_EQ(warning("EUC_2D", "1 0 0\n2 0 0\n3 5 5\n4 5 5"), "");
  EXPECT_THAT(warning("GEO", "1 0 0\n2 -122.25 37.46\n3 1 1\n4 2 2"), HasSubstr("city 2 has a latitude beyond 90"));
  EXPECT_THAT(warning("GEO", "1 48.85 2.35\n2 45.76 4.84\n3 43.3 5.37\n4 44.84 -0.58"), HasSubstr("decimal degrees"));
  EXPECT_EQ(warning("GEO", "1 90 0\n2 -90 170\n3 1 1\n4 2 2"), "");
}

TEST_F(TspFiles, TheWayAFileIsSavedDoesNotMatter) {
  const std::string texts[] = {
      "\xEF\xBB\xBF" + changed("\n", "\r\n\r\n"), changed(" ", "\t"),
      "comment: a\ncomment: b\ntype:tsp (a remark)\nedge_weight_type euc_2d\ndimension: 4\nnode_coord_section:\n"
      "0004 0 4.0e+01\n 1 0 0\n3 +30 40\n2 30 0"};
  for (const std::string& text : texts) EXPECT_EQ(length(text, "1 3 2 4"), 180) << text;
}

TEST_F(TspFiles, ABadFileIsRefusedWithItsLineAndCause) {
  const std::pair<std::string, const char*> cases[] = {
      {"", "case.tsp:1: the file is empty"},
      {changed("4 0 40\n", ""), "case.tsp:8: the section ends after 3 of its 4 cities"},
      {changed("4 0 40\nEOF", "4 0"), "case.tsp:8: a coordinate is missing"},
      {changed("EOF", "5 1 1"), "case.tsp:9: the section holds more than DIMENSION 4"},
      {changed("4 0 40", "5 0 40"), "case.tsp:8: city 5 is outside 1 to 4"},
      {changed("4 0 40", "3 0 40"), "case.tsp:8: city 3 comes twice"},
      {changed("30 0", "nan 0"), "case.tsp:6: a coordinate should be a finite number"},
      {changed("30 0", "1e300 0"), "case.tsp:6: a coordinate is outside"},
      {changed("30 0", "30 0 1"), "case.tsp:6: a city has 2 coordinates"},
      {changed(": 4", ": 900000"), "case.tsp:9: the section ends after 4 of its 900000 cities"},
      {changed(": 4", ": 4000000000"), "case.tsp:2: DIMENSION must be from 1 to 1000000"},
      {changed("EOF", "DIMENSION: 5"), "case.tsp:9: DIMENSION comes twice"},
      {changed("EOF", "DEMAND_SECTION\n1 2"), "case.tsp:9: the section 'DEMAND_SECTION' is not supported"},
      {changed("EOF", "FIXED_EDGES_SECTION\n1 5\n-1"), "case.tsp:10: city 5 is outside 1 to 4"},
      {changed("EOF", "FIXED_EDGES_SECTION\n1 2\n1 3\n1 4\n-1"), "edge 3 of the FIXED_EDGES_SECTION"},
      {changed("EOF", "EDGE_WEIGHT_SECTION\n1 2 3 4 5 6"), "case.tsp:9: the section needs EDGE_WEIGHT_TYPE: EXPLICIT"},
      {changed("EOF", "FIXED_EDGES_SECTION\nx\n1 2\n-1"), "case.tsp:10: the list should end with -1"},
      {changed("EUC_2D", "XRAY1"), "case.tsp:3: EDGE_WEIGHT_TYPE 'XRAY1' is not supported"},
      {changed("TSP", "CVRP"), "case.tsp:1: TYPE 'CVRP' is not supported"},
      {square + square, "case.tsp:10: the file goes on after EOF"},
      {with_matrix("UPPER_ROW", "1 2 3 4 5"), "case.tsp:7: the section ends after 5 of its 6 weights"},
      {with_matrix("UPPER_ROW", "1 2 3 4 5 6 7"), "case.tsp:6: the section holds more"},
      {with_matrix("FULL_MATRIX", "0 1 1 1\n2 0 1 1\n1 1 0 1\n1 1 1 0"), "case.tsp: TYPE is TSP, but the matrix"}};
  for (const auto& [text, cause] : cases) EXPECT_TRUE(support::refused(eval(text, "1 2 3 4"), cause));
}

TEST_F(TspFiles, AWrittenTourReadsBackAndABadOneIsRefused) {
  const std::string problem = " --problem tsp --instance " + folder.write("square.tsp", square);
  const std::string path = support::quote(folder.path() / "best.tour");
  EXPECT_EQ(json_of(problem + " --algo ils --max-iterations 5 --output " + path)["objective"], 140);
  EXPECT_THAT(support::read_file(folder.path() / "best.tour"), HasSubstr("TYPE : TOUR\nDIMENSION : 4\nTOUR_SECTION\n"));
  EXPECT_EQ(json_of("eval" + problem + " --solution-file " + path)["objective"], 140);

  const std::pair<const char*, const char*> cases[] = {
      {"TOUR_SECTION\n1 2 3\n-1\n", "bad.tour: line 3: it has 3 values, but the problem's size is 4"},
      {"TOUR_SECTION\n1 2 3 4\n2\n-1\n", "bad.tour: line 3: it has more values"},
      {"TOUR_SECTION\n0 1 2 4\n", "bad.tour: line 2: city 4 is outside 0 to 3"},
      {"TOUR_SECTION\n1 2 3 4 -1\n4 3 2 1 -1\n", "bad.tour: line 3: it has more values"},
      {"DIMENSION: 5\nTOUR_SECTION\n1 2 3 4\n", "bad.tour: line 1: DIMENSION '5' is not supported; it can be 4"}};
  for (const auto& [text, cause] : cases) {
    EXPECT_TRUE(support::refused("eval" + problem + " --solution-file " + folder.write("bad.tour", text), cause));
  }
}

TEST_F(TspFiles, EveryPublicFileReadsAndEveryPublishedTourHasItsLength) {
  SKIP_WITHOUT_DATA();
  std::ifstream list(support::data_folder() / "best-known.csv");
  int tours = 0;
  for (std::string line; std::getline(list, line);) {
    if (!line.starts_with("tsplib/") || line.starts_with("tsplib/linhp318")) continue;
    support::Path path = support::data_folder() / line.substr(0, line.find(','));
    const std::string problem = " --problem tsp --instance " + support::quote(path);
    const double optimum = std::stod(line.substr(line.find(',') + 1));
    if (std::filesystem::exists(path.replace_extension(".opt.tour"))) {
      const support::Outcome outcome =
          support::metaopt("eval --json" + problem + " --solution-file " + support::quote(path));
      EXPECT_EQ(support::Json::parse(outcome.out)["objective"], optimum) << line;
      EXPECT_EQ(outcome.err, "") << line;
      ++tours;
    } else {
      const double found = json_of(problem + " --algo ils --seed 1 --max-iterations 20")["objective"];
      EXPECT_THAT(found / optimum, testing::AllOf(testing::Ge(1), testing::Le(1.15))) << line;
    }
  }
  EXPECT_GE(tours, 14);
}

}  // namespace tsp_files_test
