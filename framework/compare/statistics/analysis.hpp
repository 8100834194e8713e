#pragma once

#include <optional>
#include <vector>

#include "compare/experiment/experiment.hpp"
#include "compare/experiment/run.hpp"
#include "compare/statistics/statistics.hpp"

namespace metaopt::compare {

/// The objective, or the worst infinity if there is no solution within the constraints.
double usable_objective(std::optional<double> objective, double violation, const Facts& facts);

/// One contender's runs on one instance.
struct Performance {
  Performance(std::vector<const Run*> its_runs, const Facts& facts);

  /// Whether any run gave a result. The quartiles and expectations mean nothing otherwise.
  [[nodiscard]] bool has_results() const { return failures < runs.size(); }

  std::vector<const Run*> runs;
  std::size_t successes = 0;
  std::size_t failures = 0;
  std::size_t idle_runs = 0;  ///< of a heuristic, that finished no iteration
  Interval success_interval;
  bool counts_nodes = false;    ///< its effort is in nodes, not evaluations
  bool runs_alike = false;      ///< two or more, as far as their records show; it may use its seed all the same
  Quartiles objective;          ///< usable ones, of all runs
  Quartiles seconds;            ///< of all runs
  Quartiles seconds_to_goal;    ///< of all runs, each until it succeeded
  Quartiles effort;             ///< of the runs with a result
  double expected_seconds = 0;  ///< all seconds to the goal, per success; infinite without one
  double expected_effort = 0;   ///< likewise; infinite too if a run failed, since its effort is unknown
};

/// Two contenders on one instance, by their runs' Merit.
struct PairTest {
  enum class Finding { first_better, second_better, undecided, all_tied, one_result, too_few_runs, no_results };

  [[nodiscard]] bool tested() const { return finding <= Finding::undecided; }
  /// Whether the verdict puts one before the other.
  [[nodiscard]] bool has_winner() const {
    return finding < Finding::undecided || (finding == Finding::one_result && test.effect != 0.5);
  }
  [[nodiscard]] std::size_t leader() const { return test.effect >= 0.5 ? first : second; }
  [[nodiscard]] std::size_t follower() const { return test.effect >= 0.5 ? second : first; }

  std::size_t first = 0;
  std::size_t second = 0;
  RankTest test = {};
  double corrected_p = 1;
  Finding finding = Finding::no_results;
};

inline constexpr double significance_level = 0.05;

/// Points into the runs.
struct Analysis {
  Analysis(const Experiment& of, const Runs& runs);

  struct OfInstance {
    std::vector<Performance> performances;  ///< by contender
    std::vector<PairTest> pair_tests;
    /// Whether success means anything. A bound that no run has reached is no goal, since it may be out of reach.
    bool has_goal = false;
    /// A run that proved the optimum, or that there is no solution.
    const Run* proof = nullptr;
    /// Whether runs went on after they had succeeded, since they could not know.
    bool timed_by_curves = false;
  };

  const Experiment& experiment;
  std::vector<OfInstance> instances;
  std::size_t runs_done = 0;
  std::size_t failures = 0;
  std::size_t tests = 0;
};

}  // namespace metaopt::compare
