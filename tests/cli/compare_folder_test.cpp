// The experiment's folder: going on in it, and refusing to.

#include "cli/compare_fixture.hpp"

namespace compare_folder_test {

using support::Json;
using testing::HasSubstr;
using testing::StartsWith;

constexpr auto two_sizes = "--problem nqueens --n 8,9 --algo hillclimb --algo 'ga --population 20' --max-evals 300";

TEST_F(Compare, GoesOnWithTheStoredSeedHoweverItIsSpelled) {
  const Json first = compare(std::string(two_sizes) + " --runs 2");
  const std::string before = stored("runs.csv");
  EXPECT_EQ(compare(two_sizes), first);
  EXPECT_EQ(stored("runs.csv"), before);
  const Json more = compare(
      "--runs 3 --algo 'GA --algo.population=2e1' --algo hillclimb --max-evals 3e2 --n 9 --n 08 "
      "--problem nqueens");
  EXPECT_EQ(more["seed"], first["seed"]);
  EXPECT_THAT(stored("runs.csv"), StartsWith(before));
  EXPECT_EQ(rows().size(), 12U);
  EXPECT_EQ(compare(std::string(two_sizes) + " --runs 1")["runs"], 3);
}

TEST_F(Compare, RefusesAnotherExperiment) {
  const std::string same = two_sizes;
  compare(same + " --runs 1 --seed 5");
  expect_refusal(same + " --seed 6", "--seed was 5 and is now 6");
  expect_refusal(same + " --max-evals 301", "--max-evals was 300 and is now 301");
  expect_refusal(same + " --init random", "--init was not given and is now random");
  expect_refusal(same + " --n 10", "it has no instance 'n=10'");
  expect_refusal("--problem nqueens --n 8,9 --algo hillclimb --max-evals 300", "it also has the contender");
  EXPECT_EQ(shell(R"(sed -i 's/"format": 1/"format": 2/' out/experiment.json)").status, 0);
  expect_refusal(same, "format version 2");
  folder_.write("out/experiment.json", "[1, 2");
  expect_refusal(same, "damaged");
  EXPECT_EQ(shell("rm out/experiment.json out/journal.jsonl").status, 0);
  expect_refusal(same, "runs.csv is there already");
}

TEST_F(Compare, RefusesARebuiltPlugin) {
  const std::string arguments = "--problem nqueens --n 40 --max-evals 9 --runs 1 --plugin mine.so --algo ";
  EXPECT_EQ(shell("cp " + plugin().substr(10) + " mine.so").status, 0);
  compare(arguments + "'ga --mutation swap,wayward'");
  EXPECT_EQ(shell("echo >> mine.so").status, 0);
  expect_refusal(arguments + "'ga --mutation swap,wayward'", "the library of the mutation wayward was");
}

TEST_F(Compare, OpensFormat1AndKnowsItsInstanceByContent) {
  const support::Path frozen = support::source_folder() / "tests/cli/compare_format_1";
  std::filesystem::copy(frozen, folder_.path() / "out");
  const std::string arguments = "--problem knapsack --algo backtracking --algo random --max-evals 20 --instance ";
  EXPECT_EQ(shell("mv out/items.txt renamed.txt").status, 0);
  const Json found = compare(arguments + "renamed.txt");
  EXPECT_EQ(stored("runs.csv"), support::read_file(frozen / "runs.csv"));
  EXPECT_EQ(found["seed"], 7);
  EXPECT_EQ(found["instances"]["items.txt"]["contenders"]["random"]["objective"],
            Json::parse("[22.0, 22.0, 22.0, 22.0, 22.0]"));
  EXPECT_THAT(stored("report.html"), HasSubstr("Convergence over evaluations"));
  EXPECT_EQ(attempt(arguments + "renamed.txt").err,
            "metaopt: warning: the stored runs were made by metaopt 0.1.0, whose algorithms may differ\n")
      << "no run is added";
  EXPECT_THAT(attempt(arguments + "renamed.txt --runs 4").err, HasSubstr("made by an older metaopt"));
  EXPECT_EQ(rows().size(), 8U);
  EXPECT_EQ(shell("sed '2s/^/1/' renamed.txt > items.txt").status, 0);
  expect_refusal(arguments + "items.txt", "for the instance items.txt, --instance was");
}

TEST_F(Compare, OpensAndExportsTheFrontsOfRelease2) {
  const support::Path frozen = support::source_folder() / "tests/cli/compare_release_2";
  std::filesystem::copy(frozen, folder_.path() / "out");
  const std::string arguments =
      "--problem multiobjective --function zdt3 --n 3,4 --algo nsga2 --algo random --max-evals 300 --front-size 5 "
      "--export latex,svg,iohanalyzer";
  const Json found = compare(arguments);
  EXPECT_EQ(found["instances"]["n=3"]["contenders"]["nsga2"]["hypervolume"][2], 6.261072990664857);
  for (const char* name : {"runs.csv", "journal.jsonl"}) EXPECT_EQ(stored(name), support::read_file(frozen / name));
  EXPECT_EQ(compare(arguments + " --runs 3")["complete"], true);
  EXPECT_THAT(stored("journal.jsonl"), StartsWith(support::read_file(frozen / "journal.jsonl")));
}

TEST_F(Compare, RecordsTheDefaultsAndWarnsBeforeAddingRunsUnderOthers) {
  const std::string arguments = "--problem qap --n 20 --algo 'ga --elite 2' --algo auto --max-evals 300 --runs ";
  compare(arguments + "1");
  const Json defaults = Json::parse(stored("experiment.json"))["defaults"].front();
  EXPECT_EQ(defaults["ga --elite 2"]["population"], "100");
  EXPECT_FALSE(defaults["ga --elite 2"].contains("elite"));
  EXPECT_THAT(defaults["auto"]["algo of stage 1"].get<std::string>(), testing::StartsWith("tabu --neighborhood swap"));
  EXPECT_EQ(attempt(arguments + "2").err, "");
  EXPECT_EQ(shell(R"(sed -i 's/"population": "100"/"population": "80"/' out/experiment.json)").status, 0);
  for (const char* runs : {"3", "4"}) {
    EXPECT_THAT(attempt(arguments + runs).err,
                HasSubstr("other defaults (for ga --elite 2, --population was 80 and is now 100)"));
  }
  EXPECT_EQ(rows().size(), 8U);
}

TEST_F(Compare, AWriteTornAnywhereLosesOnlyItsRun) {
  compare(std::string(two_sizes) + " --runs 2");
  const std::vector<Row> whole = rows();
  const std::string table = stored("runs.csv");
  const std::string journal = stored("journal.jsonl");
  const std::size_t last_row = table.rfind('\n', table.size() - 2) + 1;
  const std::size_t last_line = journal.rfind('\n', journal.size() - 2) + 1;
  for (const std::size_t kept :
       {std::size_t{0}, std::size_t{20}, last_row, last_row + 9, table.size() - 25, table.size() - 1}) {
    folder_.write("out/runs.csv", table.substr(0, kept));
    compare(two_sizes);
    EXPECT_THAT(pieces(stored("runs.csv"), '\n'), testing::UnorderedElementsAreArray(pieces(table, '\n'))) << kept;
    EXPECT_EQ(stored("journal.jsonl"), journal);
  }
  for (const std::size_t kept : {last_line + 1, journal.size() - 1}) {
    folder_.write("out/runs.csv", table.substr(0, last_row));
    folder_.write("out/journal.jsonl", journal.substr(0, kept));
    compare(two_sizes);
    EXPECT_EQ(rows(), whole);
    EXPECT_THAT(stored("journal.jsonl"), StartsWith(journal.substr(0, last_line)));
    for (const std::string& line : pieces(stored("journal.jsonl"), '\n')) EXPECT_TRUE(Json::accept(line));
  }
}

TEST_F(Compare, ASignalKeepsTheFinishedRunsAndNoOthers) {
  const std::string arguments =
      " --problem nqueens --n 40 --runs 2 --threads 1 --max-evals 500 --algo hillclimb "
      "--algo 'ga --mutation wayward:how=waits'" +
      plugin();
  const std::string command = "metaopt compare --out out" + arguments;
  for (const auto& [signal, status] : {std::pair("INT", 130), std::pair("KILL", 137)}) {
    const support::Outcome outcome =
        shell("rm -rf out; touch hold\n" + command + " & first=$!\n" +
              "while kill -0 $first && ! grep -qs hillclimb out/runs.csv; do sleep 0.02; done\n" + command +
              "\nkill -" + signal + " $first; wait $first");
    EXPECT_EQ(outcome.status, status);
    EXPECT_THAT(outcome.err, HasSubstr("another `metaopt compare` is at work"));
    EXPECT_EQ(rows().size(), 1U);
    const std::string before = stored("runs.csv");
    std::filesystem::remove(folder_.path() / "hold");
    EXPECT_EQ(compare(arguments)["complete"], true);
    EXPECT_THAT(stored("runs.csv"), StartsWith(before));
    EXPECT_EQ(rows().size(), 4U);
  }
}

TEST_F(Compare, StopsWhenAnInstanceChangesUnderIt) {
  folder_.write("four.dat", "4\n0 1 2 3 1 0 4 5 2 4 0 6 3 5 6 0\n0 2 2 1 2 0 3 1 2 3 0 7 1 1 7 0\n");
  const support::Outcome outcome = shell(
      "touch hold; metaopt compare --out out --problem qap --instance four.dat --runs 1 --threads 1 --max-evals 500 "
      "--algo random --algo 'ga --mutation wayward:how=waits'" +
      plugin() +
      " & first=$!\nwhile kill -0 $first && ! grep -qs random out/runs.csv; do sleep 0.02; done\n"
      "touch -d yesterday four.dat; rm hold; wait $first");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("four.dat has changed during the comparison"));
  EXPECT_EQ(rows().size(), 1U);
}

