#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include <metaopt/abi/variables.hpp>
#include <metaopt/detail/numbers.hpp>

// Declaring a model's variables and outputs. Include <metaopt/model.hpp>; docs/models.md is the reference.

namespace metaopt {

class Trial;

/// How the values of a real or an integer are spaced.
struct Scale {
  std::optional<double> step = std::nullopt;  ///< only the minimum plus whole multiples of this
  bool log = false;                           ///< each factor of ten gets the same attention
};

/// The size of an array: a number, or {rows, columns} for a table that is stored row by row.
struct Shape : abi::Variables::Shape {
  Shape(std::size_t size) : abi::Variables::Shape{1, 1, size} {}
  Shape(std::size_t row_count, std::size_t column_count) : abi::Variables::Shape{2, row_count, column_count} {}
};

/// One of the values of a choice: a word or a number.
struct Alternative {
  Alternative(const char* word) : text(word) {}
  Alternative(std::string word) : text(std::move(word)) {}
  template <class Number>
    requires std::is_arithmetic_v<Number>
  Alternative(Number value) : number(static_cast<double>(value)), type(Type::number) {
    detail::append_number(text, number, 0);
    if constexpr (std::is_same_v<Number, bool>) {
      text = value ? "true" : "false";
      type = Type::boolean;
    }
  }

  bool operator==(std::string_view word) const { return text == word; }

  using Type = abi::Variables::Value::Type;

  std::string text;
  double number = std::numeric_limits<double>::quiet_NaN();  ///< if it was declared as one
  int index = 0;                                             ///< its place in the declaration, from 0
  Type type = Type::text;
};

/// A list in braces, or a vector of words or numbers.
struct Alternatives {
  Alternatives() = default;
  Alternatives(std::initializer_list<Alternative> values) : all(values) {}
  template <class Value>
  Alternatives(const std::vector<Value>& values) : all(values.begin(), values.end()) {}

  std::vector<Alternative> all;
};

/// A variable's value in a design to begin with. An array's values are a list, row by row.
struct StartValue {
  StartValue(std::string variable, Alternative value) : name(std::move(variable)), values{std::move(value)} {}
  StartValue(std::string variable, Alternatives list) : name(std::move(variable)), values(std::move(list.all)) {}

  std::string name;
  std::vector<Alternative> values;
};

namespace detail {

/// Stands for one declaration of a Model. The tag says what a Trial gives for it.
template <class Tag>
struct Handle {
  std::size_t index = std::numeric_limits<std::size_t>::max();
};

/// It holds if that variable exists and has one of the values.
struct ExistenceCondition {
  std::string variable;
  std::vector<Alternative> values;
};

struct VariableDeclaration {
  std::string name;
  abi::Variables::Variable::Kind kind;
  abi::Variables::Shape shape;
  double minimum = 0;  ///< for a permutation, what people see for the gene 0
  double maximum = 0;
  Scale scale = {};
  std::vector<Alternative> alternatives = {};               ///< of a choice, or of a permutation of named items
  std::vector<std::pair<double, double>> item_bounds = {};  ///< none, or one for each value, within those two
  std::size_t permutation_size = shape.columns;             ///< the values of a permutation come in rows of so many
  std::vector<ExistenceCondition> conditions = {};          ///< it exists only if all hold
  std::size_t lists = 0;                                    ///< if it is a permutation that stands for so many routes

  [[nodiscard]] std::size_t route_items() const { return permutation_size + 1 - lists; }

  [[nodiscard]] std::pair<double, double> bounds(std::size_t item) const {
    return item_bounds.empty() ? std::pair(minimum, maximum) : item_bounds[item];
  }
};

struct OutputDeclaration {
  std::string name;
  abi::Variables::Output::Role role;
  abi::Variables::Shape shape;
  std::optional<double> tolerance = std::nullopt;  ///< of an equality
  bool is_rule = false;                            ///< an expression gives it, and not the model's function
};

struct ModelParts;

}  // namespace detail

using RealVariable = detail::Handle<struct RealTag>;
using RealArray = detail::Handle<struct RealArrayTag>;
using IntegerVariable = detail::Handle<struct IntegerTag>;
using IntegerArray = detail::Handle<struct IntegerArrayTag>;
using BooleanVariable = detail::Handle<struct BooleanTag>;
using BooleanArray = detail::Handle<struct BooleanArrayTag>;
using ChoiceVariable = detail::Handle<struct ChoiceTag>;
using ChoiceArray = detail::Handle<struct ChoiceArrayTag>;
using PermutationVariable = detail::Handle<struct PermutationTag>;
using PermutationArray = detail::Handle<struct PermutationArrayTag>;
using RoutesVariable = detail::Handle<struct RoutesTag>;
using Output = detail::Handle<struct OutputTag>;
using OutputArray = detail::Handle<struct OutputArrayTag>;

/// A problem's variables, objectives and constraints. Declare them in the problem's fields or in its `prepare`.
/// Ranges include both ends. The declarations are checked after `prepare`.
class Model {
 public:
  using MetaoptTrial = Trial;  ///< by which METAOPT_PLUGIN knows a model

