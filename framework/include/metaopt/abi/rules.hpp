#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <metaopt/abi/variables.hpp>

// Declared models: the flat array that their builders write, and the engine that makes a problem's abilities of it.

namespace metaopt::abi {

/// Expressions over the values of a model's variables. All is borrowed for one call.
struct Rules {
  /// A condition has the value 0 or 1. Dividing by 0, an index out of range and the root of a negative number have no
  /// value. Nor has what is computed from them, up to the nearest condition, which is then false.
  enum class Operation : std::uint32_t {
    variable,  ///< the place of a value among those of all variables
    integer,   ///< the two words of an int64, which are no Operands
    real,      ///< the two words of a double
    list,      ///< the entries of a table, row by row; it has no value itself
    sum,
    subtract,
    multiply,
    divide,
    floor_divide,
    remainder,  ///< with the divisor's sign
    minimum,
    maximum,
    absolute,
    square_root,
    where,    ///< a condition, the value if it holds, and the value if not
    lookup,   ///< a list, and for each dimension its extent and an index, which counts from the end if it is negative
    carried,  ///< what a fold's step is given: 0 for the item, or a place in its state, from 1
    /// The index of a variable with routes, one of its lists, the step's item, the state that it is given, the first
    /// state, and the next. It has no value itself. If a step leaves any of the state without one, no result has one.
    fold,
    fold_result,  ///< a fold, and a place in its last state, from 0
    // The rest are conditions.
    equal,
    not_equal,
    less,
    less_equal,
    negation,
    all,
    any,
    all_different,
    allowed,     ///< a list of rows, and the values that must be one of them
    circuit,     ///< the successor of each of 0 to n - 1
    cumulative,  ///< a capacity, and each task's start, duration and demand. All but starts count as at least 0
  };

  /// Twice the index of an earlier node, or twice a small whole number plus one.
  using Operand = std::int32_t;
  static constexpr bool is_number(Operand operand) { return (operand & 1) != 0; }
  /// The number, or the index.
  static constexpr std::int32_t content_of(Operand operand) { return operand >> 1; }

  struct Node {
    Operation operation = Operation::list;
    std::uint32_t end = 0;  ///< of its operands, which follow those of the node before
  };

  struct Bounds {
    double low = 0;
    double high = 0;
  };

  /// A value is a gene, or for a permutation a gene plus the low bound.
  struct Variable {
    const char* name = nullptr;
    Variables::Variable::Kind kind = Variables::Variable::Kind::integer;  ///< `real` only if it has no step
    std::span<const std::size_t> extents;                                 ///< none for one value
    std::span<const Bounds> bounds;                                       ///< for each value
    std::size_t lists = 0;  ///< if it is a permutation of items and of the separators between so many routes
    std::span<const std::array<double, 2>> points = {};  ///< none, or each item's, and then perhaps each list's depot
  };

  struct Output {
    const char* name = nullptr;
    Variables::Output::Role role = Variables::Output::Role::constraint;
    std::span<const Operand> items;  ///< none if the model's function computes it
    std::size_t size = 0;
  };

  /// How the tree is to go through some values, before any others.
  struct Phase {
    enum class Variable : std::uint8_t { first, fewest_values, most_values, least_value, greatest_value };
    enum class Value : std::uint8_t { least, greatest, median };

    Variable variable = Variable::first;  ///< that is set next
    Value value = Value::least;           ///< that is tried first
    std::span<const std::uint32_t> places = {};
  };

  std::span<const Node> nodes;
  std::span<const Operand> operands;
  std::span<const Variable> variables;
  std::span<const Output> outputs;
  bool finds_permutations = true;
  std::span<const Phase> phases = {};
  /// The places of values that only help to state the rules. Solutions that differ in nothing else count as one.
  std::span<const std::uint32_t> auxiliaries = {};
};

/// A view of a declared model, by which to judge what a proof would take.
struct Presolved {
  static constexpr auto id = "presolved/1";

  double bits = 0;  ///< the logarithm to base 2 of the number of genomes that rules on single variables leave
  std::uint64_t terms = 0;
  std::uint64_t free_variables = 0;  ///< whose values do not follow from others
  std::uint64_t free_reals = 0;      ///< those of them that are reals without a step
  std::uint64_t tasks = 0;           ///< if it has a schedule whose starts can be derived from an order
  bool starts_follow = false;        ///< some best solution has those starts
};

/// What the engine has made of some Rules.
struct CompiledRules : Object {
  /// If not 0, the variable's values are to be stored as permutations of so many.
  [[nodiscard]] virtual std::size_t permutation_size(std::size_t variable) const = 0;
  /// Whether an objective may have no value. Each such one adds a constraint after the model's own outputs.
  [[nodiscard]] virtual bool may_lack_value(std::size_t output) const = 0;
  /// Once, before all that follows. Both outlive this.
  virtual void place(const Encoding& encoding, const Variables& variables) = 0;

  /// Of the declared outputs alone, and from the array as it was written. `outputs` may be null.
  virtual Score evaluate(const void* genome, double* outputs) const = 0;
  [[nodiscard]] virtual double least_cost() const = 0;
  [[nodiscard]] virtual bool has_greedy_start() const = 0;
  /// From a random genome.
  virtual void make_greedy(void* genome, Rng& rng) const = 0;
  [[nodiscard]] virtual bool repairs() const = 0;
  virtual void repair(void* genome, Rng& rng) const = 0;
  /// As a Problem's. Without pruning, the tree is null if the encoding's will do.
  [[nodiscard]] virtual State* state() const = 0;
  [[nodiscard]] virtual Tree* tree(TreeOptions options) const = 0;
  [[nodiscard]] virtual const void* find_view(const char* view_id) const = 0;
  virtual void draw(Picture picture, const void* genome, TextSink& sink) const = 0;
};

/// A service that a plugin offers.
struct RuleEngine : Extensible {
  static constexpr auto id = "rule-engine/1";

  /// Throws an InputError that names the output at fault.
  [[nodiscard]] virtual CompiledRules* compile(const Rules& rules) const = 0;

 protected:
  ~RuleEngine() = default;
};

}  // namespace metaopt::abi
