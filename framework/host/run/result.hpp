#pragma once

#include <algorithm>
#include <cstdint>
#include <exception>
#include <memory>
#include <metaopt/abi/problem.hpp>
#include <optional>
#include <string>
#include <vector>

#include "host/configure/configured_algorithm.hpp"
#include "host/evaluate/front.hpp"
#include "host/evaluate/improvements.hpp"

namespace metaopt::host {

enum class Status { optimal, infeasible, best_found, unknown };
enum class Stop { solved, exhausted, target, time, evaluations, iterations, stall, local_optimum, interrupted, error };

/// Whether no other island or stage need go on.
inline bool is_decisive(std::optional<Stop> stop) {
  return stop == Stop::solved || stop == Stop::exhausted || stop == Stop::target;
}

const char* name_of(Status status);
const char* name_of(Stop stop);

/// A genome as people see it. It points into what it was made from.
struct Assessment {
  /// Asks the problem nothing.
  Assessment(const abi::Problem& of, const void* genes, Score known, std::vector<double> numbers = {})
      : problem(&of), genome(genes) {
    take(known, std::move(numbers));
  }

  /// Takes a score with its outputs.
  void take(Score known, std::vector<double> numbers);
  void measure();

  /// Empty unless the problem has several.
  [[nodiscard]] base::Record named_objectives() const;

  const abi::Problem* problem;
  const void* genome;
  Score score;
  double objective = 0;
  bool feasible = false;  ///< it breaks no constraint, and its objective is finite
  bool valid = true;      ///< if not, only its encoding may be handed it
  bool verified = true;   ///< a fresh evaluation agrees with what the search took it for
  base::Record measures;
  std::vector<double> outputs;     ///< of a fresh evaluation
  std::vector<double> objectives;  ///< the value of each, if the problem has several
  /// Of a noisy problem, whose score and outputs are means: how many fresh samples they are of. With 0 they are one
  /// draw.
  std::optional<std::uint64_t> samples;
  std::optional<double> standard_error;  ///< of such an objective
  std::vector<double> standard_errors;   ///< of each of several
};

/// The result of a search with several objectives.
struct FrontResult {
  [[nodiscard]] bool is_verified() const { return std::ranges::all_of(points, &Assessment::verified); }

  const abi::Objectives* objectives = nullptr;
  std::vector<Assessment> points = {};  ///< the best in the first objective comes first
  std::size_t found = 0;                ///< undominated points, before they were thinned to --front-size
  bool is_whole = true;                 ///< those were all that the search had met
  fronts::Indices extremes = {};        ///< the best point in each objective
  std::size_t balanced = 0;
  std::vector<double> reference = {};           ///< in the objectives' own units; empty if none can be had
  std::optional<double> hypervolume = {};       ///< unless it would take too long
  std::optional<Assessment> nearest_miss = {};  ///< if no point is feasible
  std::shared_ptr<const Front> storage = {};    ///< of the points' genomes
};

/// Valid until its session goes on or ends.
struct Result {
  std::string problem;
  std::string algorithm;
  std::uint64_t seed = 0;
  Status status = Status::unknown;
  Stop stop = Stop::interrupted;
  bool default_budget = false;     ///< the user gave none
  std::optional<Assessment> best;  ///< never with a front
  std::uint64_t evaluations = 0;
  std::uint64_t iterations = 0;
  double seconds = 0;
  base::Record figures;
  std::vector<OperatorUse> operators;
  base::Record config;
  std::vector<std::string> chosen = {};  ///< the SPECs that a chooser has run
  bool took_turns = false;               ///< those did, and did not run one after another
  std::vector<OperatorSettings> set_by_operators = {};
  std::optional<CallStore::Counts> calls = {};  ///< if the problem is expensive, is noisy or may fail
  bool still_improving = false;                 ///< a budget ended it soon after its best had improved
  std::string read_as = {};                     ///< how the problem has understood its file
  bool counts_generations = false;
  bool has_islands = false;                     ///< in any stage
  std::vector<Improvements> improvements = {};  ///< of each island, if it counts generations or has islands
  std::optional<FrontResult> front = {};
  std::exception_ptr failure = nullptr;  ///< the first thing that went wrong, in the search or in its final check
};

/// What can be said of a result, given how its search ended and what a counter found.
Status status_of(const Result& result, const abi::Problem& problem, const abi::Algorithm::Plan& plan, Ending ending,
                 const Tally& counted);

/// How the problem has understood its file; empty if it does not say.
std::string describe_instance(const abi::Problem& problem);

std::string message_of(const std::exception_ptr& failure);

}  // namespace metaopt::host
