#include <metaopt/solver.hpp>
#include <metaopt/tools.hpp>
#include <metaopt/variation.hpp>
#include <stdexcept>
#include <thread>

#include "support/support.hpp"

namespace solver_tests {

using metaopt::Progress;
using metaopt::Result;
using metaopt::Solver;
using testing::HasSubstr;
using testing::ThrowsMessage;

Solver queens(std::vector<std::string> more) {
  more.insert(more.begin(), {"--problem", "nqueens", "--seed", "5"});
  return Solver(more);
}

Solver endless() { return queens({"--algo", "ga", "--target=-1", "--time-limit", "300"}); }

support::Json repeatable(const Result& result) { return support::repeatable(support::Json::parse(result.json)); }

struct Faulty {
  static constexpr auto name = "faulty";
  static constexpr auto summary = "Throws";
  using Encoding = metaopt::Permutation;
  void mutate(std::span<Encoding::Gene> /*genes*/, metaopt::Rng& /*rng*/) const { throw std::runtime_error("no luck"); }
};

TEST(Solver, GivesTheProgramsResultAndOutlivesItsSolver) {
  const Result result = queens({"--algo", "ga"}).solve();
  const support::Json printed = support::json_of("--problem nqueens --seed 5 --algo ga");
  EXPECT_EQ(repeatable(result), support::repeatable(printed));
  EXPECT_EQ(result.status, "optimal");
  EXPECT_EQ(result.stop, "solved");
  EXPECT_EQ(result.objective, 0);
  EXPECT_TRUE(result.feasible);
  EXPECT_EQ(result.seed, 5);
  EXPECT_EQ(result.evaluations, printed["evaluations"]);
  EXPECT_EQ(result.operators.size(), printed["operators"].size());
}

struct MutatesTwice {
  static constexpr auto name = "twice";
  static constexpr auto summary = "Leaves its children as they are, and then mutates them";

  void declare(metaopt::Parameters& parameters) {
    parameters.slot("crossover", crossover, "Never applied");
    parameters.slot("mutation", mutation, "Applied in the second call");
  }
  void start(metaopt::Search& /*search*/) {}
  void archive(metaopt::Archive& /*archive*/) {}
  void step(metaopt::Search& search) {
    const std::vector<std::uint32_t> pool{0, 1, 2, 3, 4, 5, 6, 7};
    metaopt::Population parents(search, pool.size());
    metaopt::Population children(search, pool.size());
    parents.initialize(search.rng());
    parents.evaluate();
    metaopt::Variation variation(search, crossover, mutation, parents);
    variation.begin(pool, search.rng());
    variation.cross(children, 0);
    variation.mutate(children, 0);
    variation.mutate(children, 1);
    variation.evaluate(children);
    for (const std::size_t child : pool) EXPECT_EQ(children.score(child), search.evaluate(children.genome(child)));
    search.count_iterations();
  }

