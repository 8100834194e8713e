#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "host/components.hpp"

namespace session_test {

using namespace components;
using Status = metaopt::abi::Evaluator::Status;
using testing::ElementsAre;

Population population_of(Search& search, const std::vector<double>& genes) {
  Population population(search, genes.size());
  for (std::size_t i = 0; i < genes.size(); ++i) population.genes<Reals>(i)[0] = genes[i];
  return population;
}

std::string setting(const host::Session& session, const char* name) {
  return *host::value_of(session.settings(), name);
}

TEST(Configuring, TheUserGoesBeforeAnOperatorAndAnOperatorBeforeTheProblem) {
  const Runs runs;
  const auto settled = [&](const host::Options& options) {
    const auto session = runs.open(options);
    return setting(*session, "algo.first") + " " + setting(*session, "algo.second") + " " +
           setting(*session, "algo.level");
  };
  EXPECT_EQ(settled({}), "plain plain 1");
  EXPECT_EQ(settled({{"first", "demanding"}}), "demanding demanding 2");
  EXPECT_EQ(settled({{"first", "demanding"}, {"second", "plain"}, {"level", "3"}}), "demanding plain 3");
}

TEST(Evaluator, SkipsKnownRowsCutsAtTheBudgetAndSaysWhichIsWhich) {
  const Runs runs;
  std::vector<double> genes{5, 1, 4, 3, 2};
  std::vector<Score> scores(5, {0, 1});
  std::vector<double> costs(5);
  std::vector<Status> statuses(5);
  Scripted::on_step = [&](Search& search) {
    const std::vector<void*> rows{&genes[0], &genes[1], &genes[2], &genes[3], &genes[4]};
    const std::vector<std::uint8_t> known{0, 1, 0, 0, 0};
    EXPECT_FALSE(search.evaluate_all({5, rows.data(), scores.data(), statuses.data(), known.data(), costs.data()}));
  };
  const auto session = runs.open({{"max-evals", "3"}});
  session->run();
  EXPECT_THAT(statuses, ElementsAre(Status::scored, Status::known, Status::scored, Status::scored, Status::skipped));
  EXPECT_THAT(scores, ElementsAre(Score{0, 5}, Score{0, 1}, Score{0, 4}, Score{0, 3}, Score::worst()));
  EXPECT_THAT(costs, ElementsAre(5, 0, 4, 3, 0));
  EXPECT_EQ(session->result().evaluations, 3U);
  EXPECT_EQ(session->result().best->objective, 3);
}

TEST(Evaluator, AnIterationOfSeveralBatchesIsDoneAgainWhole) {
  const Runs runs;
  Scripted::on_step = [](Search& search) {
    const double top = 90 - 10 * static_cast<double>(search.iterations());
    for (const double gene : {top, top - 2}) {
      if (!population_of(search, {gene, gene - 1}).evaluate()) return;
    }
    search.count_iterations();
  };
  const auto stopped = runs.open({{"max-evals", "7"}});
  stopped->run();
  EXPECT_EQ(stopped->result().best->objective, 78);

  const auto resumed = runs.open({{"max-evals", "8"}});
  resumed->restore(base::SectionArchive::loading_from(stopped->save()));
  EXPECT_EQ(resumed->progress().evaluations, 4U);
  EXPECT_EQ(resumed->progress().objective, 87);
  EXPECT_EQ(resumed->result().best->objective, 78) << "what was shown stays in the result";
  resumed->run();
  EXPECT_EQ(resumed->result().evaluations, 8U);
  EXPECT_EQ(resumed->result().best->objective, 77);
}

TEST(Evaluator, AStoppedRunScoresNoMore) {
  const Runs runs;
  const auto session = runs.open({});
  Identity::on_call = [&](double gene) {
    if (gene == 8) session->request_stop();
  };
  Scripted::on_step = [](Search& search) { EXPECT_FALSE(population_of(search, {9, 8, 7}).evaluate()); };
  session->run();
  EXPECT_EQ(session->result().evaluations, 2U);
  EXPECT_EQ(session->result().best->objective, 8);
}

TEST(Population, SurvivorsKeepTheirGenesAndScoresHoweverOftenTheySurvive) {
  const Runs runs;
  Scripted::on_step = [](Search& search) {
    Rng rng = search.rng();
    const std::vector<double> genes{10, 11, 12, 13, 14, 15};
    Population parents = population_of(search, {10, 11, 12});
    Population children = population_of(search, {13, 14, 15});
    ASSERT_TRUE(parents.evaluate() && children.evaluate());
    std::vector<std::uint32_t> survivors(3);
    for (std::uint32_t& survivor : survivors) survivor = static_cast<std::uint32_t>(rng.below(6));
    parents.advance(survivors, children);
    for (std::size_t i = 0; i < 3; ++i) children.genes<Reals>(i)[0] = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      EXPECT_EQ(parents.score(i).cost, genes[survivors[i]]);
      EXPECT_EQ(std::exchange(parents.genes<Reals>(i)[0], 0), genes[survivors[i]]) << "no two share a row";
    }
    search.count_iterations();
  };
  const auto session = runs.open({{"max-iterations", "500"}});
  session->run();
  EXPECT_EQ(session->result().iterations, 500U);
}

TEST(Population, RefusesGenesOfAnotherEncoding) {
  const Runs runs;
  Scripted::on_step = [](Search& search) { static_cast<void>(Population(search, 1).genes<Permutation>(0)); };
  EXPECT_THAT([&] { runs.open({})->run(); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("needs the permutation encoding")));
}

TEST(Islands, AStopIsHeardDuringAMigrationWhichGoesOnAfterResuming) {
  const Runs runs;
  const host::Options options{
      {"islands", "6"}, {"topology", "complete"}, {"migration-interval", "2"}, {"max-iterations", "5"}};
  const auto whole = runs.open(options);
  whole->run();
  for (const int stop_at : {1, 17, 30, 44}) {
    int arrivals = 0;
    const auto stopped = runs.open(options);
    Scripted::on_arrival = [&] {
      if (++arrivals == stop_at) stopped->request_stop();
    };
    stopped->run();
    EXPECT_EQ(arrivals, stop_at);

    const auto resumed = runs.open(options);
    resumed->restore(base::SectionArchive::loading_from(stopped->save()));
    resumed->run();
    EXPECT_EQ(arrivals, 2 * 6 * 5);
    EXPECT_EQ(resumed->result().figures.front().value, whole->result().figures.front().value);
  }
}

}  // namespace session_test
