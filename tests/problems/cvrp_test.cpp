#include <metaopt/rng.hpp>

#include "support/in_process.hpp"

namespace cvrp_test {

using in_process::json_of;
using support::Json;
using support::refused;

// Two customers to the east and one to the north. The depot is not the first node.
const std::string nodes =
    "NODE_COORD_SECTION\n1 3 0\n2 0 0\n3 3 4\n4 0 10.4\nDEMAND_SECTION\n1 4\n2 0\n3 5\n4 7\nDEPOT_SECTION\n2\n-1\n";
const std::string small =
    "NAME : small\nTYPE : CVRP\nDIMENSION : 4\nEDGE_WEIGHT_TYPE : EUC_2D\nCAPACITY : 10\n" + nodes;
const std::string table = "name,x,y,demand\nMill,3,0,4\nDepot,0,0,0\nFarm,3,4,5\nSchool,0,10.4,7\n";

class Cvrp : public testing::Test {
 protected:
  [[nodiscard]] std::string on(const std::string& text) const {
    return "--problem cvrp --instance " + folder_.write("instance", text) + " ";
  }

  support::Folder folder_;
};

TEST_F(Cvrp, SolvesAndWritesRoutes) {
  const Json result = json_of(on(small));
  EXPECT_EQ(result["status"], "optimal");
  EXPECT_EQ(result["objective"], 32);
  EXPECT_EQ(result["vehicles"], 2);
  EXPECT_THAT(result["routes"].get<std::vector<std::vector<int>>>(),
              testing::UnorderedElementsAre(testing::UnorderedElementsAre(1, 2), testing::ElementsAre(3)));
  EXPECT_DOUBLE_EQ(json_of(on(small) + "--distance exact")["objective"], 32.8);
  for (const char* name : {"plan.sol", "plan.csv"}) {
    const std::string file = support::quote(folder_.path() / name);
    json_of(on(table) + "--capacity 10 --output " + file);
    EXPECT_DOUBLE_EQ(json_of("eval " + on(table) + "--capacity 10 --solution-file " + file)["objective"], 32.8);
  }
  EXPECT_THAT(support::read_file(folder_.path() / "plan.sol"),
              testing::MatchesRegex("Route #1: [0-9 ]+\nRoute #2: [0-9 ]+\nCost 32.8\n"));
}

TEST_F(Cvrp, FillsAFleetThatHasNoRoomToSpare) {
  // Each vehicle's load is cut into three demands, of customers that lie anywhere.
  metaopt::Rng rng(5);
  std::string text = "name,x,y,demand\nDepot,50,50,0\n";
  for (int vehicle = 0, customer = 0; vehicle < 12; ++vehicle) {
    const std::size_t first = 30 + rng.below(50);
    const std::size_t second = 30 + rng.below(50);
    for (const std::size_t demand : {first, second, 200 - first - second}) {
      text += "c" + std::to_string(++customer);
      for (const std::size_t cell : {rng.below(100), rng.below(100), demand}) text += "," + std::to_string(cell);
      text += "\n";
    }
  }
  const std::string run = on(text) + "--capacity 200 --algo lns --seed 1 --max-evals 1000000 --vehicles ";
  const Json tight = json_of(run + "12");
  EXPECT_EQ(tight["violation"], 0);
  EXPECT_THAT(tight.dump(), testing::HasSubstr("packing"));
  EXPECT_THAT(json_of(run + "13").dump(), testing::Not(testing::HasSubstr("packing")));
}

TEST_F(Cvrp, ReadsATableAsPeopleSaveIt) {
  const std::string saved =
      "Monday\r\n\r\nDemand;Town;X;Y\r\n0;Yard;0;0\r\n4;Mill;3;0\r\n\r\n5;Farm;3;4\r\n7;School;0;10,4\r\n";
  EXPECT_DOUBLE_EQ(json_of(on(saved) + "--capacity 10")["objective"], 32.8);
}

TEST_F(Cvrp, FollowsTheDirectionOfAMatrix) {
  const std::string one_way =
      "DIMENSION: 3\nCAPACITY: 2\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: FULL_MATRIX\n"
      "EDGE_WEIGHT_SECTION\n0 9 1\n1 0 9\n9 1 0\nDEMAND_SECTION\n1 0\n2 1\n3 1\n";
  EXPECT_EQ(json_of(on(one_way) + "--algo lns --init random --max-iterations 50 --seed 1")["routes"],
            Json::parse("[[2, 1]]"));
}

TEST_F(Cvrp, AProofAllowsForRounding) {
  const std::string star =
      "DIMENSION: 5\nCAPACITY: 9\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 .4 0\n3 0 .4\n4 -.4 0\n5 0 "
      "-.4\n"
      "DEMAND_SECTION\n1 0\n2 0\n3 0\n4 0\n5 0\n";
  EXPECT_EQ(json_of(on(star) + "--algo backtracking")["objective"], 0);
}

TEST_F(Cvrp, DoesNotGuessAmongDepots) {
  EXPECT_TRUE(refused(on("name,x,y,demand\nYard,0,0,0\nHome Depot,9,9,0\nMill,1,1,6\n") + "--capacity 9",
                      "could be the depot"));
  EXPECT_TRUE(refused(on("name,x,y,demand\nYard,0,0,0\nDepot,9,9,5\n") + "--capacity 9", "give it the demand 0"));
}

TEST_F(Cvrp, NamesWhyNoPlanCanWork) {
  EXPECT_TRUE(refused(on(table), "--capacity"));
  EXPECT_TRUE(refused(on(table) + "--capacity 6", "'School' has a demand of 7, which is above the capacity of 6"));
  EXPECT_TRUE(refused(on(small) + "--vehicles 1", "add up to 16, which takes at least 2 vehicles"));
  const Json unpackable = json_of(on(small) + "--capacity 8 --vehicles 2");
  EXPECT_EQ(unpackable["status"], "infeasible");
  EXPECT_EQ(unpackable["overload"], 1);
}

TEST_F(Cvrp, RefusesOtherRulesByName) {
  const std::pair<std::string, const char*> cases[] = {
      {small + "BACKHAUL_SECTION\n1 0\n", "'BACKHAUL_SECTION' is not supported"},
      {"MAX_STOPS : 5\n" + small, "'MAX_STOPS' is not supported"},
      {"x,y,demand,pickup\n0,0,0,9\n1,1,1,9\n", "'pickup' looks like a rule"},
      {"x,y,demand,von\n0,0,0,8:00\n1,1,1,9:00\n", "'von' looks like a rule"},
      {"x,y,demand,due\n0,0,0,8:00\n1,1,1,9:00\n", "give --speed"},
      {"x,y,demand,due,service (h)\n0,0,0,8:00,0\n1,1,1,9:00,1\n", "must be in minutes"},
      {"x,y,demand,due (h),service (min)\n0,0,0,8,0\n1,1,1,9,1\n", "different units"},
      {"x,y,demand,due\n0,0,0,99\n30,40,1,49\n", "cannot be served in time"}};
  for (const auto& [text, cause] : cases) EXPECT_TRUE(refused(on(text) + "--capacity 9", cause));
}

TEST_F(Cvrp, ThePlanShowsArrivalsOnTheClock) {
  const std::string run = on("name,x,y,demand,ready,due,service\nDepot,0,0,0,7:30,5:00 "
                             "PM,0\nMill,20,0,1,8:30,9:00,15\nFarm,40,0,1,,12:00,\n") +
                          "--capacity 2 --speed 40 --algo backtracking --seed 1";
  const std::string file = support::quote(folder_.path() / "plan.csv");
  EXPECT_THAT(support::metaopt(run + " --output " + file).out,
              testing::HasSubstr("back at 10:15: Mill at 8:00 (waits until 8:30),\nFarm at 9:15"));
  EXPECT_EQ(support::read_file(folder_.path() / "plan.csv"),
            "route,stop,customer,name,demand,arrival\n1,1,1,Mill,1,8:00\n1,2,2,Farm,1,9:15\n");
}

TEST_F(Cvrp, OnlyTheDepotMayLackADemand) {
  const std::string roads = on("from,to,km\nYard,A,10\nYard,B,12\nA,B,5\n") + "--capacity 9 --demands ";
  EXPECT_EQ(json_of(roads + folder_.write("demands.csv", "name,demand\nb,4\nA,3\n"))["objective"], 27);
  EXPECT_TRUE(
      refused(roads + folder_.write("demands.csv", "name,demand\nYard,0\nB,4\n"), "for 'A': the demand is missing"));
}

/// Five customers with windows, on one-way roads.
struct TimedRoads {
  static constexpr std::size_t places = 6;
  static constexpr int limit = 110;
  static constexpr int none = 10'000;