  metaopt::Slot<metaopt::abi::Crossover> crossover;
  metaopt::Slot<metaopt::abi::Mutation> mutation;
};

TEST(Variation, AChildThatChangesAfterItInheritedAScoreIsEvaluated) {
  Solver solver({"--problem", "qap", "--algo", "twice", "--max-iterations", "1", "--seed", "1"},
                metaopt::components<MutatesTwice>());
  EXPECT_EQ(solver.solve().iterations, 1);
}

TEST(Solver, GivesAFrontsPoints) {
  Solver solver({"--problem", "multiobjective", "--max-evals", "500", "--seed", "1"});
  const Result result = solver.solve();
  EXPECT_TRUE(result.feasible && !result.objective);
  const support::Json printed = support::Json::parse(result.json)["front"];
  const std::vector<Solver::Point> front = solver.front();
  ASSERT_EQ(front.size(), printed.size());
  EXPECT_EQ(support::Json(front.back().objectives), printed.back()["objectives"]);
  EXPECT_EQ(support::Json(front.back().result.genes<metaopt::Reals>()), printed.back()["solution"]);
}

TEST(Solver, GivesGenesFromZeroAndTextFromOne) {
  const Result result = queens({"--algo", "backtracking", "--encoding", "integer", "--prune", "constraint"}).solve();
  EXPECT_EQ(result.solution, "1 5 8 6 3 7 2 4");
  EXPECT_THAT(result.genes<metaopt::Integers>(), testing::ElementsAre(0, 4, 7, 5, 2, 6, 1, 3));
  EXPECT_THROW(static_cast<void>(result.genes<metaopt::Permutation>()), std::invalid_argument);
}

TEST(Solver, SaysWhenThereIsNoSolution) {
  const Result result = queens({"--n", "3", "--algo", "backtracking", "--encoding", "permutation"}).solve();
  EXPECT_EQ(result.status, "infeasible");
  EXPECT_FALSE(result.objective);
  EXPECT_TRUE(result.genes<metaopt::Permutation>().empty());
}

TEST(Solver, SwapsBetweenStepsAsTheFlagDoes) {
  std::vector<std::string> options{"--n", "200", "--algo", "ga", "--mutation", "swap", "--generations", "12"};
  Solver stepped = queens(options);
  EXPECT_TRUE(stepped.step(3));
  EXPECT_THROW(stepped.swap("mutation", "inversoin"), metaopt::InputError);
  EXPECT_TRUE(stepped.step(4));
  EXPECT_EQ(stepped.progress().iterations, 7);
  stepped.swap("mutation", "inversion");
  EXPECT_FALSE(stepped.step(100));

  options.insert(options.end(), {"--swap", "7:mutation=inversion"});
  support::Json by_call = repeatable(stepped.solve());
  support::Json by_flag = repeatable(queens(options).solve());
  by_call["config"]["swap"] = by_flag["config"]["swap"];
  EXPECT_EQ(by_call, by_flag);
  EXPECT_THAT(by_call["operators"].dump(), HasSubstr("inversion"));
}

TEST(Solver, CallsBackAtLeastOnceWithTheFinalCounts) {
  std::vector<Progress> seen;
  const Result result = queens({"--n", "1", "--algo", "ga"}).solve([&](const Progress& now) { seen.push_back(now); });
  ASSERT_FALSE(seen.empty());
  EXPECT_EQ(seen.back().evaluations, result.evaluations);
  EXPECT_EQ(seen.back().objective, 0);
}

TEST(Solver, StopsFromTheCallbackFromAnotherThreadAndBeforeItsStart) {
  Solver watched = endless();
  EXPECT_EQ(watched.solve([&](const Progress& /*now*/) { watched.stop(); }).stop, "interrupted");
  EXPECT_FALSE(watched.step());

  Solver remote = endless();
  std::jthread stopper;
  const auto start_stopper = [&](const Progress& /*now*/) { stopper = std::jthread([&] { remote.stop(); }); };
  EXPECT_EQ(remote.solve(start_stopper).stop, "interrupted");

  Solver unstarted = endless();
  unstarted.stop();
  EXPECT_EQ(unstarted.solve().iterations, 0);
}

TEST(Solver, KeepsItsReasonForStoppingWhenAskedAgain) {
  Solver solver = queens({"--algo", "ga", "--target=-1", "--time-limit", "0.01"});
  EXPECT_FALSE(solver.step(metaopt::unlimited));
  EXPECT_EQ(solver.solve().stop, "time");
  EXPECT_EQ(solver.solve().stop, "time");
}

TEST(Solver, ShortStepsUseUpATimeLimit) {
  Solver solver = queens({"--algo", "annealing", "--target=-1", "--time-limit", "0.005"});
  while (solver.step()) continue;
  EXPECT_EQ(solver.solve().stop, "time");
}

TEST(Solver, KeepsItsBestAfterAnExceptionFromTheCallback) {
  Solver solver = endless();
  EXPECT_THROW(solver.solve([&](const Progress& /*now*/) { solver.step(); }), std::logic_error);
  EXPECT_FALSE(solver.step());
  EXPECT_FALSE(solver.solve().solution.empty());
}

TEST(Solver, ListsAllSolutionsInItsJson) {
  Solver solver({"--problem", "nqueens", "--n", "1", "--algo", "backtracking", "--all"});
  EXPECT_THAT(solver.solve().json, HasSubstr(R"("solutions": [[1]])"));
}

TEST(Solver, NamesWhatIsWrong) {
  const auto refuses = [](const char* cause) { return ThrowsMessage<metaopt::InputError>(HasSubstr(cause)); };
  EXPECT_THAT([] { queens({"--algo", "ga", "--populaton", "9"}); }, refuses("did you mean --population"));
  EXPECT_THAT([] { Solver({"nqueens", "ga"}); }, refuses("unexpected 'nqueens'"));

  Solver solver({"--problem", "nqueens", "--n", "99", "--algo", "ga", "--mutation", "faulty"},
                metaopt::components<Faulty>());
  EXPECT_THAT([&] { solver.solve(); }, ThrowsMessage<metaopt::PluginError>(HasSubstr("'faulty' failed: no luck")));
  const metaopt::Result kept = solver.best_so_far();
  EXPECT_EQ(kept.stop, "error");
  EXPECT_EQ(kept.genes<metaopt::Permutation>().size(), 99U);
  EXPECT_THAT(kept.json, HasSubstr(R"("verified": true)"));
}

struct Target {
  static constexpr auto name = "target";
  static constexpr auto summary = "Finds a number that the program knows";
  using Encoding = metaopt::Integers;

