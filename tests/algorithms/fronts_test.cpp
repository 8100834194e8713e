#include <cmath>
#include <set>

#include "support/in_process.hpp"

namespace fronts_test {

using in_process::json_of;
using support::Json;
using support::refused;
using support::without_config;
using testing::HasSubstr;
using Values = std::vector<double>;

const std::string several = support::plugin("several") + "--seed 1 --problem ";
constexpr std::array heuristics{"nsga2", "nsga3", "sms-emoa", "random"};

/// As costs.
std::vector<Values> points_of(const Json& result) {
  std::vector<Values> points;
  for (const Json& point : result["front"]) {
    Values& costs = points.emplace_back(point["objectives"].get<Values>());
    for (std::size_t i = 0; i < costs.size(); ++i) costs[i] *= result["directions"][i] == "maximize" ? -1 : 1;
  }
  return points;
}

std::ptrdiff_t covering(const std::vector<Values>& points, const Values& point) {
  return std::ranges::count_if(
      points, [&](const Values& other) { return std::ranges::equal(other, point, std::less_equal()); });
}

void expect_undominated(const Json& result) {
  const std::vector<Values> points = points_of(result);
  EXPECT_FALSE(points.empty());
  for (const Values& point : points) EXPECT_EQ(covering(points, point), 1) << result["config"];
}

/// The costs of the problem "items", worked out here.
Values item_costs(unsigned taken, std::size_t objectives) {
  Values costs(objectives);
  for (std::size_t k = 0; k < objectives; ++k) {
    for (std::size_t i = 0; taken >> i != 0; ++i)
      costs[k] += double((taken >> i & 1) * (1 + (i + 2) * (i + 2) * (7 * k + 3) % 23));
  }
  costs[0] = -costs[0];
  return costs;
}

std::vector<Values> exact_item_front(unsigned items, std::size_t objectives) {
  std::set<Values> all;
  for (unsigned taken = 0; taken < 1U << items; ++taken) {
    if (std::popcount(taken) <= int(2 * items / 3)) all.insert(item_costs(taken, objectives));
  }
  std::vector<Values> front;
  for (const Values& point : all) {
    if (covering(front, point) == 0) front.push_back(point);
  }
  return front;
}

TEST(Fronts, BacktrackingIsExactAndNoHeuristicBeatsIt) {
  for (const std::size_t objectives : {2, 3, 4}) {
    const std::string items = several + "items --n 10 --front-size 1000 --objectives " + std::to_string(objectives);
    const Json exact = json_of(items);
    EXPECT_EQ(exact["chosen"], "backtracking");
    EXPECT_EQ(exact["status"], "optimal");
    EXPECT_TRUE(exact["objective"].is_null() && exact["solution"].is_null());
    const std::vector<Values> front = exact_item_front(10, objectives);
    EXPECT_EQ(points_of(exact), front);
    for (const char* algorithm : heuristics) {
      const Json result = json_of(items + " --max-evals 300 --algo " + algorithm);
      EXPECT_EQ(result["status"], "best-found");
      expect_undominated(result);
      const std::vector<Values> points = points_of(result);
      for (std::size_t i = 0; i < points.size(); ++i) {
        unsigned taken = 0;
        for (unsigned item = 0; item < 10; ++item)
          taken |= result["front"][i]["solution"][item].get<unsigned>() << item;
        EXPECT_EQ(points[i], item_costs(taken, objectives));
        EXPECT_GE(covering(front, points[i]), 1) << algorithm;
      }
    }
  }
}

TEST(Fronts, TheyAreThinnedMeasuredAndWritten) {
  const support::Folder folder;
  const std::string run = several + "items --n 10 --reference 0,200 ";
  const std::vector<Values> whole = exact_item_front(10, 2);
  double area = 0;
  for (std::size_t i = 0; i < whole.size(); ++i) area += -whole[i][0] * ((i > 0 ? whole[i - 1][1] : 200) - whole[i][1]);
  EXPECT_EQ(json_of(run)["hypervolume"], area);

  const Json thinned = json_of(run + "--front-size 3 --output " + support::quote(folder.path() / "front.csv"));
  EXPECT_EQ(thinned["points_found"], whole.size());
  EXPECT_THAT(points_of(thinned), testing::ElementsAre(whole.front(), testing::_, whole.back()));
  EXPECT_THAT(
      support::read_file(folder.path() / "front.csv"),
      testing::AllOf(testing::StartsWith("value,mass,solution\n"), testing::EndsWith("\n0,0,0 0 0 0 0 0 0 0 0 0\n")));
  EXPECT_THAT(support::metaopt(run).out, testing::ContainsRegex("\nbest value .*\nbalanced .*\nbest mass +0 +0\n"));
  EXPECT_TRUE(
      json_of("--problem multiobjective --function dtlz2 --objectives 12 --max-evals 400")["hypervolume"].is_null());
}

TEST(Fronts, AModelsFrontHasNamesAndStartsAnotherRun) {
  const support::Folder folder;
  const std::string file = support::quote(folder.path() / "front.csv");
  const Json first = json_of(several + "plate --max-evals 2000 --front-size 20 --output " + file);
  expect_undominated(first);
  EXPECT_EQ(first["objective_names"], Json({"cost", "strength"}));
  EXPECT_NEAR(first["front"][0]["variables"]["depth"].get<double>(), 2.25, 0.25) << "at its constraint";
  EXPECT_THAT(support::read_file(folder.path() / "front.csv"), HasSubstr("'=steel"));
  const std::string again = several + "plate --algo nsga2 --population 20 --init-file " + file;
  EXPECT_EQ(json_of(again + " --max-evals 20")["front"], first["front"]);
  EXPECT_GT(json_of(again + " --max-evals 200 --reference 60,0")["hypervolume"],
            json_of(again + " --max-evals 20 --reference 60,0")["hypervolume"]);
}

TEST(Fronts, WeightsOrLimitsMakeOneObjective) {
  const std::string items = several + "items --n 10 ";
  EXPECT_TRUE(
      refused(items + "--algo ga", "--weights 1,1, or keep value free and give the others --limits mass=NUMBER"));
  const std::vector<Values> front = exact_item_front(10, 2);
  const auto weighted = [](const Values& costs) { return 2 * costs[0] + 3 * costs[1]; };
  for (const char* weights : {"2,3", "mass=3,value=2"}) {
    EXPECT_EQ(json_of(items + "--weights " + weights)["objective"], weighted(std::ranges::min(front, {}, weighted)));
  }
  const Values within = *std::ranges::find_if(front, [](const Values& costs) { return costs[1] <= 30; });
  const Json limited = json_of(items + "--limits mass=30 --algo tabu --max-evals 3000");
  EXPECT_EQ(limited["objective"], -within[0]);
  EXPECT_EQ(limited["objectives"]["value"], -within[0]);
  for (const Values& costs : points_of(json_of(items + "--objectives 3 --limits value=50"))) EXPECT_LE(costs[0], -50);
  EXPECT_LE(json_of(several + "plate --limits strength=20 --max-evals 2000")["constraints"]["strength limit"], 0);

  for (const auto& [options, cause] : {std::pair("--weights 1", "too few"),
                                       {"--weights 0,0", "all 0"},
                                       {"--weights 1,-1", "0 or more"},
                                       {"--limits mas=3", "'mas', which is no objective"},
                                       {"--reference 1,nan", "no finite number"},
                                       {"--reference mass=1", "no number for value"},
                                       {"--weights 1,1 --reference 1,1", "leave one"},
                                       {"--target 3", "is for one objective"},
                                       {"--objectives 65", "up to 64"}}) {
    EXPECT_TRUE(refused(items + options, cause));
  }
  EXPECT_TRUE(refused("--problem tsp --weights 1", "the problem 'tsp' has one"));
}

TEST(Fronts, AFlagGivesWayToAPluginsParameter) {
  const std::string run = several + "shaky --max-evals 300 --algo random --weights 50";
  EXPECT_GT(json_of(run)["front"][0]["objectives"][0], 45);
  const Json combined = json_of(run + " --run.weights 1,1");
  EXPECT_NEAR(combined["objective"].get<double>(), 101, 0.5);
  EXPECT_EQ(combined["config"]["weights"], 50);
}

TEST(Fronts, NoisyPointsAreMeansOfFreshSamples) {
  const Json result = json_of(several + "shaky --max-evals 4000");
  EXPECT_LE(result["evaluations"], 4000);
  expect_undominated(result);
  double sum = 0;
  for (const Json& point : result["front"]) {
    EXPECT_GE(point["samples"], 5);
    EXPECT_EQ(point["standard_errors"].size(), 2);
    sum += point["objectives"][0].get<double>() + point["objectives"][1].get<double>();
  }
  EXPECT_NEAR(sum / double(result["front"].size()), 1, 0.1) << "the luckiest draws add up to about 0.6";
}

TEST(Fronts, FaultsAreNamedAndLoseNothing) {
  const std::string faulty = several + "items --algo nsga2 --max-evals 600 --fault ";
  for (const auto& [fault, cause] : {std::pair("nan", "NaN as an objective"),
                                     {"short", "another number of objectives"},
                                     {"infinitely-good", "infinitely good"},
                                     {"drifts", "do not repeat"},
                                     {"throws", "it broke"}}) {
    const support::Outcome outcome = support::metaopt(faulty + fault + " --json");
    EXPECT_EQ(outcome.status, 1) << fault;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
    if (fault == std::string("throws")) expect_undominated(Json::parse(outcome.out));
    EXPECT_EQ(outcome.out.find(R"("verified": false)") != std::string::npos, fault == std::string("drifts")) << fault;
  }
  const Json partly_infinite = json_of(faulty + "infinite");
  for (const Json& point : partly_infinite["front"]) EXPECT_EQ(point["solution"][0], 1);
  const Json missed = json_of(faulty + "impossible --max-evals 3000");
  EXPECT_EQ(missed["front"], Json::array());
  EXPECT_EQ(missed["feasible"], false);
  EXPECT_EQ(missed["violation"], 1);
  EXPECT_EQ(missed["nearest_miss"]["objectives"], Json({0, 0}));
  EXPECT_EQ(json_of(several + "items --n 5 --fault impossible")["status"], "infeasible");
}

TEST(Fronts, StallCountsIterationsWithoutAChange) {
  const std::string run = several + "tours --n 9 --algo nsga2 --population 10 ";
  const Json stalled = json_of(run + "--stall 15");
  EXPECT_EQ(stalled["stop"], "stall");
  const int last_change = stalled["iterations"].get<int>() - 15;
  EXPECT_EQ(json_of(run + "--generations " + std::to_string(last_change))["front"], stalled["front"]);
  EXPECT_NE(json_of(run + "--generations " + std::to_string(last_change - 1))["front"], stalled["front"]);
}

TEST(Fronts, FindingDroppedPointsAgainIsNoChange) {
  const Json result = json_of(several + "line --algo random --stall 300 --max-evals 100000");
  EXPECT_EQ(result["stop"], "stall");
}

TEST(Fronts, TheFrontHasRoomForEachExtreme) {
  EXPECT_TRUE(refused("--problem multiobjective --function dtlz2 --front-size 2", "at least 3"));
}

TEST(Fronts, StopsAndKillsChangeNothing) {
  const support::Folder folder;
  const std::string file = support::quote(folder.path() / "run.ckpt");
  const std::string saving = " --overwrite --checkpoint " + file;
  for (const std::string& run :
       {several + "items --algo backtracking", several + "plate --algo random",
        several + "plate --algo nsga3 --population 13 --offspring 5 --swap 20:mutation=gaussian,creep",
        several + "tours --n 12 --algo sms-emoa --population 8 --islands 3 --migration-interval 4 --migration-size 2",
        several + "items --n 30 --algo ga --limits mass=60"}) {
    json_of(run + saving + " --max-evals 5");
    json_of("resume " + file + " --max-evals 411");
    EXPECT_EQ(without_config(json_of("resume " + file + " --max-evals 900")),
              without_config(json_of(run + " --max-evals 900")))
        << run;
  }

  const std::string run =
      several + "items --n 40 --algo nsga2 --population 20 --max-evals 600 --threads 2 --fault slow";
  const support::Outcome killed =
      support::shell("rm " + file + "; metaopt " + run + saving + " --checkpoint-every 0.01 & while [ ! -f " + file +
                     " ]; do sleep 0.01; done; sleep 0.1; kill -9 $!; wait $!");
  EXPECT_THAT(killed.status, testing::AnyOf(128 + 9, 0));
  support::shell("timeout 0.15 metaopt resume " + file);
  EXPECT_EQ(without_config(json_of("resume " + file)), without_config(json_of(run)));
}

// The values are pymoo 0.6.1's.
TEST(Fronts, TheTestFunctionsHaveTheirValues) {
  const std::vector<std::pair<std::string, Values>> known{{"zdt1", {0.3, 4.693894506}},
                                                          {"zdt2", {0.3, 6.025099338}},
                                                          {"zdt3", {0.3, 4.693894506}},
                                                          {"zdt4", {0.3, 20.12947368}},
                                                          {"zdt6", {0.9875789379, 8.674540742}},
                                                          {"dtlz1", {32.558625, 0.328875, 76.7375}},
                                                          {"dtlz2", {0.0165494685, 1.053485233, 0.5368437659}},
                                                          {"dtlz3", {3.068474393, 195.3290802, 99.53741707}},
                                                          {"dtlz4", {0.9923691687, 0.6430471856, 9.572965602e-53}},
                                                          {"dtlz5", {0.6514758894, 0.8280604969, 0.5368437659}},
                                                          {"dtlz6", {0.7311945055, 3.201086927, 1.67304471}},
                                                          {"dtlz7", {0.3, 0.99, 15.77412767}}};
  for (const auto& [function, values] : known) {
    const Json result =
        json_of("eval --problem multiobjective --n 5 --solution '0.3 0.99 0.1 0.65 0.5' --function " + function);
    ASSERT_EQ(result["objectives"].size(), values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
      EXPECT_NEAR(result["objectives"][std::to_string(i + 1).insert(0, 1, 'f')].get<double>(), values[i],
                  1e-7 * values[i])
          << function;
    }
  }
}

TEST(Fronts, EachHeuristicNearsTheTrueFront) {
  // Whole fronts measure 0.877 and 0.807, and random search reaches 0 and about 0.3.
  for (const std::string algorithm : {"auto", "nsga2", "nsga3", "sms-emoa"}) {
    const std::string run = "--problem multiobjective --seed 1 --algo " + algorithm;
    EXPECT_GT(json_of(run + " --n 8 --max-evals 6000 --reference 1.1,1.1")["hypervolume"], 0.85) << algorithm;
    EXPECT_GT(json_of(run + " --function dtlz2 --n 5 --max-evals 1500 --reference 1.1,1.1,1.1")["hypervolume"], 0.72)
        << algorithm;
  }
}

}  // namespace fronts_test
