#include <cstdlib>
#include <map>

#include <metaopt/drafts/make_draft.hpp>

#include "random_model.hpp"

namespace declared_test {
namespace {

using Changes = metaopt::abi::Changes;

/// METAOPT_RANDOM_MODELS asks for more.
std::uint64_t models() {
  const char* asked = std::getenv("METAOPT_RANDOM_MODELS");
  return asked != nullptr ? std::stoull(asked) : 2000;
}

bool is_near(double one, double other) { return one == other || std::abs(one - other) <= 1e-9 * (1 + std::abs(one)); }

class Case {
 public:
  explicit Case(std::uint64_t seed)
      : model_(seed), problem_([&](DeclaredModel& model) { model_.state(model); }), rng_(seed) {
    model_.for_each_assignment([&](const Values& values) {
      if (const std::optional<double> cost = model_.cost_of(values))
        least_ = std::min(least_, solutions_[values] = *cost);
    });
  }

  [[nodiscard]] bool has_solution() const { return !solutions_.empty(); }

  void expect_the_solutions(Pruning pruning) const {
    std::size_t found = 0;
    problem_.search(pruning, [&](const Genome& genome) {
      const Score score = problem_->evaluate(genome.data());
      const auto known = solutions_.find(problem_.values_of(genome));
      ASSERT_EQ(score.violation == 0, known != solutions_.end());
      if (score.violation > 0) return;
      ASSERT_PRED2(is_near, score.cost, known->second);
      ASSERT_GE(score.cost, problem_->traits().least_cost);
      ++found;
    });
    EXPECT_EQ(found, solutions_.size());
  }

  void expect_the_optimum(Pruning pruning) const {
    double best = infinity;
    const auto keep_best = [&](const Genome& genome) {
      if (const Score score = problem_->evaluate(genome.data()); score.violation == 0)
        best = std::min(best, score.cost);
    };
    problem_.search(pruning, keep_best, &best);
    EXPECT_PRED2(is_near, best, least_);
  }

  void expect_that_repair_loses_nothing() {
    problem_.search(Pruning::none, [&](const Genome& genome) {
      Genome mended = genome;
      problem_->repair(mended.data(), rng_);
      ASSERT_TRUE(problem_->encoding().valid(mended.data()));
      const Score before = problem_->evaluate(genome.data());
      if (before.violation > 0) return;
      const Score after = problem_->evaluate(mended.data());
      ASSERT_EQ(after.violation, 0);
      ASSERT_LE(after.cost, before.cost + 1e-9);
    });
  }

  /// Where the starts follow from an order, repair alone must be able to reach the optimum. False if they do not.
  bool expect_that_early_starts_suffice() {
    if (!problem_->view<metaopt::abi::Presolved>()->starts_follow) return false;
    double best = infinity;
    problem_.search(Pruning::none, [&](Genome genome) {
      problem_->repair(genome.data(), rng_);
      if (const Score score = problem_->evaluate(genome.data()); score.violation == 0)
        best = std::min(best, score.cost);
    });
    EXPECT_PRED2(is_near, best, least_);
    return true;
  }

  /// False if the model prices no insertions.
  bool expect_true_prices() {
    if (!drafts::is_priced(*problem_.operator->())) return false;
    const std::unique_ptr<drafts::WorkingDraft> draft = drafts::make_draft(*problem_.operator->());
    Genome genome = problem_.new_genome();
    problem_->greedy(genome.data(), rng_);
    draft->load(genome.data());
    for (int step = 0; step < 20 && !testing::Test::HasFailure(); ++step) {
      draft->begin({.rng = rng_.fork(step)});
      draft->shake_other_genes();
      for (int count = 0; count < 2; ++count) draft->remove(rng_.below(draft->items()));
      while (!draft->removed().empty()) {
        const std::size_t item = draft->removed().back();
        const Score before = draft->finish();
        const std::span<const metaopt::abi::Offer> offers = draft->offers(item);
        const auto [place, price] = offers[rng_.below(offers.size())];
        draft->insert(item, place);
        EXPECT_NEAR(before.cost + price.cost, draft->finish().cost, 1e-6);
        EXPECT_NEAR(before.violation + price.violation, draft->finish().violation, 1e-4);
      }
      draft->improve_other_genes();
      rng_.chance(0.5) ? draft->keep() : draft->undo();
      draft->write(genome.data());
      const Score plain = problem_->evaluate(genome.data());
      EXPECT_PRED2(is_near, draft->finish().violation, plain.violation);
      EXPECT_PRED2(is_near, draft->finish().cost, plain.cost);
    }
    return true;
  }

