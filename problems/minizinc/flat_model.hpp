#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <metaopt/abi/rules.hpp>
#include <metaopt/error.hpp>
#include <metaopt/score.hpp>

// A FlatZinc file as it was written. Names point into its text.

namespace minizinc {

using Index = std::uint32_t;
inline constexpr Index none = std::numeric_limits<Index>::max();
using metaopt::infinity;

/// A variable, or else a whole number. False and true are 0 and 1.
struct Item {
  [[nodiscard]] bool is_number() const { return variable == none; }

  std::int64_t number = 0;
  Index variable = none;
};

/// Some items of FlatModel::items. Those of a set are the two ends of each of its ranges, in order.
struct Argument {
  enum class Kind : char { single = 'v', array = 'a', set = 's', other = '?' };

  Kind kind = Kind::other;
  Index first = 0;
  Index size = 0;
};

struct Variable {
  std::string_view name = {};
  Index line = 0;
  bool is_boolean = false;
  Argument domain = {};  ///< a set, unless it has none
  double low = -infinity;
  double high = infinity;
  bool is_introduced = false;  ///< by MiniZinc, and not by the model's author
};

struct Constraint {
  std::string_view predicate = {};
  std::string_view name = {};  ///< that the model gives it, if any
  Index line = 0;
  Index first = 0;  ///< of its arguments
  Index size = 0;
  Index defines = none;  ///< only a hint
};

/// A variable or an array that a solution shows.
struct Shown {
  std::string_view name = {};
  Index line = 0;
  bool is_boolean = false;
  Argument values;
  std::vector<std::pair<std::int64_t, std::int64_t>> index_sets = {};  ///< of an array
};

struct SearchPhase {
  Argument variables;
  metaopt::abi::Rules::Phase order;
};

struct FlatModel {
  enum class Aim : std::uint8_t { satisfy, minimize, maximize };

  [[nodiscard]] std::span<const Item> items_of(Argument argument) const {
    return std::span(items).subspan(argument.first, argument.size);
  }
  [[nodiscard]] std::span<const Argument> arguments_of(const Constraint& constraint) const {
    return std::span(arguments).subspan(constraint.first, constraint.size);
  }
  [[noreturn]] void refuse(Index line, const std::string& cause) const {
    throw metaopt::InputError((has_lines ? source + ":" + std::to_string(line) : source) + ": " + cause);
  }

  std::string source;
  bool has_lines = true;  ///< not if the user never sees this text
  std::vector<Item> items;
  std::vector<Argument> arguments;
  std::vector<Variable> variables;
  std::vector<Constraint> constraints;
  std::vector<Shown> shown;
  std::vector<SearchPhase> search;
  Aim aim = Aim::satisfy;
  Item objective;
};

}  // namespace minizinc
