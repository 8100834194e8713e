#include <metaopt/rng.hpp>
#include <set>
#include <sstream>

#include "support/support.hpp"

// What earlier releases promised. The files in tests/frozen are never edited.

namespace frozen_test {

using support::Json;
using support::json_of;

TEST(Frozen, APluginOfEveryKindStillRuns) {
  const std::string spell = support::plugin("frozen_1") + "--problem spell --seed 1 --algo ";
  for (const char* algorithm :
       {"ga --selection duel --replacement heir", "stroll", "backtracking", "hillclimb", "annealing", "ils"}) {
    const Json result = json_of(spell + algorithm);
    EXPECT_EQ(result["solution"], Json::array({"abcdab"})) << algorithm;
    EXPECT_EQ(result["letters"], 6);
  }
  EXPECT_EQ(json_of(spell + "ga")["config"]["population"], 30);
  EXPECT_EQ(json_of(spell + "ga --population 7")["config"]["population"], 7);
  EXPECT_EQ(support::metaopt("check " + support::quote(support::build_folder() / "tests/frozen_1.so")).status, 0);
}

TEST(Frozen, APluginOfEveryLaterKindStillRuns) {
  const std::string run = support::plugin("frozen_2") + "--seed 1 --max-evals 5000 --problem ";
  for (const char* algorithm : {"auto", "rivals --islands 2", "relay"}) {
    const Json result = json_of(run + "supper --algo " + algorithm);
    EXPECT_EQ(result["objectives"]["cost"], 3) << algorithm;
    EXPECT_EQ(result["constraints"]["thirst"], 0);
    EXPECT_EQ(result["variables"], Json::parse(R"({"litres": 2, "guests": 4, "candles": true, "dish": "soup",
                                                   "courses": ["salad", "cake"]})"));
  }
  std::set<int> money;
  const Json coins = json_of(run + "coins");
  for (const Json& point : coins["front"]) money.insert(point["objectives"][0].get<int>());
  EXPECT_EQ(money, (std::set{0, 8, 12, 14, 15}));

  const support::Folder folder;
  const std::string houses = folder.write("houses.csv", "Number\n9\n1\n8\n2\n7\n");
  const Json tour = json_of(run + "street --algo lns --ruin tail --recreate any-order --instance " + houses);
  EXPECT_EQ(tour["objective"], 2 * 9 + 2 * 2);
  EXPECT_EQ(tour["routes"].size(), 2U);
  EXPECT_EQ(support::metaopt("check " + support::quote(support::build_folder() / "tests/frozen_2.so")).status, 0);
}

TEST(Frozen, DeclaredModelsTreesAndTheirKindsOfOperatorStillRun) {
  const std::string run = support::plugin("frozen_3") + "--seed 1 --max-evals 20000 --problem ";
  const std::string sphere = "function --function sphere --n 2 --algo ";
  for (const auto& [problem, objective] : std::initializer_list<std::pair<std::string, int>>{
           {"bags", 77},
           {"vans", 24},
           {"shop", 17},
           {"learner", 0},
           {"eleven", 0},
           {"coins", 0},
           {sphere + "ga --init middle --repair whole --mutation watchful", 0},
           {sphere + "annealing --acceptance patient --repair whole", 0},
           {sphere + "de --strategy follow", 0}}) {
    EXPECT_NEAR(json_of(run + problem)["objective"], objective, 1e-6) << problem;
  }
  EXPECT_EQ(support::metaopt("check " + support::quote(support::build_folder() / "tests/frozen_3.so")).status, 0);
}

TEST(Frozen, AModelFileStillRuns) {
  const std::string model = support::quote(support::source_folder() / "tests/frozen/model_2.toml");
  const Json result = json_of("--problem external --algo random --max-evals 30 --seed 1 --instance " + model);
  EXPECT_EQ(result["objectives"]["cost"], 2);
  EXPECT_EQ(result["constraints"]["stress"], -1);
  EXPECT_EQ(result["variables"]["ribs"], 2);
  EXPECT_EQ(result["variables"].size(), 8U);
}

TEST(Frozen, TheRandomStreamIsSplitMix64) {
  metaopt::Rng rng(0);
  EXPECT_EQ(rng.bits(), 0xe220a8397b1dcdafU);
  EXPECT_EQ(rng.bits(), 0x6e789e6aa1b965f4U);
}

/// A saved run must come back whole and go on repeatably. It need not take the path that a fresh run takes today.
struct FrozenCheckpoints : testing::Test {
  struct Saved {
    std::string name;
    std::string budget;  ///< to resume it with
    std::string run;     ///< that it came from
  };

  void SetUp() override {
    std::istringstream lines(support::read_file(folder / "runs.txt") + support::read_file(folder / "runs-2.txt") +
                             support::read_file(folder / "runs-3.txt"));
    for (Saved one;
         std::getline(lines, one.name, '|') && std::getline(lines, one.budget, '|') && std::getline(lines, one.run);) {
      all.push_back(one);
    }
    ASSERT_GE(all.size(), 35U);
  }

  [[nodiscard]] std::string resume(const std::string& name) const {
    return "resume " + support::quote(folder / name) + " --overwrite --checkpoint " + copy + " " + plugin_of(name);
  }
  static std::string plugin_of(const std::string& name) {
    return name.starts_with("v3-") ? support::plugin("frozen_3") : "";
  }