  explicit TimedRoads(metaopt::Rng& rng) {
    for (std::size_t from = 0; from < places; ++from) {
      for (std::size_t to = 0; to < places; ++to)
        roads[from][to] = from == to ? 0 : static_cast<int>(5 + rng.below(40));
      ready[from] = from == 0 ? 0 : static_cast<int>(rng.below(80));
      due[from] = from == 0 ? 170 : ready[from] + static_cast<int>(20 + rng.below(40));
    }
  }

  [[nodiscard]] std::string file() const {
    std::string text =
        "DIMENSION: 6\nCAPACITY: 3\nSERVICE_TIME: 7\nDISTANCE: 110\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: "
        "FULL_MATRIX\nEDGE_WEIGHT_SECTION\n";
    for (const auto& row : roads) {
      for (const int road : row) text += std::to_string(road) + ' ';
    }
    text += "\nDEMAND_SECTION\n0 0\n1 1\n2 1\n3 1\n4 1\n5 1\nTIME_WINDOW_SECTION\n";
    for (std::size_t at = 0; at < places; ++at)
      text += std::to_string(at) + ' ' + std::to_string(ready[at]) + ' ' + std::to_string(due[at]) + '\n';
    return text;
  }

  /// The least length that serves the customers whose bits are in `left`, for a vehicle that is under way.
  [[nodiscard]] int least(unsigned left, std::size_t here = 0, int time = 0, int span = 0, int load = 0) const {
    int best = here == 0 && left == 0 ? 0 : none;
    if (here != 0 && time + roads[here][0] <= due[0] && span + roads[here][0] <= limit)
      best = roads[here][0] + least(left);
    for (std::size_t next = 1; next < places && load < 3; ++next) {
      const int road = roads[here][next];
      if ((left >> next & 1U) == 0 || time + road > due[next]) continue;
      best = std::min(best, road + least(left ^ 1U << next, next, std::max(time + road, ready[next]) + 7,
                                         span + road + 7, load + 1));
    }
    return best;
  }

