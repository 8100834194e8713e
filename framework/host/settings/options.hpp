#pragma once

#include <metaopt/archive.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Options as the user wrote them, on the command line, in a config file or in a SPEC. Nothing here knows their meaning.

namespace metaopt::host {

struct Option {
  std::string name;                  ///< without the dashes
  std::optional<std::string> value;  ///< none for a bare flag
};

using Options = std::vector<Option>;

/// A component's option under the name that the user may always give it: problem.NAME or algo.NAME.
struct PrefixedName {
  enum class Owner { either, problem, algorithm };

  explicit PrefixedName(std::string_view name);

  Owner owner = Owner::either;
  std::string bare;
};

inline constexpr auto problem_prefix = "problem.";
inline constexpr auto algorithm_prefix = "algo.";
/// Before one of metaopt's own flags, whatever the plugins have.
inline constexpr std::string_view run_prefix = "run.";

/// The last value given for the option.
std::optional<std::string> value_of(const Options& options, std::string_view name);
/// Removes the option, and returns its values in order. It needs a value.
std::vector<std::string> take_all(Options& options, std::string_view name);
std::optional<std::string> take(Options& options, std::string_view name);
/// Removes a flag, and returns whether it is on.
bool take_flag(Options& options, std::string_view name);
/// A bare flag is true. `label` names the option in the error.
bool parse_flag(const std::optional<std::string>& value, std::string_view label);

void archive_options(Archive& archive, Options& options);

std::vector<std::string> split(const std::string& text, char separator);

}  // namespace metaopt::host