  /// False if the model has no State.
  bool expect_true_deltas() {
    const std::unique_ptr<metaopt::abi::State> state(problem_->state());
    if (!state) return false;
    Changes& changes = *state->as<Changes>();
    Genome genome = random_genome();
    state->reset(genome.data(), nullptr);
    changes.write(genome.data());
    for (int step = 0; step < 60 && !testing::Test::HasFailure(); ++step) {
      const bool is_own = changes.move_kinds() > 0 && step % 4 > 0;
      const Changes::Trial trial = is_own ? changes.try_move(rng_.below(changes.move_kinds()), rng_) : jump(changes);
      Genome neighbor = genome;
      changes.write(neighbor.data());
      EXPECT_TRUE(problem_->encoding().valid(neighbor.data()));
      const Score plain = problem_->evaluate(neighbor.data());
      EXPECT_EQ(trial.score.violation == 0, plain.violation == 0);
      EXPECT_PRED2(is_near, trial.score.violation, plain.violation);
      EXPECT_PRED2(is_near, trial.score.cost, plain.cost);
      double violation = std::accumulate(changes.violations().begin(), changes.violations().end(), 0.0);
      for (const Changes::Shift& shift : trial.shifts) violation += shift.amount;
      EXPECT_NEAR(violation, plain.violation, 1e-4 + 1e-9 * plain.violation);
      if (rng_.chance(0.5)) continue;
      changes.keep();
      genome = neighbor;
      EXPECT_EQ(changes.broken().empty(), plain.violation == 0);
    }
    return true;
  }

 private:
  Genome random_genome() {
    Genome genome = problem_.new_genome();
    problem_->encoding().randomize(genome.data(), rng_);
    return genome;
  }

  Changes::Trial jump(Changes& changes) {
    const Genome other = random_genome();
    const detail::GenePlaces places(problem_->encoding());
    std::vector<Changes::Change> all;
    for (const detail::GenePlaces::Stretch& stretch : places.stretches()) {
      for (std::size_t at = 0; at < stretch.length; ++at)
        all.push_back({static_cast<std::uint32_t>(stretch.first + at), stretch.at(at).read(other.data())});
    }
    return changes.try_changes(all);
  }

  RandomModel model_;
  Stated problem_;
  Rng rng_;
  std::map<Values, double> solutions_;
  double least_ = infinity;
};

TEST(RandomModels, CountsOptimaRepairsAndDeltasAgreeWithBruteForce) {
  std::uint64_t feasible = 0;
  std::uint64_t incremental = 0;
  std::uint64_t priced = 0;
  std::uint64_t derived = 0;
  for (std::uint64_t seed = 0; seed < models() && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Case one(seed);
    for (const Pruning pruning : {Pruning::none, Pruning::constraint, Pruning::forward}) {
      SCOPED_TRACE("pruning " + std::to_string(static_cast<int>(pruning)));
      one.expect_the_solutions(pruning);
      if (pruning != Pruning::none) one.expect_the_optimum(pruning);
    }
    one.expect_that_repair_loses_nothing();
    incremental += one.expect_true_deltas() ? 1 : 0;
    priced += one.expect_true_prices() ? 1 : 0;
    derived += one.expect_that_early_starts_suffice() ? 1 : 0;
    feasible += one.has_solution() ? 1 : 0;
  }
  EXPECT_GT(incremental, models() * 8 / 10);
  EXPECT_GT(priced, models() / 10);
  EXPECT_GT(derived, models() / 20);
  EXPECT_GT(feasible, models() / 2);
  EXPECT_LT(feasible, models() * 9 / 10);
}

}  // namespace
}  // namespace declared_test