  int roads[places][places] = {};
  int ready[places] = {};
  int due[places] = {};
};

TEST_F(Cvrp, TimesAndLimitsAgreeWithBruteForce) {
  metaopt::Rng rng;
  for (int round = 0; round < 25; ++round) {
    const TimedRoads instance(rng);
    const int least = instance.least(0b111110);
    for (const char* algorithm : {"backtracking", "lns --max-iterations 1500"}) {
      const Json result = json_of(on(instance.file()) + "--seed 1 --algo " + algorithm);
      ASSERT_EQ(result.value("feasible", false), least < TimedRoads::none) << instance.file();
      if (least >= TimedRoads::none) continue;
      EXPECT_EQ(result["objective"], least) << algorithm << instance.file();
    }
  }
}

TEST_F(Cvrp, PricesWithTimesKeepTheContracts) {
  metaopt::Rng rng;
  EXPECT_THAT(support::metaopt("check --seed 1 " + support::quote(support::build_folder() / "lib/metaopt/cvrp.so") +
                               " --instance " + folder_.write("timed", TimedRoads(rng).file()))
                  .out,
              testing::HasSubstr("1 passed"));
}

TEST_F(Cvrp, OnlyKnownLayoutsGiveAFleetAboveTheTable) {
  const std::string rows = "0 0 0\n4 3 0\n5 3 4\n";
  EXPECT_TRUE(refused(on("2026 12\n" + rows) + "--columns demand,x,y", "only its count of rows may stand there"));
  EXPECT_TRUE(refused(on("3 2 9\n" + rows) + "--columns demand,x,y --capacity 9", "--header yes"));
  EXPECT_EQ(json_of(on("3 2 9\n" + rows) + "--columns demand,x,y --header yes")["objective"], 12);
}

TEST_F(Cvrp, SolomonsInstancesAreSolvedInTheirRounding) {
  SKIP_WITHOUT_DATA();
  const Json result = json_of("--problem cvrp --distance tenths --seed 1 --max-iterations 5000 --instance " +
                              support::quote(support::data_folder() / "vrptw/R101.txt"));
  EXPECT_EQ(result["feasible"], true);
  EXPECT_THAT(result["objective"].get<double>(), testing::AllOf(testing::Ge(1637.69), testing::Le(1750)));
}

TEST_F(Cvrp, TabsOnlyAlignASolomonFile) {
  const std::string text =
      "T1\n\nVEHICLE\nNUMBER\tCAPACITY\n\t2\t20\n\nCUSTOMER\nCUST NO.\tXCOORD.\tYCOORD.\tDEMAND\tREADY TIME\tDUE "
      "DATE\tSERVICE TIME\n\n\t0\t0\t0\t0\t0\t99\t0\n\t1\t3   4\t5\t0\t50\t1\n";
  EXPECT_EQ(json_of(on(text))["objective"], 10);
}

TEST_F(Cvrp, ATightFleetIsPacked) {
  // The savings plan needs more vehicles than these, so the search starts overloaded.
  const std::string run = "--problem cvrp --n 60 --capacity 41 --vehicles 14 --seed 1 --algo lns --max-iterations ";
  EXPECT_EQ(json_of(run + "1")["feasible"], false);
  EXPECT_EQ(json_of(run + "20000")["feasible"], true);
}

TEST_F(Cvrp, LengthStillCountsWhenAFleetIsVeryTight) {
  SKIP_WITHOUT_DATA();
  // With one more vehicle the best known is 27,591. A search that only packs ends near 37,000.
  const std::string file = support::quote(support::data_folder() / "cvrp" / "X-n101-k25.vrp");
  EXPECT_LT(json_of("--problem cvrp --vehicles 25 --seed 1 --max-iterations 30000 --instance " + file)["objective"],
            34000);
}

TEST_F(Cvrp, ManyRoutesAreImprovedAmongNearOnes) {
  const std::string run = "--problem cvrp --n 2000 --seed 1 --max-iterations ";
  const Json result = json_of(run + "3000");
  EXPECT_EQ(result["feasible"], true);
  EXPECT_LT(result["objective"], json_of(run + "1")["objective"]);
}

TEST_F(Cvrp, PublishedPlansHaveTheirCost) {
  SKIP_WITHOUT_DATA();
  std::size_t plans = 0;
  for (const auto& file : std::filesystem::directory_iterator(support::data_folder() / "cvrp")) {
    if (file.path().extension() != ".sol") continue;
    ++plans;
    const std::string text = support::read_file(file.path());
    const Json result = json_of("eval --problem cvrp --solution-file " + support::quote(file.path()) + " --instance " +
                                support::quote(support::Path(file.path()).replace_extension(".vrp")));
    EXPECT_EQ(result["objective"], std::stod(text.substr(text.find("Cost") + 4))) << file.path();
    EXPECT_EQ(result["feasible"], true);
  }
  EXPECT_GT(plans, 0U);
}

}  // namespace cvrp_test
