#include <numbers>
#include <numeric>

#include <metaopt/rng.hpp>

#include "support/in_process.hpp"

namespace tsp_tables_test {

using in_process::json_of;
using support::Json;
using testing::HasSubstr;

class TspTables : public testing::Test {
 protected:
  std::string with(const std::string& text) const { return " --problem tsp --instance " + folder.write("case", text); }
  support::Outcome eval(const std::string& text, const std::string& flags = "") const {
    return support::metaopt("eval --json --solution '1 2 3 4'" + with(text) + " " + flags);
  }
  double length(const std::string& text, const std::string& flags = "") const {
    const support::Outcome outcome = eval(text, flags);
    EXPECT_EQ(outcome.err, "") << text;
    return outcome.status == 0 ? Json::parse(outcome.out)["objective"].get<double>() : -1;
  }

  support::Folder folder;
};

TEST_F(TspTables, CoordinatesReadAsPeopleKeepThemAndAreNotRounded) {
  const char* const texts[] = {
      "x,y\n0,0\n300.25,0\n300.25,400\n0,400\n",
      "\xEF\xBB\xBFOur shops\r\n\r\nTown;Y (m);X (m)\r\na;0;0\r\nb;0;300,25\r\n;;\r\nc;400;300,25\r\nd;400;0",
      "0 0\n300.25 0\n300.25 400\n0 400\n",
      ",0,1\n0,0,0\n1,300.25,0\n2,300.25,400\n3,0,400\n",
      "\"y\" \"x\"\n\"1\" 0 0\n\"2\" 0 300.25\n\"3\" 400 300.25\n\"4\" 400 0\n",
      "4\n0 0\n300.25 0\n300.25 400\n0 400\n",
      "1 0 0\n2 300.25 0\n3 300.25 400\n4 0 400\nEOF\n",
      "Old Town 0 0\nNew Town 300.25 0\nPort 300.25 400\nHill 0 400\n",
      "# x y\n0\t0\n300.25\t0\n300.25\t400\n0\t400\n",
      "id,name,x,y,opened\n1,\"a, b\",0,0,1990\n2,c,300.25,0,1991\n3,d,300.25,400,1992\n4,e,0,400,1993\n"};
  for (const char* text : texts) EXPECT_EQ(length(text), 1400.5) << text;
  EXPECT_EQ(length("4 2\n0 0\n3 0\n3 4\n0 4\n", "--header yes"), 14);
}

TEST_F(TspTables, NamesComeFromTheLikeliestColumn) {
  for (const char* text : {"admin_name,city,x,y\nwrong,right,0,0\n", "code,stop_name,x,y\nwrong,right,0,0\n",
                           "id,x,y,shop\n7,0,0,right\n"}) {
    EXPECT_EQ(json_of(with(text) + " --algo backtracking")["names"], Json({"right"})) << text;
  }
}

TEST_F(TspTables, DegreesGiveKilometresInEitherOrder) {
  const double meridian_and_back = 2 * 30 * 6371 * std::numbers::pi / 180;
  const std::pair<const char*, const char*> cases[] = {
      {"lat,lng\n10,100\n20,100\n30,100\n40,100\n", ""},
      {"City,Longitude,Latitude\na,100,10\nb,100,20\nc,100,30\nd,100,40\n", ""},
      {"10 100\n20 100\n30 100\n40 100\n", "--distance great-circle"},
      {"Länge,Breite\n100,10\n100,20\n100,30\n100,40\n", "--columns longitude,latitude"}};
  for (const auto& [text, flags] : cases) EXPECT_NEAR(length(text, flags), meridian_and_back, 1e-6) << text;
  EXPECT_THAT(eval("City,X,Y\na,2,48\nb,4,45\nc,-1,47\nd,3,50\n", "--distance great-circle").err,
              HasSubstr("either x or y may be the latitude; give --columns name,longitude,latitude"));
}

TEST_F(TspTables, AMatrixMayBeBareLabelledOrATriangle) {
  const char* const texts[] = {"0 1 2 4\n1 0 8 16\n2 8 0 32\n4 16 32 0\n",
                               "4\n0 1 2 4\n1 0 8 16\n2 8 0 32\n4 16 32 0\n",
                               "Miles\n,a,b,c,d\na,-,1,2,4\nb,1,-,8,16\nc,2,8,-,32\nd,4,16,32,-\n",
                               "a;b;c;d\n0;1;2;4\n1;0;8;16\n2;8;0;32\n4;16;32;0\n",
                               ",d,c,b,a\na,4,2,1,0\nb,16,8,0,1\nc,32,0,8,2\nd,0,32,16,4\n",
                               "4 4\n0 1 2 4\n1 0 8 16\n2 8 0 32\n4 16 32 0\n",
                               ",0,1,2,3\n0,0,1,2,4\n1,1,0,8,16\n2,2,8,0,32\n3,4,16,32,0\n",
                               ",7,3,9,5\n7,0,1,2,4\n3,1,0,8,16\n9,2,8,0,32\n5,4,16,32,0\n",
                               ",1,2,4\n1,,8,16\n2,8,,32\n4,16,32,\n",
                               "0\n1 0\n2 8 0\n4 16 32 0\n",
                               ",a,b,c,d\na,,1,2,4\nb,,,8,16\nc,,,,32\nd,,,,\n",
                               "0,1,,\n99,0,8,\n,99,0,32\n4,,99,0\n"};
  for (const char* text : texts) EXPECT_EQ(length(text), 1 + 8 + 32 + 4) << text;
  const std::string doubtful = "0,1,2,3,4\n1,0,1,2,4\n2,1,0,8,16\n3,2,8,0,32\n4,4,16,32,0\n";
  EXPECT_THAT(eval(doubtful).err, HasSubstr("may be labels; if so, give --header yes"));
  EXPECT_EQ(length(doubtful, "--header yes"), 1 + 8 + 32 + 4);
}

TEST_F(TspTables, PointsOnALineAreNoTotals) { EXPECT_EQ(length("x,y\n0,0\n3,4\n6,8\n9,12\n"), 30); }

TEST_F(TspTables, AZeroIsADistanceBetweenTwinsOrIfTheUserSaysSo) {
  EXPECT_EQ(length("0 0 2 4\n0 0 2 4\n2 2 0 8\n4 4 8 0\n"), 14);
  EXPECT_EQ(length("0 0 2 4\n0 0 9 4\n2 9 0 8\n4 4 8 0\n", "--distance file"), 21);
}

TEST_F(TspTables, ADoubtIsNamedWithItsOption) {
  const std::tuple<const char*, int, const char*> cases[] = {
      {"48.85 2.35\n45.76 4.84\n43.3 5.37\n44.84 -0.58\n", 2, "--distance great-circle"},
      {"0 1 0 4\n1 0 8 16\n0 8 0 32\n4 16 32 0\n", 2, "--no-road=0"},
      {"x,y\n2.352,48.857\n4.836,45.764\n-1.554,47.218\n3.057,50.629\n", 2, "look like degrees"},
      {"x,y,demand\n1,2,3\n3,4,5\n5,6,1\n7,8,1\n", 2, "'demand' looks like a rule"},
      {"from,to,km\na,b,1\nb,a,2\nb,c,1\nc,d,1\nd,a,1\n", 2, "with - if it is one-way"},
      {"0 1 1e15 4\n1 0 8 16\n2 8 0 32\n4 16 32 0\n", 2, "--no-road"},
      {"0,1\n300,0\n300,400\n0,400\n", 2, "may only number the columns; if so, give --header yes"},
      {"LatD,LatM,LatS,LonD,LonM,LonS\n41,5,59,80,39,0\n", 2, "degrees, minutes and seconds"},
      {"cost,time\n1,2\n3,4\n5,6\n7,8\n", 2, "--columns"},
      {"x,y,lat,lon\n1,2,3,4\n1,2,3,4\n1,2,3,4\n1,2,3,4\n1,2,3,4\n", 2, "both x and y and a latitude"},
      {"lat,lon\n1,2\n120,4\n5,6\n7,8\n", 2, "case:3: a latitude is beyond 90"},
      {"x,y\n1,2\n3,4\n5,6\n7,8\n9,9\n25,29\n", 2, "the row equals the sum of those above"},
      {"5\n0 0\n3 0\n3 4\n0 4\n", 2, "the table has 4 rows"},
      {"x,y\n1,2\n3,four\n5,6\n7,8\n", 2, "case:3: the y should be a finite number"}};
  for (const auto& [text, status, cause] : cases) {
    const support::Outcome outcome = eval(text);
    EXPECT_EQ(outcome.status, status) << text;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
}

/// Seven cities, of which the first two must be neighbours. Some roads are missing, but none of the ring 1, 2 ... 7.
struct SparseMap {
  static constexpr std::size_t size = 7;
  static constexpr int missing = -1;

  SparseMap(metaopt::Rng& rng, bool is_symmetric) : symmetric(is_symmetric) {
    for (std::size_t from = 0; from < size; ++from) {
      for (std::size_t to = 0; to < size; ++to) {
        const bool on_ring = to == (from + 1) % size || from == (to + 1) % size;
        roads[from][to] = !on_ring && rng.below(3) == 0 ? missing : static_cast<int>(1 + rng.below(99));
        if (symmetric && to < from) roads[from][to] = roads[to][from];
      }
    }
  }

  [[nodiscard]] std::string file() const {
    std::string text =
        "DIMENSION: 7\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: FULL_MATRIX\nEDGE_WEIGHT_SECTION\n";
    for (const auto& row : roads) {
      for (const int road : row) text += (road == missing ? "inf" : std::to_string(road)) + ' ';
    }
    return text + "\nFIXED_EDGES_SECTION\n1 2\n-1\n";
  }

  [[nodiscard]] int shortest() const {
    std::array<std::size_t, size> tour{};
    std::iota(tour.begin(), tour.end(), 0);
    int best = 1000;
    do {
      int length = 0;
      for (std::size_t stop = 0; stop < size; ++stop) {
        const int road = roads[tour[stop]][tour[(stop + 1) % size]];
        length += road == missing ? 1000 : road;
      }
      best = std::min(best, length);
    } while (std::next_permutation(tour.begin() + 2, tour.end()));
    return best;
  }

  bool symmetric;
  int roads[size][size] = {};
};

TEST_F(TspTables, EveryAlgorithmKeepsToMissingRoadsAndFixedEdges) {
  metaopt::Rng rng;
  for (int round = 0; round < 4; ++round) {
    const SparseMap map(rng, round % 2 == 0);
    for (const char* algorithm : {"backtracking", "ils", "annealing", "tabu", "ga"}) {
      const Json result = json_of(with(map.file()) + " --seed 1 --max-evals 20000 --algo " + algorithm);
      EXPECT_EQ(result["objective"], map.shortest()) << algorithm << map.file();
      EXPECT_EQ(result["feasible"], true);
    }
  }
}

TEST_F(TspTables, WhereNoTourExistsThatIsProved) {
  EXPECT_EQ(json_of(with("0 1 1 1\n1 0 inf inf\n1 inf 0 1\n1 inf 1 0\n") + " --algo backtracking")["status"],
            "infeasible");
}

}  // namespace tsp_tables_test
