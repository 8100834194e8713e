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
  EXPECT_TRUE(refused(on(small + "TIME_WINDOW_SECTION\n1 0 9\n"), "'TIME_WINDOW_SECTION' is not supported"));
  EXPECT_TRUE(refused(on("x,y,demand,ReadyTime\n0,0,0,9\n1,1,1,9\n") + "--capacity 5", "is not supported"));
  EXPECT_TRUE(refused(on("DISTANCE : 50\n" + small), "'DISTANCE' is not supported"));
  EXPECT_TRUE(refused(on(small + "SERVICE_TIME : 5\n"), "'SERVICE_TIME' is not supported"));
  EXPECT_TRUE(refused(on("x,y,demand,due date\n0,0,0,9\n1,1,1,9\n") + "--capacity 5", "'due date' is not supported"));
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