TEST_F(Compare, ReadsWhatASpreadsheetSavesOrSaysWhyNot) {
  const Json first = compare(std::string(two_sizes) + " --runs 2 --seed 1000");
  const std::string table = stored("runs.csv");
  // Semicolons, rounded times with decimal commas, grouped seeds, a title, a column of notes, and another order.
  std::string saved = "\xEF\xBB\xBFMy runs;;\r\n;;\r\nNote;Instance;Algorithm;Seed;Status;Objective;Seconds\r\n";
  for (const Row& row : rows()) {
    saved += "\"a;\r\n\"\"b\"\"\";" + row.at("instance") + ";\"" + row.at("algorithm") + "\";1." +
             row.at("seed").substr(1) + ";" + row.at("status") + ";" + row.at("objective") + ",00;0E+03\r\n";
  }
  folder_.write("out/runs.csv", saved);
  EXPECT_EQ(compare(two_sizes), first);
  EXPECT_EQ(stored("runs.csv"), saved);
  compare(std::string(two_sizes) + " --runs 3");
  EXPECT_EQ(stored("runs-edited-1.csv"), saved);
  EXPECT_THAT(pieces(stored("runs.csv"), '\n'), testing::IsSupersetOf(pieces(table, '\n')));

  const std::string header = "instance,algorithm,seed,objective\n";
  for (const auto& [text, cause] : {std::pair(header + "n=8,hillclimb,1000,77\n", "runs.csv:2: objective is '77'"),
                                    std::pair(header + "n=8,tabu,1000,0\n", "is not one of this folder's"),
                                    std::pair(table + pieces(table, '\n')[1] + "\n", "runs.csv:10: "),
                                    std::pair(std::string("date,distance\nMonday,5\n"), "has no header")}) {
    folder_.write("out/runs.csv", text);
    expect_refusal(two_sizes, cause);
  }
}

TEST_F(Compare, NamesStayTextAndNumbersStayNumbers) {
  std::string arguments = "--problem knapsack --algo random --max-evals 5 --runs 1";
  for (const char* name : {"=1+1", "+x", "-2", "@a,\"b\"", "\t=c\n", "\xFF"}) {
    arguments += " --instance " + folder_.write(name, "2 5\n3 4\n2 2\n");
  }
  const Json first = compare(arguments);
  const std::string table = stored("runs.csv");
  for (const char* cell : {"\n'=1+1,", "\n'+x,", "\n'-2,", "\n\"'@a,\"\"b\"\"\",", "\n' =c ,", "\n\xEF\xBF\xBD,"}) {
    EXPECT_THAT(table, HasSubstr(cell));
  }
  EXPECT_EQ(compare(arguments), first);
  EXPECT_EQ(stored("runs.csv"), table);
}

}  // namespace compare_folder_test
