#pragma once

// The one header that a declared model needs. docs/declared.md is its reference.

#include <string>
#include <utility>
#include <vector>

#include <metaopt/detail/rules/expressions.hpp>
#include <metaopt/detail/rules/route.hpp>
#include <metaopt/detail/rules/rule_set.hpp>
#include <metaopt/model.hpp>

namespace metaopt {

namespace detail {

/// A variable: an expression in rules, and a handle in a Trial.
template <class Value, class Handle>
struct Declared : Value, Handle {};

}  // namespace detail

/// A model whose objectives and constraints are expressions. Declare them in the problem's `prepare`.
/// It may have outputs that the problem's `evaluate` sets too, as a Model has.
class DeclaredModel : public detail::RuleSet {
  template <class Handle>
  using One = detail::Declared<Expression, Handle>;
  template <class Handle>
  using Array = detail::Declared<Expressions, Handle>;

 public:
  One<IntegerVariable> integer(std::string name, std::int64_t minimum, std::int64_t maximum) {
    return one(Model::integer(std::move(name), minimum, maximum));
  }
  Array<IntegerArray> integers(std::string name, Shape shape, std::int64_t minimum, std::int64_t maximum) {
    return array(Model::integers(std::move(name), shape, minimum, maximum));
  }
  /// A list with a (minimum, maximum) pair for each value.
  Array<IntegerArray> integers(std::string name, const std::vector<std::pair<int, int>>& bounds) {
    return array(Model::integers(std::move(name), bounds));
  }

  One<RealVariable> real(std::string name, double minimum, double maximum, Scale scale = {}) {
    return one(Model::real(std::move(name), minimum, maximum, scale));
  }
  Array<RealArray> reals(std::string name, Shape shape, double minimum, double maximum, Scale scale = {}) {
    return array(Model::reals(std::move(name), shape, minimum, maximum, scale));
  }
  Array<RealArray> reals(std::string name, std::vector<std::pair<double, double>> bounds) {
    return array(Model::reals(std::move(name), std::move(bounds)));
  }

  One<BooleanVariable> boolean(std::string name) { return one(Model::boolean(std::move(name))); }
  Array<BooleanArray> booleans(std::string name, Shape shape) { return array(Model::booleans(std::move(name), shape)); }

  /// In rules, a choice of numbers is its number, and any other is its index from 0.
  One<ChoiceVariable> choice(std::string name, Alternatives values) {
    return one(Model::choice(std::move(name), std::move(values)));
  }
  Array<ChoiceArray> choices(std::string name, Shape shape, Alternatives values) {
    return array(Model::choices(std::move(name), shape, std::move(values)));
  }

  /// An order of the numbers 0 to size - 1.
  Array<PermutationVariable> permutation(std::string name, std::size_t size) {
    const PermutationVariable handle = Model::permutation(std::move(name), size);
    count_from_zero(handle.index);
    return array(handle);
  }
  void permutations() = delete;
  /// Rules read every variable, so each must always exist.
  void only_when() = delete;

  /// So many lists, which share the items 0 to items - 1.
  DeclaredRoutes routes(const std::string& name, std::size_t items, std::size_t lists, const RouteMap& map = {}) {
    DeclaredRoutes all{{}, add_routes(name, items, lists, map.items, map.depots)};
    detail::ModelValidation(nullptr).check_each({variables_[all.index]}, {});
    require_memory(200.0 * static_cast<double>(items + lists), "a model of this size");
    values_ += static_cast<std::int64_t>(items + lists - 1);
    for (std::size_t list = 0; list < lists; ++list) all.push_back({graph, all.index, list, items});
    return all;
  }

  /// Conditions that share a name become one array. Without a name, they are called after their line.
  void require(const Expression& condition, const std::string& name = "", int line = __builtin_LINE()) {
    state_all(name_or_line(name, line), Role::constraint, {}, {condition});
  }
  void require(const Expressions& conditions, const std::string& name = "", int line = __builtin_LINE()) {
    state_all(name_or_line(name, line), Role::constraint, conditions.shape(), conditions);
  }

  using Model::maximize;
  using Model::minimize;
  void minimize(const Expression& objective, const std::string& name = "objective") {
    state_all(name, Role::minimize, {}, {objective});
  }
  void maximize(const Expression& objective, const std::string& name = "objective") {
    state_all(name, Role::maximize, {}, {objective});
  }

 private:
  // What only the other builders of rules need.
  using RuleSet::add_auxiliary, RuleSet::add_phase, RuleSet::add_routes, RuleSet::bound_items, RuleSet::compile,
      RuleSet::count_from_zero, RuleSet::graph, RuleSet::set_extents, RuleSet::state, RuleSet::stepped;

  static std::string name_or_line(const std::string& name, int line) {
    return name.empty() ? "line " + std::to_string(line) : name;
  }

  void state_all(const std::string& name, Role role, abi::Variables::Shape shape, const Expressions& items) {
    std::vector<Operand> operands;
    try {
      for (const Expression& item : items) operands.push_back(item.in(*graph));
    } catch (const InputError& error) {
      throw InputError(excerpt(name) + " cannot be stated: " + error.what());
    }
    state(name, role, shape, operands);
  }

  template <class Handle>
  One<Handle> one(Handle handle) {
    return {values_of(variables_[handle.index])[0], handle};
  }
  template <class Handle>
  Array<Handle> array(Handle handle) {
    return {values_of(variables_[handle.index]), handle};
  }

  Expressions values_of(const detail::VariableDeclaration& variable) {
    detail::ModelValidation(nullptr).check_each({variable}, {});
    if (variable.scale.log) throw InputError(excerpt(variable.name) + " has a log scale, which rules cannot have");
    require_memory(200.0 * static_cast<double>(variable.shape.size()), "a model of this size");
    const auto [dimensions, rows, columns] = variable.shape;
    Expressions genes = Expressions::filled(dimensions == 2 ? Shape(rows, columns) : Shape(columns), [&](std::size_t) {
      const Operand gene = graph->add(abi::Rules::Operation::variable, {detail::RuleGraph::small(values_++)});
      const std::optional<double> step = variable.scale.step;
      return Expression(graph, step ? stepped(*graph, gene, variable.minimum, variable.maximum, *step) : gene);
    });
    Expressions numbers;
    for (const Alternative& value : variable.alternatives) {
      if (value.type == Alternative::Type::text) return genes;
      numbers.push_back(value.number);
    }
    return numbers.size() == 0 ? genes : lookup(numbers, genes);
  }

  std::int64_t values_ = 0;  ///< of all variables so far
};

}  // namespace metaopt