  RealVariable real(std::string name, double minimum, double maximum, Scale scale = {}) {
    return {add({std::move(name), Kind::real, {}, minimum, maximum, scale})};
  }
  RealArray reals(std::string name, Shape shape, double minimum, double maximum, Scale scale = {}) {
    return {add({std::move(name), Kind::real, shape, minimum, maximum, scale})};
  }
  /// A list with a (minimum, maximum) pair for each value.
  RealArray reals(std::string name, std::vector<std::pair<double, double>> bounds, Scale scale = {}) {
    const RealArray handle = reals(std::move(name), bounds.size(), 0, 0, scale);
    bound_items(handle.index, std::move(bounds));
    return handle;
  }

  IntegerVariable integer(std::string name, std::int64_t minimum, std::int64_t maximum, Scale scale = {}) {
    return {
        add({std::move(name), Kind::integer, {}, static_cast<double>(minimum), static_cast<double>(maximum), scale})};
  }
  IntegerArray integers(std::string name, Shape shape, std::int64_t minimum, std::int64_t maximum, Scale scale = {}) {
    return {add(
        {std::move(name), Kind::integer, shape, static_cast<double>(minimum), static_cast<double>(maximum), scale})};
  }
  IntegerArray integers(std::string name, const std::vector<std::pair<int, int>>& bounds, Scale scale = {}) {
    const IntegerArray handle = integers(std::move(name), bounds.size(), 0, 0, scale);
    bound_items(handle.index, {bounds.begin(), bounds.end()});
    return handle;
  }

  BooleanVariable boolean(std::string name) { return {add({std::move(name), Kind::boolean, {}})}; }
  BooleanArray booleans(std::string name, Shape shape) { return {add({std::move(name), Kind::boolean, shape})}; }

  ChoiceVariable choice(std::string name, Alternatives values) {
    return {add({std::move(name), Kind::choice, {}}, std::move(values))};
  }
  ChoiceArray choices(std::string name, Shape shape, Alternatives values) {
    return {add({std::move(name), Kind::choice, shape}, std::move(values))};
  }

  /// An order of the numbers 0 to size - 1, which people see counted from 1.
  PermutationVariable permutation(std::string name, std::size_t size) {
    return {add({std::move(name), Kind::permutation, Shape(size), 1})};
  }
  /// The same, but people see the items' names.
  PermutationVariable permutation(std::string name, Alternatives items) {
    const Shape shape(items.all.size());
    return {add({std::move(name), Kind::permutation, shape}, std::move(items))};
  }
  PermutationArray permutations(std::string name, std::size_t count, std::size_t size) {
    return {add({std::move(name), Kind::permutation, Shape(count, size), 1})};
  }
  PermutationArray permutations(std::string name, std::size_t count, Alternatives items) {
    const Shape shape(count, items.all.size());
    return {add({std::move(name), Kind::permutation, shape}, std::move(items))};
  }

  /// The variable exists only for these values of a choice or a boolean that was declared before it.
  void only_when(const std::string& variable, std::string choice, Alternatives values) {
    const auto own = std::ranges::find(variables_, variable, &detail::VariableDeclaration::name);
    if (own == variables_.end()) throw InputError("only_when names '" + variable + "', which is not declared yet");
    own->conditions.push_back({std::move(choice), std::move(values.all)});
  }

  /// Adds a design to begin with, as in start_from({{"width", 2.5}, {"offsets", {0, 1, 0}}, {"material", "steel"}}).
  void start_from(std::vector<StartValue> design) { starts_.push_back(std::move(design)); }

  Output minimize(std::string name) { return {add_output({std::move(name), Role::minimize, {}})}; }
  Output maximize(std::string name) { return {add_output({std::move(name), Role::maximize, {}})}; }

  /// Holds at 0 or less.
  Output constraint(std::string name) { return {add_output({std::move(name), Role::constraint, {}})}; }
  OutputArray constraints(std::string name, Shape shape) {
    return {add_output({std::move(name), Role::constraint, shape})};
  }
  /// Holds within `tolerance` of 0.
  Output equality(std::string name, double tolerance) {
    return {add_output({std::move(name), Role::constraint, {}, tolerance})};
  }
  OutputArray equalities(std::string name, Shape shape, double tolerance) {
    return {add_output({std::move(name), Role::constraint, shape, tolerance})};
  }

 protected:
  friend detail::ModelParts;
  using Kind = abi::Variables::Variable::Kind;
  using Role = abi::Variables::Output::Role;

  std::size_t add(detail::VariableDeclaration variable, Alternatives values = {}) {
    variable.alternatives = std::move(values.all);
    for (std::size_t i = 0; i < variable.alternatives.size(); ++i) variable.alternatives[i].index = static_cast<int>(i);
    variables_.push_back(std::move(variable));
    return variables_.size() - 1;
  }

  void bound_items(std::size_t index, std::vector<std::pair<double, double>> bounds) {
    detail::VariableDeclaration& variable = variables_[index];
    if (!bounds.empty()) std::tie(variable.minimum, variable.maximum) = bounds[0];
    for (const auto& [low, high] : bounds) {
      variable.minimum = std::min(variable.minimum, low);
      variable.maximum = std::max(variable.maximum, high);
    }
    variable.item_bounds = std::move(bounds);
  }

  std::size_t add_output(detail::OutputDeclaration output) {
    outputs_.push_back(std::move(output));
    return outputs_.size() - 1;
  }

  std::vector<detail::VariableDeclaration> variables_;
  std::vector<detail::OutputDeclaration> outputs_;
  std::vector<std::vector<StartValue>> starts_;
};

}  // namespace metaopt
