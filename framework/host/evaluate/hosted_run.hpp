#pragma once

#include <atomic>
#include <map>
#include <metaopt/abi/evaluator.hpp>
#include <metaopt/abi/variables.hpp>
#include <optional>

#include "host/evaluate/incumbent.hpp"
#include "host/evaluate/local_searches.hpp"
#include "host/evaluate/pipeline.hpp"
#include "host/evaluate/wrapped_problem.hpp"

namespace metaopt::host {

/// Of the nearest of its limits on evaluations and iterations, if it has any.
std::optional<double> share_counted(const abi::Ledger& ledger, const Budget& budget);

/// What the host does for any algorithm, on its own or inside another: loops, evaluations and their count.
/// What it does depends on the batch and the counters alone, never on threads, ranks or the clock.
class HostedRun : public abi::Run, private abi::Evaluator, private abi::BudgetSpent {
 public:
  /// `rank_settings` as for a Pipeline, and `shown` as for a Front.
  HostedRun(const abi::Problem& problem, Calls& calls, const Options& rank_settings, StopFlag& stop_flag,
            std::size_t shown);

  /// The problem as this run's algorithm gets it.
  [[nodiscard]] const abi::Problem& for_algorithm() const { return for_algorithm_; }
  /// The same for its operators, whose evaluations are counted.
  [[nodiscard]] const abi::Problem& for_operators() const { return for_operators_; }
  [[nodiscard]] virtual Origin origin() const = 0;
  [[nodiscard]] StopFlag& stop_flag() const { return stop_; }

  /// The algorithm's problem repairs with these, if there are any, in place of its own. Call it whenever they change.
  void repair_with(const abi::Portfolio& repairs);

  void for_each(std::size_t count, Body body, void* closure) final;
  void abandon() final;
  void note_best() final { pass_on_best(ledger.best, 0); }
  /// Its own or a local search's, whose evaluations so far are `uncounted` in the ledger.
  virtual void pass_on_best(Score score, std::uint64_t uncounted) const = 0;
  [[nodiscard]] double share() const override;

 protected:
  /// Before the algorithm starts or goes on. A noisy call's seed follows from `seeds` and from its number among the
  /// run's evaluations, so it is the same after a resume.
  void begin_work(Rng seeds);

  /// Of the time limit, if the run has one of its own.
  [[nodiscard]] virtual double share_of_time() const { return 0; }

  Incumbent incumbent_;
  LocalSearches local_searches_;
  bool is_working_ = false;  ///< what an operator evaluates while it is prepared is no part of the search

 private:
  /// Gives evaluations outside a batch their run.
  template <bool Counts>
  struct ProblemOfRun final : WrappedProblem {
    ProblemOfRun(const abi::Problem& inner, HostedRun& owner) : WrappedProblem(inner), run(owner) {}
    void evaluate_all(std::span<abi::Evaluation> rows, const StopFlag* until) const override;
    void repair(void* genome, Rng& rng) const override {
      Counts ? inner_.repair(genome, rng) : run.repair(genome, rng);
    }
    [[nodiscard]] const void* find_view(const char* view_id) const override;

    using WrappedProblem::traits_;
    HostedRun& run;
  };

  bool evaluate(const Batch& batch) final;
  Score score(const void* genome) final;
  void repair(void* genome, Rng& rng) const;

  std::span<const std::size_t> list_wanted(const Batch& batch);
  void score_rows(const Batch& batch, std::span<const std::size_t> wanted, Effort& effort);
  void offer_rows(const Batch& batch, std::span<const std::size_t> wanted);
  void call_singly(abi::Evaluation& row);
  std::uint64_t seed_for(const void* genome);
  bool afford_for_operator();
  void count_for_operators();

  const abi::Problem& problem_;
  const abi::Problem::Traits& traits_ = problem_.traits();
  const abi::Objectives* several_ = abi::front_objectives(problem_);
  Calls& calls_;
  StopFlag& stop_;
  Pipeline pipeline_;
  ProblemOfRun<false> for_algorithm_{problem_, *this};
  ProblemOfRun<true> for_operators_{problem_, *this};
  std::map<Body, LoopRunner> loops_;  ///< one for each loop, since threads may pay for one and not for the next
  bool is_in_loop_ = false;
  const abi::Portfolio* repairs_ = nullptr;
  /// A model's author writes no repair. What it has sets the variables that follow from others, and is always made.
  bool derives_variables_ = traits_.repair && problem_.view<abi::Variables>() != nullptr;
  std::uint64_t committed_longest_search_ = 0;

  Rng seeds_;
  std::uint64_t seeded_at_ = 0;  ///< the count of evaluations when the last seed was given
  std::uint64_t seeds_since_ = 0;

  std::atomic<std::uint64_t> wanted_by_operators_ = 0;  ///< evaluations that the ledger lacks
  bool operators_evaluate_ = false;
  bool operators_were_refused_ = false;

  // Of the batch under way.
  std::vector<std::size_t> wanted_;
  std::vector<abi::Evaluation> rows_;
  std::vector<double> own_outputs_;  ///< which a front needs, also if the algorithm does not
  std::vector<double> own_costs_;
};

}  // namespace metaopt::host
