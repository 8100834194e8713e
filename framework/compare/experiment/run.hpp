#pragma once

#include <cstdint>
#include <map>
#include <metaopt/score.hpp>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "compare/json.hpp"

namespace metaopt::compare {

/// The best so far, at a moment when it had just changed.
struct Sample {
  double seconds = 0;
  std::uint64_t evaluations = 0;
  double objective = 0;
  double violation = 0;
  std::uint64_t iterations = 0;
};

/// A front before the run's end.
struct EarlierFront {
  double seconds = 0;
  std::uint64_t evaluations = 0;
  std::vector<std::vector<double>> points;
};

/// How one contender did on one instance with one seed.
struct Run {
  using Key = std::tuple<std::string, std::string, std::uint64_t>;

  /// A run that gave no result.
  static Run failure(const std::string& cause, double seconds);
  static Run from(const Json& json);
  [[nodiscard]] Json json() const;

  [[nodiscard]] Key key() const { return {instance, algorithm, seed}; }
  [[nodiscard]] bool failed() const { return status == "error"; }
  /// What it spent until it succeeded, or else in all. Effort is in nodes if it counts any, else in evaluations.
  [[nodiscard]] double seconds_to_goal() const { return arrival ? arrival->seconds : seconds; }
  [[nodiscard]] std::uint64_t evaluations_to_goal() const { return arrival ? arrival->evaluations : evaluations; }
  [[nodiscard]] std::uint64_t effort_to_goal() const;

  std::string instance;
  std::string algorithm;
  std::uint64_t seed = 0;
  std::string status;  ///< a result's, or "error"
  std::string stop;
  std::string error;
  bool success = false;
  bool feasible = false;
  std::optional<double> objective;  ///< with a front its hypervolume, which depends on all runs and is never stored
  std::optional<std::vector<std::vector<double>>> front;  ///< each point's objectives
  double violation = 0;
  std::uint64_t evaluations = 0;
  std::uint64_t iterations = 0;
  std::optional<std::uint64_t> nodes;  ///< of a tree search, whose evaluations are choices tested
  double seconds = 0;
  std::vector<Sample> curve;  ///< with a front, of hypervolumes, and never stored
  std::vector<EarlierFront> earlier_fronts;
  std::optional<Sample> arrival;  ///< at its goal; the SuccessRule's finding, never stored
};

/// Whether the records of two runs differ in nothing but their timing.
bool same_path(const Run& one, const Run& other);

using Runs = std::map<Run::Key, Run>;

}  // namespace metaopt::compare
