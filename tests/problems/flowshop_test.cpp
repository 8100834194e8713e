#include "support/in_process.hpp"

namespace flowshop_test {

using in_process::json_of;
using support::Json;
using support::refused;

class FlowShop : public testing::Test {
 protected:
  [[nodiscard]] std::string on(const std::string& text) const {
    return "--problem flowshop --instance " + folder_.write("instance", text) + " ";
  }

  support::Folder folder_;
};

const std::string by_machine =
    "jobs, machines, seed, bounds :\n 5 2 1 99 1\nprocessing times :\n3 5 1 6 7\n6 2 2 6 5\n";

TEST_F(FlowShop, EveryLayoutGivesJohnsonsOptimum) {
  for (const std::string& text : {by_machine, std::string("5 2\n0 3 1 6\n0 5 1 2\n0 1 1 2\n0 6 1 6\n0 7 1 5\n"),
                                  std::string("Week 3\r\n5;2\r\n\r\n3;6\r\n5;2\r\n1;2\r\n6;6\r\n7;5")}) {
    EXPECT_EQ(json_of(on(text))["objective"], 24) << text;
    EXPECT_EQ(json_of("eval " + on(text) + "--solution '1 2 3 4 5'")["objective"], 27) << text;
  }
}

TEST_F(FlowShop, ATableMayHaveJobsAsRowsOrAsColumns) {
  for (const char* text :
       {"Job,Saw,Drill,Notes\nA,3,6,rush\nB,5,2,\nC,1,2,\nD,6,6,ok\nE,7,5,\nTotal,22,21,\n",
        "Week 3\nSaw;Drill;Order\n3;6;A\n5;2;B\n1;2;C\n6;6;D\n7;5;E\n",
        "Job\\Machine,1,2\n1,3,6\n2,5,2\n3,1,2\n4,6,6\n5,7,5\n", "Machine/Job,1,2,3,4,5\n1,3,5,1,6,7\n2,6,2,2,6,5\n",
        "Job,A,B,C,D,E\nTime on M1,3,5,1,6,7\nTime on M2,6,2,2,6,5\n", "J1 3 6\nJ2 5 2\nJ3 1 2\nJ4 6 6\nJ5 7 5\n"}) {
    EXPECT_EQ(json_of(on(text))["objective"], 24) << text;
  }
  const std::string named = on("Job,Saw,Drill\nB,5,2\nA,1,2\n");
  const std::string file = support::quote(folder_.path() / "schedule.csv");
  EXPECT_EQ(json_of(named + "--output " + file)["names"], Json({"A", "B"}));
  EXPECT_EQ(json_of("eval " + named + "--solution-file " + file)["objective"], 8);
}

TEST_F(FlowShop, ADoubtIsNamedWithItsOption) {
  const std::pair<const char*, const char*> cases[] = {
      {"3 3\n5 1 1\n6 1 9\n7 9 1\n", "--rows jobs or --rows machines"},
      {"Job,1,2,3\nCutting,5,2,7\nSewing,6,4,1\n", "--rows jobs or --rows machines"},
      {"Part,Saw,Drill\n101,5,6\n205,2,4\n317,7,1\n", "--columns name,time,time"},
      {"Job,Saw,Price\nA,5,300\nB,2,500\n", "--columns name,time,skip"},
      {"Job,Saw (min),Dry (h)\nA,50,1\nB,20,2\n", "different units"},
      {"job,machine,time\n1,1,5\n1,2,6\n2,1,2\n2,2,4\n", "give each job one row"}};
  for (const auto& [text, cause] : cases) EXPECT_TRUE(refused(on(text), cause));
  EXPECT_EQ(json_of(on("3 3\n5 1 1\n6 1 9\n7 9 1\n") + "--rows jobs")["objective"],
            json_of(on("3 3\n5 6 7\n1 1 9\n1 9 1\n") + "--rows machines")["objective"]);
}

TEST_F(FlowShop, ChoosesAmongSeveralInstances) {
  const std::string two = by_machine + "next:\n2 1 1 9 9\ntimes:\n4 5\n";
  EXPECT_EQ(json_of(on(two) + "--instance-number 2")["objective"], 9);
  EXPECT_TRUE(refused(on(two) + "--instance-number 3", "no instance 3"));
}

TEST_F(FlowShop, TimesMayLookLikeMachineNumbers) {
  EXPECT_THAT(json_of(on("4 2\n1 5 2 3 # the first machine\n7 1 9 4\n"))["read_as"].get<std::string>(),
              testing::HasSubstr("a row for each machine"));
}

TEST_F(FlowShop, RefusesBadFiles) {
  EXPECT_EQ(support::metaopt(on("3;2\n1,5;2,5\n1,5;2,25\n1,75;2,5\n")).status, 2);
  EXPECT_TRUE(refused(on("2 2\n0 3 1 6\n1 5 0 2\n"), "no flow shop"));
  EXPECT_TRUE(refused(on("3 2\n1 2 3\n4 -5 6\n"), "a time should be from 0"));
  EXPECT_TRUE(refused(on("3 2\n1 2 3\n4 5          \n"), "the row has 2 numbers"));
}

TEST_F(FlowShop, ItsScheduleReadsBack) {
  const std::string file = support::quote(folder_.path() / "schedule.csv");
  json_of(on(by_machine) + "--output " + file);
  EXPECT_EQ(json_of("eval " + on(by_machine) + "--solution-file " + file)["objective"], 24);
  support::shell("sort -n -o " + file + " " + file);
  EXPECT_EQ(json_of("eval " + on(by_machine) + "--solution-file " + file)["objective"], 24);
}

TEST_F(FlowShop, StartsFromThePublishedNehOrder) {
  SKIP_WITHOUT_DATA();
  for (const char* name : {"tai20_5_0.fsp", "tfs001.txt"}) {
    const std::string run =
        "--problem flowshop --seed 1 --instance " + support::quote(support::data_folder() / "flowshop" / name);
    EXPECT_EQ(json_of(run + " --max-evals 1")["objective"], 1286) << name;
    EXPECT_EQ(json_of(run + " --max-evals 1e6")["objective"], 1278) << name;
  }
}

}  // namespace flowshop_test
