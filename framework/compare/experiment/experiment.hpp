#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compare/experiment/entry.hpp"
#include "compare/json.hpp"
#include "host/plugins/registry.hpp"
#include "host/settings/flags.hpp"

namespace metaopt::compare {

/// What the problem says of one instance.
struct Facts {
  struct Objective {
    std::string name;
    bool maximizes = false;
  };

  [[nodiscard]] bool has_front() const { return !objectives.empty(); }
  /// What a run's `objective` is.
  [[nodiscard]] std::string measure() const { return has_front() ? "hypervolume" : "objective"; }
  [[nodiscard]] const char* measure_heading() const { return has_front() ? "Hypervolume" : "Objective"; }

  bool maximizes = false;
  bool satisfaction = false;            ///< any solution will do, and its objective is 0
  std::optional<double> best_possible;  ///< a bound, which no solution need reach
  std::uint64_t genes = 0;
  std::string read_as = {};  ///< how it has understood its file
  bool is_noisy = false;
  std::vector<Objective> objectives = {};  ///< of a front
  std::vector<double> reference = {};      ///< --reference, or else what `measure_fronts` has settled
};

/// How one contender is set up on one instance. Empty if it cannot be.
struct Configuration {
  Identity settings;          ///< all that are in force
  Identity defaults;          ///< those of them that the user did not give
  Identity set_by_operators;  ///< an operator's name to the flags that it has brought along
};

/// Every contender on every instance, once for each seed from `seed` on.
struct Experiment {
  /// From the problem's, the contenders' and the runs' options. Throws an InputError for what is wrong with their
  /// names; `inspect` tries their values. `others` are the command's own options, for suggestions.
  static Experiment from(const host::Registry& registry, host::Options options, const std::vector<std::string>& others);

  /// What `metaopt` takes for such a run.
  [[nodiscard]] host::Options options_of(std::size_t instance, const Entry& contender, std::uint64_t run_seed) const;
  [[nodiscard]] std::optional<double> target(std::size_t instance) const;
  [[nodiscard]] const Configuration& configuration(std::size_t instance, std::size_t contender) const {
    return configurations[instance * contenders.size() + contender];
  }
  [[nodiscard]] std::uint64_t total_runs() const {
    return is_tuning ? runs : runs * instances.size() * contenders.size();
  }
  /// The one unit in which a run is quicker than another is the budget's: seconds, or else evaluations.
  [[nodiscard]] bool by_seconds() const { return limits.time_limit.has_value(); }
  [[nodiscard]] const char* command() const { return is_tuning ? "tune" : "compare"; }

  std::vector<std::string> problems;
  std::string problem_summary;  ///< a sentence, if there is one problem
  std::string subject;          ///< what the user wants the problem called, if anything
  Entry shared;                 ///< what all runs have in common
  std::vector<Entry> instances;
  std::vector<Entry> contenders;
  host::RunOptions limits;  ///< the budget, and the target if all instances have the same
  std::uint64_t seed = 0;
  std::uint64_t runs = 0;
  /// Its contenders are drawn as it goes, and `runs` is the whole budget. `contenders` has the defaults.
  bool is_tuning = false;
  bool allows_changes = false;         ///< the stored runs count even if the problem or a plugin has changed
  bool has_unchecked_plugins = false;  ///< the stored runs are from their builds for an earlier release

  // Filled in by `inspect`:
  std::vector<Facts> facts;                   ///< by instance
  std::vector<Configuration> configurations;  ///< by instance and then by contender
  Identity plugins;                           ///< the libraries of the user's components that take part

  // Filled in by `probe`:
  Json probes = Json::object();  ///< by the JSON of each instance's identity
  std::string change;            ///< how the problem differs from what the folder has; empty if it does not
};

}  // namespace metaopt::compare
