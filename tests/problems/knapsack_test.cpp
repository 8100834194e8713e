#include <fstream>
#include <numeric>

#include <metaopt/rng.hpp>

#include "plugins/operators/neighborhood/one_for_two.hpp"
#include "problems/knapsack/instance.cpp"
#include "problems/knapsack/state.hpp"
#include "support/in_process.hpp"

namespace knapsack_test {

using in_process::json_of;
using support::Json;

class Knapsack : public testing::Test {
 protected:
  std::string solve(const std::string& text, const std::string& flags = "") const {
    return "--problem knapsack --algo backtracking --instance " + folder.write("items", text) + " " + flags;
  }

  support::Folder folder;
};

TEST_F(Knapsack, ATableReadsAsSpreadsheetsSaveIt) {
  const char* const texts[] = {
      "weight,value\n4.5,1040.5\n2.25,25\n3,12\n",
      ("\xEF\xBB\xBFName,Profit,WEIGHT\r\n\"tent, "
       "\"\"large\"\"\r\nblue\",\"1,040.5\",\"4.5\"\r\n,,\r\nb,25,2.25\r\nc,12,3"),
      "2026 packing list\n\nWeight (kg);Value [EUR];\n4,5;1.040,5;\n2,25;25;\n3;12;\n",
      "item\tweights\tvalues\na\t4,5\t1\u00A0040,5\nb\t2,25\t25\nc\t3\t12\nTotal\t9,75\t1077,5\n",
      "Weight list, with values\nItem Weight,Item Value,Value per kg\n4.5,\"$1,040.5\",1\n2.25,$ 25,1\n3,12,1\n",
      "#;weight_kg;profit_eur\n1;4,5;1040,5\u00A0€\n2;2,25;25 €\n3;3;12 €\n",
      "weight,value,weight class\n4.5,1040.5,1\n2.25,25,1\n3,12,1\n",
      "# profit, weight\n3\n1\n\n1040.5 4.5\n25 2.25\n12 3\n",
      "3 1\r\n1040.5\t4.5\r\n\r\n25 2.25\r\n12 3\r\n1 1 0"};
  for (const char* text : texts) {
    const Json result = json_of(solve(text, "--capacity 7.5"));
    EXPECT_EQ(result["objective"], 1065.5) << text;
    EXPECT_EQ(result["solution"], Json({1, 1, 0})) << text;
  }
}

TEST_F(Knapsack, ARowOfSumsNeverBecomesAnItemSilently) {
  const std::string items = "item,weight,value\na,1,10\nb,2,25\n";
  const std::pair<std::string, int> cases[] = {{items + "Subtotal,3,35\nc,4,1\nSub-total,4,1\nTotal of all,7,36\n", 36},
                                               {items + "Summe,3,35\n", 35},
                                               {items + "Total Recall,1,1\nd,1,1\n", 37}};
  for (const auto& [text, profit] : cases)
    EXPECT_EQ(json_of(solve(text, "--capacity 99"))["objective"], profit) << text;
  EXPECT_TRUE(support::refused(solve(items + ",3,35\n"), "items:4: the row equals the sum"));
  EXPECT_TRUE(support::refused(solve(items + "c,4,1\nAll,7,36\n"), "items:5: the row equals the sum"));
  EXPECT_TRUE(support::refused(solve(items + "Average,1.5,17.5\n"), "items:4: the row is labelled as a total"));
  EXPECT_EQ(support::metaopt(solve(items + "c,3,35\nd,1,1\n", "--capacity 99 --json")).err, "");
}

TEST_F(Knapsack, PisingersLayoutGivesItsFirstInstance) {
  const std::string one = "knapPI_1_3_9_1\nn 3\nc 7\nz 13\ntime 0.00\n1,9,4,1\n2,5,5,0\n3,4,3,1\n-----\n\n";
  EXPECT_EQ(json_of(solve(one))["objective"], 13);
  EXPECT_THAT(support::metaopt(solve(one + one)).err, testing::HasSubstr("items:11: more instances start here"));
  EXPECT_TRUE(support::refused(solve("name\nn 2\nc 7\n1,9,4,1\n3,4,3,1\n"), "items:5: item 2 should come here"));
}

TEST_F(Knapsack, ADoubtfulDecimalMarkIsAskedFor) {
  const std::string text = "weight;value\n1;1.500\n";
  EXPECT_TRUE(support::refused(solve(text, "--capacity 1"), "items:2: '1.500' may have decimals or thousands"));
  EXPECT_EQ(json_of(solve(text, "--capacity 1 --decimal point"))["objective"], 1.5);
  EXPECT_EQ(json_of(solve(text, "--capacity 1 --decimal comma"))["objective"], 1500);
}

TEST_F(Knapsack, ABadFileIsRefusedWithItsLineAndCause) {
  const std::pair<const char*, const char*> cases[] = {
      {"", "items:1: the file is empty"},
      {"3 10\n1 1\n2 2\n", "items: the file has 2 rows below the count '3'"},
      {"1 10\n1 1\n2 2\n", "items: the file has 2 rows below the count '1'"},
      {"4000000000 10\n1 1\n", "below the count '4000000000'"},
      {"2 9\n0 5 1\n1 4 2 7\n", "items:3: item 1 should come here"},
      {"1 10\n1 nan\n", "items:2: the weight should be a finite number"},
      {"1 10\n1 -1\n", "items:2: a weight cannot be negative"},
      {"2 10\n1e308 1\n1e308 1\n", "items: the weights, and the profits, must add up to at most"},
      {"weight,value\n1,2\n", "give the capacity with --capacity"},
      {"weight,price\n1,2\n", "no count that fits its items, and no headings"},
      {"weight,value,profit\n1,2,3\n", "items:1: the columns 'value' and 'profit' mean the same"},
      {"weight,value\n1,$2\n1,£2\n", "items:3: the profit is in £, but an earlier one is in $"},
      {"net weight,gross weight,value\n1,2,3\n", "'net weight' and 'gross weight' mean the same"},
      {"weight,value per kg\n1,2\n", "no count that fits its items, and no headings"},
      {"weight,value\n", "items:1: the table has no items"},
      {"weight,value\n1,2\n#DIV/0!,3\n", "items:3: the weight should be a finite number"},
      {"weight,value\n1,2\n3\n", "items:3: the profit is missing"},
      {"weight,value\n1,5,2,5\n", "items:2: the row has more cells than the others"},
      {"weight,value\n1,\"2\n", "items:2: a quoted cell is not closed"},
      {"weight;value\n1,5;2\n1.5e3;2\n", "items:3: the weight should be a finite number with a decimal comma"}};
  for (const auto& [text, cause] : cases) EXPECT_TRUE(support::refused(solve(text), cause));
}

TEST_F(Knapsack, DecimalWeightsAddUpExactly) {
  EXPECT_EQ(json_of(solve("2 0.3\n1 0.1\n1 0.2\n"))["objective"], 2);
  EXPECT_EQ(json_of(solve("2 0.2999\n1 0.1\n1 0.2\n"))["objective"], 1);
}

TEST_F(Knapsack, WeightsKeepTheirDigitsWhateverTheirSizes) {
  EXPECT_EQ(json_of(solve("3 2\n1 0.6666666666666666\n1 0.6666666666666666\n1 0.6666666666666666\n"))["objective"], 3);
  EXPECT_EQ(json_of(solve("3 2\n1 0.6666666666666667\n1 0.6666666666666667\n1 0.6666666666666667\n"))["objective"], 2);
  EXPECT_EQ(json_of(solve("3 0.3\n6 0.3\n1 0.000001\n9 1e15\n"))["objective"], 6);
}

TEST_F(Knapsack, EveryLayoutGivesTheSameItems) {
  const std::pair<const char*, const char*> cases[] = {
      {"7 3\n9 4\n5 5\n4 3\n", ""},
      {"7\n3\n9 4\n5 5\n4 3\n", ""},
      {"3\n1 9 4\n2 5 5\n3 4 3\n7\n", ""},
      {"1\n3 1 13\n9 5 4\n4 5\n3\n7\n", ""},
      {"3 7\n4 9\n5 5\n3 4\n", "--columns weight,profit"},
      {"3\n9 4\n5 5\n4 3\n", "--capacity 7"},
      {"4,9,7\n5,5,7\n3,4,7\n", "--columns weight,profit,capacity"},
      {"3,50\n9,4\n5,5\n4,3\n", "--capacity 7"},
      {"50\n9 4\n5 5\n4 3\n", "--capacity 7 --header yes --columns profit,weight"},
      {"a,4,9\nb,5,5\nc,3,4\n", "--capacity 7 --columns name,weight,profit"},
      {"Ding;Farbe;Wert;Masse\na;rot;9;4\nb;rot;5;5\nc;blau;4;3\n", "--capacity 7 --columns name,skip,profit,weight"}};
  for (const auto& [text, flags] : cases) {
    const support::Outcome outcome = support::metaopt(solve(text, flags) + " --json");
    ASSERT_EQ(outcome.err, "") << text;
    EXPECT_EQ(Json::parse(outcome.out)["objective"], 13) << text;
    EXPECT_EQ(Json::parse(outcome.out)["solution"], Json({1, 0, 1})) << text;
  }
  EXPECT_TRUE(support::refused(solve("2 2 0\n9 5\n4 5\n1 1\n7 7\n"), "with 2 constraints, and knapsack has one"));
}

TEST_F(Knapsack, WhatMayChangeTheAnswerIsNotDroppedSilently) {
  const std::pair<const char*, const char*> cases[] = {
      {"id,weight,value,volume\n1,4,9,2\n2,3,4,5\n", "'volume' looks like a rule"},
      {"item,weight,value,qty\na,4,9,x2\nb,3,4,x5\n", "'qty' may count copies"},
      {"name,weight,value,#\na,4,9,5\nb,3,4,2\n", "'#' looks like a rule"},
      {"name,weight,value,required\na,4,9,yes\n", "'required' looks like a rule"},
      {"weight (g),value,capacity (kg)\n4,9,1\n", "have different units"},
      {"name,weight,value\n#1 tent,4,9\nb,3,4\n", "may be a name or a comment"},
      {"3 50\n10 60\n20 100\n30 120\n", "--columns weight,profit"}};
  for (const auto& [text, cause] : cases) EXPECT_TRUE(support::refused(solve(text), cause));
  EXPECT_TRUE(support::refused(solve("2,50\n9,4\n5,5\n", "--capacity 7 --columns profit,weight"), "--header yes"));
}

TEST_F(Knapsack, CommentsAreNoItemsButMayGiveTheOrder) {
  for (const char* text :
       {"item,weight,value\n# tent,4,40\na,4,9\n#stove,1,50\nb,3,4\n", "item,weight,value\n#101,4,9\n#102,3,4\n",
        "| weight | value |\n|---|--:|\n| 4 | 9 |\n| 3 | 4 |\n", "# weight value\n2 7\n4 9\n3 4\n"}) {
    EXPECT_EQ(json_of(solve(text, "--capacity 7"))["objective"], 13) << text;
  }
}

TEST_F(Knapsack, ManyItemsWorthTheirWeightFillItExactly) {
  metaopt::Rng rng;
  for (const std::uint64_t spread : {30, 1'000'000}) {  // many twins, and hardly any
    std::vector<std::uint64_t> weights(500);
    for (std::uint64_t& weight : weights) weight = 2 * (1 + rng.below(spread));
    const std::uint64_t reachable = std::accumulate(weights.begin(), weights.begin() + 200, std::uint64_t{0});
    std::string text = "500 " + std::to_string(reachable + 1) + '\n';
    for (const std::uint64_t weight : weights) text += std::to_string(weight) + ' ' + std::to_string(weight) + '\n';
    const Json result = json_of(solve(text, "--max-evals 2000"));
    EXPECT_EQ(result["objective"], reachable);
    EXPECT_EQ(result["status"], "optimal");
  }
}

TEST_F(Knapsack, ProfitsThatEqualTheWeightsAreProvedInFewNodes) {
  metaopt::Rng rng;
  for (std::size_t round = 0; round < 6; ++round) {
    const std::size_t size = 30 + 10 * round;
    std::vector<std::size_t> weights(size);
    for (std::size_t& weight : weights) weight = (100 + rng.below(200)) * (1 + round % 3);
    const std::size_t capacity = 50 * size + 1;
    std::string text = std::to_string(size) + ' ' + std::to_string(capacity) + '\n';
    std::vector<std::size_t> best(capacity + 1, 0);
    for (const std::size_t weight : weights) {
      const std::size_t profit = weight + (round > 3 ? rng.below(2) : 0);
      text += std::to_string(profit) + ' ' + std::to_string(weight) + '\n';
      for (std::size_t room = capacity; room >= weight; --room)
        best[room] = std::max(best[room], best[room - weight] + profit);
    }
    const Json result = json_of(solve(text, "--max-evals 100000"));
    EXPECT_EQ(result["objective"], best[capacity]) << text;
    EXPECT_EQ(result["status"], "optimal") << text;
  }
}

TEST_F(Knapsack, BacktrackingAgreesWithDynamicProgramming) {
  metaopt::Rng rng;
  for (int round = 0; round < 12; ++round) {
    const std::size_t size = 1 + rng.below(12);
    const std::size_t capacity = rng.below(25);
    std::string text = std::to_string(size) + ' ' + std::to_string(capacity) + '\n';
    std::vector<std::size_t> best(capacity + 1, 0);
    std::vector<std::size_t> fitting(capacity + 1, 1);
    for (std::size_t item = 0; item < size; ++item) {
      const std::size_t profit = rng.below(5);  // few values, so that there are twins and zeros
      const std::size_t weight = rng.below(4) * 3;
      text += std::to_string(profit) + ' ' + std::to_string(weight) + '\n';
      for (std::size_t room = capacity + 1; room-- > weight;) {
        best[room] = std::max(best[room], best[room - weight] + profit);
        fitting[room] += fitting[room - weight];
      }
    }
    const std::string pruning = std::array{"--prune auto", "--prune constraint", "--prune none"}[round % 3];
    EXPECT_EQ(json_of(solve(text, pruning))["objective"], best[capacity]) << text;
    EXPECT_EQ(json_of(solve(text, pruning + " --count"))["count"], fitting[capacity]) << text;
  }
}

TEST_F(Knapsack, DeltasFollowAPackingInAndOutOfItsCapacity) {
  const knapsack::Instance instance(knapsack::generate_listing(9, 1));
  std::vector<std::uint8_t> packing(9);
  knapsack::State state(instance);
  state.reset(packing);
  metaopt::Rng rng;
  const metaopt::neighborhood::OneForTwo trade;
  const std::vector<std::uint8_t> earlier = {1, 0, 0, 1, 1, 0, 1, 0, 0};
  int overweight = 0;
  for (int step = 0; step < 200; ++step) {
    const auto [one, other] = rng.two_below(9);
    const metaopt::Move moves[] = {metaopt::Move::swap(one, other), metaopt::Move::assign(one, other < 4 ? 1 : 0),
                                   trade.propose(earlier, rng)};  // annealing makes moves that it drew a while ago
    const metaopt::Move move = moves[step % 3];
    const knapsack::Total before = instance.total(packing);
    const metaopt::Change change = state.delta(packing, move);
    state.apply(packing, move);
    if (!metaopt::apply_move(std::span(packing), move)) trade.apply(packing, move);
    const knapsack::Total after = instance.total(packing);
    ASSERT_EQ(change.objective, after.profit - before.profit);
    ASSERT_EQ(change.violation, instance.overweight(after.weight) - instance.overweight(before.weight));
    overweight += after.weight > instance.capacity() ? 1 : 0;
  }
  EXPECT_THAT(overweight, testing::AllOf(testing::Gt(0), testing::Lt(200)));
}

TEST_F(Knapsack, EveryHeuristicAnswersFeasiblyHoweverSoonItStops) {
  for (const std::string algorithm : {"random", "ga", "hillclimb", "annealing", "tabu", "ils"}) {
    for (const char* budget : {"1", "3000"}) {
      const Json result = json_of("--problem knapsack --n 80 --capacity 900 --init random --seed 1 --algo " +
                                  algorithm + " --max-evals " + budget);
      EXPECT_EQ(result["feasible"], true) << algorithm;
      EXPECT_GT(result["objective"], 0) << algorithm;
    }
  }
}

TEST_F(Knapsack, EveryLocalSearchComesCloseFromARandomStart) {
  for (const std::string algorithm : {"hillclimb", "annealing", "tabu", "ils"}) {
    const Json result =
        json_of("--problem knapsack --n 200 --init random --seed 1 --max-evals 500000 --algo " + algorithm);
    EXPECT_GT(result["objective"], 0.99 * 54040) << algorithm;  // `random` stays 3% short of this optimum
  }
}

TEST_F(Knapsack, ThePublishedOptimaAreProved) {
  SKIP_WITHOUT_DATA();
  std::ifstream list(support::data_folder() / "best-known.csv");
  int proved = 0;
  for (std::string line; std::getline(list, line);) {
    const bool slow = line.starts_with("knapsack/knapPI_3") || line.starts_with("knapsack/f8");
    if (!line.starts_with("knapsack/") || slow) continue;
    const support::Path path = support::data_folder() / line.substr(0, line.find(','));
    const Json result = json_of("--problem knapsack --algo backtracking --instance " + support::quote(path));
    EXPECT_NEAR(result["objective"], std::stod(line.substr(line.find(',') + 1)), 1e-4) << line;
    proved += result["status"] == "optimal" ? 1 : 0;
  }
  EXPECT_EQ(proved, 9);
}

}  // namespace knapsack_test