  int wanted = 0;
  std::string log = {};

  void declare(metaopt::Parameters& parameters) { parameters.text("log", log, "Has the name of an output flag"); }
  [[nodiscard]] Encoding encoding() const { return {1, 0, 99}; }
  [[nodiscard]] double evaluate(std::span<const int> genes) const {
    return std::abs(genes[0] - wanted) + static_cast<double>(log.size());
  }
};

TEST(Solver, AComponentBringsItsDataAndKeepsItsFlags) {
  const Result result =
      Solver({"--problem", "mine", "--log", "abc"}, metaopt::ComponentSet().add(Target{42}, "mine")).solve();
  EXPECT_THAT(result.genes<Target::Encoding>(), testing::ElementsAre(42));
  EXPECT_EQ(result.objective, 3);
}

TEST(Solver, WritesItsFilesAndResumes) {
  const support::Folder folder;
  const std::string checkpoint = folder.path() / "run.ckpt";
  const std::string page = folder.path() / "run.html";
  Solver first =
      queens({"--n", "40", "--algo", "ga", "--max-evals", "500", "--checkpoint", checkpoint, "--report", page});
  while (first.step()) continue;
  EXPECT_THAT(support::read_file(page), HasSubstr("<html"));
  EXPECT_EQ(Solver({"resume", checkpoint, "--max-evals", "2000"}).solve().genome,
            queens({"--n", "40", "--algo", "ga", "--max-evals", "2000"}).solve().genome);
}

TEST(Tools, CompareAndCheckTakeTheProgramsComponents) {
  const support::Folder folder;
  const metaopt::ComponentSet own = metaopt::ComponentSet().add(Target{7}).add(Faulty());
  const metaopt::Comparison comparison =
      metaopt::compare_algorithms({"--problem", "target", "--algo", "random", "--algo", "tabu", "--runs", "2",
                                   "--max-evals", "50", "--out", folder.path() / "results"},
                                  own);
  EXPECT_THAT(comparison.text, HasSubstr("4 of them new"));
  const std::vector<metaopt::CheckResult> results = metaopt::check_components(own);
  ASSERT_EQ(results.size(), 2U);
  EXPECT_EQ(results[0].verdict, metaopt::CheckResult::Verdict::passed);
  EXPECT_THAT(results[1].text, HasSubstr("no luck"));
}

}  // namespace solver_tests