  support::Path folder = support::source_folder() / "tests/frozen/checkpoints";
  support::Folder scratch;
  std::string copy = support::quote(scratch.path() / "copy");
  std::vector<Saved> all;
};

TEST_F(FrozenCheckpoints, HoldTheSettingsCountersAndBestThatTheirReleaseShowed) {
  Json released = Json::parse(support::read_file(folder / "results-1.json"));
  released.update(Json::parse(support::read_file(folder / "results-2.json")));
  released.update(Json::parse(support::read_file(folder / "results-3.json")));
  for (const auto& [name, expected] : released.items()) {
    const Json shown = json_of(resume(name) + "--time-limit 0").flatten();
    const Json fields = expected.flatten();
    for (const auto& [field, value] : fields.items()) {
      if (field == "/operators") continue;  // an empty list, where the algorithm may have gained a slot
      Json now = shown.value(field, Json("absent"));
      // A local search lists every flag, also one that it has gained.
      if (field == "/config/local-search") now = now.get<std::string>().substr(0, value.get<std::string>().size());
      EXPECT_EQ(now, value) << name << field;
    }
  }
}

TEST_F(FrozenCheckpoints, GoOnAlikeDirectlyAndByWayOfTodaysFormat) {
  for (const auto& [name, budget, run] : all) {
    const Json directly = json_of(resume(name) + budget);
    const bool is_count = name.ends_with("-count");
    const std::string part_way = name == "v2-surrogate" ? "--max-evals 30" : "--max-evals 555";
    const Json before = json_of(resume(name) + (is_count ? "--time-limit 0" : part_way));
    const std::string unhurried = is_count ? " " : " --time-limit 500 ";
    EXPECT_EQ(support::without_config(json_of("resume " + copy + unhurried + plugin_of(name) + budget)),
              support::without_config(directly))
        << name;
    EXPECT_GE(directly["evaluations"], before["evaluations"]) << name;
  }
}

TEST_F(FrozenCheckpoints, EndTheirCountsAndProofsExactly) {
  for (const auto& [name, count, unique] :
       {std::tuple("v1-backtracking", 92, 12), std::tuple("v1-count", 2279184, 285053),
        std::tuple("v2-backtracking", 92, 12), std::tuple("v2-count", 2279184, 285053)}) {
    const Json result = json_of(resume(name) + (count == 92 ? "--max-evals 20000" : "--time-limit 500"));
    EXPECT_EQ(result["count"], count);
    EXPECT_EQ(result["unique"], unique);
  }
  const Json proved = json_of(resume("v1-bound") + "--max-evals 20000");
  EXPECT_EQ(proved["status"], "optimal");
  EXPECT_EQ(proved["objective"], json_of("--problem qap --n 7 --algo backtracking")["objective"]);
}

TEST_F(FrozenCheckpoints, KeepTheirCallsAndTakeAUsersPluginOnceItIsRebuilt) {
  EXPECT_TRUE(support::refused(resume("v2-journal"), "give it with --plugin"));
  const std::string rebuilt = support::plugin("calls");
  const Json killed = json_of(resume("v2-journal") + rebuilt + "--time-limit 0");
  EXPECT_EQ(killed["objective"], 0) << "a call in the journal";
  EXPECT_EQ(killed["calls"].get<int>() - killed["failures"].get<int>(), 19) << "most of them are in the journal";
  EXPECT_EQ(json_of(resume("v2-journal") + rebuilt + "--max-evals 70")["evaluations"], 70);
  const Json noisy = json_of(resume("v2-noisy") + rebuilt);
  EXPECT_EQ(noisy["objective"], 0.18258510792784147);
  EXPECT_EQ(noisy["evaluations"], 90);
  EXPECT_EQ(json_of(resume("v2-noisy") + rebuilt + "--max-evals 200")["evaluations"], 200);
}

/// Without crossover and mutation, the next generation can hold only genomes that are in the file.
TEST_F(FrozenCheckpoints, KeepTheirPopulations) {
  for (const std::string name : {"v1-ga", "v1-classroom"}) {
    const int reached = json_of(resume(name) + "--time-limit 0")["iterations"];
    const support::Path log = scratch.path() / name;
    json_of(resume(name) + "--crossover none --mutation none --max-evals 900 --log " + support::quote(log) +
            " --generations " + std::to_string(reached + 1));
    std::set<std::string> genomes;
    std::istringstream lines(support::read_file(log));
    for (std::string line; std::getline(lines, line);) {
      if (!line.starts_with("  individual ")) continue;
      const std::string genes = line.substr(line.find(':') + 1);
      std::string bytes;
      std::istringstream numbers(genes);
      for (int gene = 0; numbers >> gene;) bytes += std::string{static_cast<char>(gene - 1), 0, 0, 0};
      EXPECT_NE(support::read_file(folder / name).find(bytes), std::string::npos) << name << line;
      if (!genomes.insert(genes).second || genomes.size() > 3) continue;
      const std::string board = " --n " + std::to_string(bytes.size() / 4) + " --solution '" + genes + "'";
      const int fitness = json_of("eval --problem nqueens" + board)["fitness"];
      EXPECT_THAT(line, testing::HasSubstr("fitness " + std::to_string(fitness) + ":")) << name;
    }
    EXPECT_FALSE(genomes.empty()) << name;
  }
}

}  // namespace frozen_test
