#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

#include <metaopt/abi/rules.hpp>

// A model's author declares variables and outputs, and evaluates designs. The host makes a problem of that, so that the
// author's library need not compile how genomes are laid out, read and written.

namespace metaopt::abi {

/// Takes a model's declarations, in order. All is borrowed for one call.
struct ModelDeclarations : Extensible {
  struct Variable {
    std::string_view name;
    Variables::Variable::Kind kind = Variables::Variable::Kind::real;
    Variables::Shape shape;
    double minimum = 0;
    double maximum = 0;
    const double* step = nullptr;
    bool log = false;
    std::span<const std::pair<double, double>> item_bounds;
    std::size_t permutation_size = 0;
    std::size_t lists = 0;
  };

  struct Output {
    std::string_view name;
    Variables::Output::Role role = Variables::Output::Role::minimize;
    Variables::Shape shape;
    const double* tolerance = nullptr;  ///< of an equality
    bool is_rule = false;
  };

  /// Its alternatives follow, as values.
  virtual void add_variable(const Variable& variable) = 0;
  /// The last variable exists only if this one has one of the values that follow.
  virtual void add_condition(std::string_view variable) = 0;
  virtual void add_output(const Output& output) = 0;
  /// A design to begin with.
  virtual void add_start() = 0;
  /// In the last such design, this variable has the values that follow.
  virtual void add_start_values(std::string_view variable) = 0;
  virtual void add_value(std::string_view text, double number, Variables::Value::Type type) = 0;

 protected:
  ~ModelDeclarations() = default;
};

/// A genome with its variables' true values, and room for its outputs.
struct Design {
  struct Place {
    std::size_t offset = 0;        ///< of its first gene, in bytes
    std::size_t row_bytes = 0;     ///< from one permutation of an array to the next
    std::size_t first_number = 0;  ///< among `reals`, or among `scaled`
  };

  /// A NaN that no arithmetic makes, with which every output begins.
  static constexpr std::uint64_t unset_output = 0x7ff8'0000'5e70'0001;

  const void* genome = nullptr;
  const Variables* model = nullptr;
  const Place* places = nullptr;  ///< by variable
  const double* reals = nullptr;
  const int* scaled = nullptr;  ///< the integers that have a step or a log scale
  double* outputs = nullptr;
};

/// What is the author's in a model. Every function but the first two may be called as an evaluation may.
struct ModelAuthor : Extensible {
  virtual void declare_model(ModelDeclarations& declarations) const = 0;
  /// Once the other traits are set: those of its calls, `omitted`, and `takes_batches` if it can.
  virtual void add_traits(Problem::Traits& traits) const = 0;

  virtual void evaluate_design(const Design& design, const Call& call) const = 0;
  /// Returns how many of them it has answered.
  [[nodiscard]] virtual std::size_t evaluate_designs(std::span<const Design> designs,
                                                     std::span<const std::uint64_t> seeds) const = 0;
  /// Writes nothing if it has no picture.
  virtual void draw_design(Picture picture, const Design& design, TextSink& sink) const = 0;
  [[nodiscard]] virtual const void* find_own_view(const char* view_id) const = 0;

 protected:
  ~ModelAuthor() = default;
};

/// A service of the host.
struct ModelMaker : Extensible {
  static constexpr auto id = "model-maker/1";

  struct Request {
    const char* name = nullptr;
    const ModelAuthor* author = nullptr;  ///< it outlives the problem, as do the rules
    CompiledRules* rules = nullptr;       ///< if it has any
    bool thread_safe = false;
    const double* best_possible = nullptr;
  };

  /// Throws an InputError for a bad declaration.
  [[nodiscard]] virtual Problem* make_problem(const Request& request) const = 0;

 protected:
  ~ModelMaker() = default;
};

}  // namespace metaopt::abi
