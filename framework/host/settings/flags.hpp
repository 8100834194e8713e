#pragma once

#include <cstdint>
#include <metaopt/abi/algorithm.hpp>
#include <optional>
#include <string>
#include <vector>

#include "host/settings/front_options.hpp"
#include "host/settings/parameter.hpp"

// The flags that are metaopt's own. Each is declared once, in flags.cpp, and every list of them is made from that.

namespace metaopt::host {

/// What a flag is for, which says where it may be given.
enum class FlagRole {
  path,         ///< decides the run's path, so a resumed run keeps it
  count_limit,  ///< a budget by counting: a resumed run may change it, and a local search has its own
  adjustable,   ///< a resumed run may change it
  schedule,     ///< a resumed run may add to it
  output,       ///< says where things go, and is not saved
  process,      ///< concerns the program, not the run
};

/// --swap ITERATION:SLOT=OPERATORS
struct Swap {
  std::uint64_t iteration = 0;
  std::string slot;
  std::string operators;
};

/// The options of every run, declared as a plugin's are.
struct RunOptions {
  /// Sets the fields that `options` name, and removes those options.
  void take_from(Options& options);
  /// Bound to this object's fields.
  [[nodiscard]] ParameterList parameters();
  /// Likewise those that only several objectives have.
  [[nodiscard]] ParameterList front_parameters();
  [[nodiscard]] base::Record record() const;

  [[nodiscard]] bool has_budget() const { return time_limit || max_evaluations || max_iterations || stall; }
  /// Of the search.
  [[nodiscard]] Budget budget() const;
  [[nodiscard]] std::optional<Budget> given_budget() const {
    return has_budget() ? std::optional(budget()) : std::nullopt;
  }

  std::optional<std::uint64_t> seed;
  std::optional<std::size_t> threads;
  std::optional<double> time_limit;
  std::optional<std::uint64_t> max_evaluations;
  std::optional<std::uint64_t> max_iterations;
  std::optional<std::uint64_t> stall;
  std::optional<double> target;
  std::string initializers = "auto";
  std::string repairs = "auto";
  std::string init_file;
  int portfolio = 0;  ///< a Portfolio::Learning
  std::vector<Swap> swaps;
  FrontOptions front;
  std::uint64_t reserved_evaluations = 0;  ///< of `max_evaluations`, for the samples of a noisy result
};

/// Where a run's result, records and checkpoints go.
struct OutputOptions {
  static constexpr double default_checkpoint_interval = 30;

  /// Sets the fields that `options` name, and removes those options.
  void take_from(Options& options) { parameters().take_from(options); }
  /// Bound to this object's fields.
  [[nodiscard]] ParameterList parameters();

  bool json = false;
  std::string solution;
  std::string log;
  std::string page;
  std::string history;
  std::string checkpoint;
  double checkpoint_every = default_checkpoint_interval;
  bool overwrite = false;
  bool watch = false;
  bool allow_changes = false;
};

/// Nothing if the flag is not metaopt's own.
std::optional<FlagRole> host_flag_role(std::string_view name);
/// Whether it is one of metaopt's own that take no value.
bool is_host_switch(std::string_view name);
/// Of all flags, or of those with one of the roles.
std::vector<std::string> host_flag_names(std::initializer_list<FlagRole> roles = {});
/// Those that a command takes for itself before it sets a run up.
inline std::vector<std::string> command_flag_names() { return host_flag_names({FlagRole::output, FlagRole::process}); }
/// A line of help for each flag that has no typed field above.
std::string untyped_flags_help();

/// Removes the budgets that go by counting, and returns them.
Options take_count_limits(Options& options);

/// Gives options that have a second spelling their first.
Options canonical(Options options);

}  // namespace metaopt::host
