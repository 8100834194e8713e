#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <span>
#include <vector>

#include "facts.hpp"

namespace declared {

/// A copy of the model as it was declared, without the nodes that no output uses.
struct Declaration {
  struct Output {
    Role role;
    std::size_t first;  ///< among the numbers of all outputs
    std::vector<Operand> items;
    bool is_stated;                 ///< and not left to the model's function
    std::size_t lack_of_value = 0;  ///< the place of the constraint that an objective has a value, if it needs one
  };

  struct Variable {
    Index first;  ///< among the values of all
    Index size;
    Index lists;
    std::vector<std::array<double, 2>> points;
  };

  Declaration(const Rules& rules, const Facts& facts)
      : nodes(rules.nodes.begin(), rules.nodes.end()),
        operands(rules.operands.begin(), rules.operands.end()),
        is_wide(facts.is_wide()) {
    for (Index node = 0; node < nodes.size(); ++node) {
      if (facts[operand_for(node)].uses == 0) nodes[node].operation = Operation::list;
      if (!is_comparison(nodes[node].operation) || facts.tolerance_of(node) == 0) continue;
      tolerances.resize(nodes.size());
      tolerances[node] = facts.tolerance_of(node);
    }
    for (const auto& [node, fold] : facts.folds()) {
      is_in_step.resize(nodes.size());
      for (const Index inner : bodies[node] = fold.body) is_in_step[inner] = true;
    }
    for (Index first = 0; const Rules::Variable& variable : rules.variables) {
      variables.push_back({first,
                           static_cast<Index>(variable.bounds.size()),
                           static_cast<Index>(variable.lists),
                           {variable.points.begin(), variable.points.end()}});
      first += variables.back().size;
    }
    for (const Rules::Output& output : rules.outputs) {
      outputs.push_back(
          {output.role, numbers, {output.items.begin(), output.items.end()}, output.items.size() == output.size});
      numbers += output.size;
    }
    for (Output& output : outputs) {
      const bool is_stated_objective = output.role != Role::constraint && !output.items.empty();
      if (is_stated_objective && facts[output.items[0]].may_lack_value) output.lack_of_value = numbers++;
    }
  }

  std::vector<Rules::Node> nodes;
  std::vector<Operand> operands;
  std::vector<float> tolerances;               ///< by node, unless all are 0
  std::vector<bool> is_in_step;                ///< by node, unless there is no fold
  std::map<Index, std::vector<Index>> bodies;  ///< by fold
  std::vector<Variable> variables;
  std::vector<Output> outputs;
  std::size_t numbers = 0;
  bool is_wide;
};

/// Computes every node of a declaration afresh, and knows nothing of presolve. What has no value is NaN.
/// `Number` is long double for integers that a double cannot hold.
template <class Number>
class Evaluator {
  static_assert(std::numeric_limits<long double>::digits >= 63);

 public:
  explicit Evaluator(const Declaration& declaration)
      : declaration_(declaration), source_{declaration.nodes, declaration.operands}, values_(declaration.nodes.size()) {
    if (std::ranges::any_of(declaration.variables, &Declaration::Variable::lists))
      routes_.resize(declaration.variables.size());
  }

  /// `variable(index)` gives a variable's value. `numbers` may be null.
  template <class Variable>
  metaopt::Score evaluate(const Variable& variable, double* numbers) {
    for (std::size_t index = 0; index < routes_.size(); ++index) split(index, variable);
    for (Index node = 0; node < values_.size(); ++node) {
      if (source_.operation(node) == Operation::variable) {
        values_[node] = variable(source_.variable_of(node));
      } else if (declaration_.is_in_step.empty() || !declaration_.is_in_step[node]) {
        update(node);
      }
    }
    return score(numbers);
  }

  // These are as last evaluated.

  [[nodiscard]] const std::vector<std::vector<Index>>& routes(std::size_t variable) const { return routes_[variable]; }

  [[nodiscard]] Number value_of(Operand operand) const {
    if (is_number(operand)) return Rules::content_of(operand);
    const Number stored = values_[node_of(operand)];
    return is_condition(source_.operation(node_of(operand))) ? Number(stored < 0) : stored;
  }

  /// Runs a fold, and calls visit(state) after each item.
  template <class Visit>
  void fold(Index node, Visit visit) {
    const FoldSource fold(source_, node);
    std::vector<Number> state;
    bool has_values = gather(fold.starts, state);
    for (const Index item : routes_[fold.variable][fold.list]) {
      if (!has_values) break;
      values_[node_of(fold.inputs[0])] = item;
      for (std::size_t slot = 0; slot < state.size(); ++slot) values_[node_of(fold.inputs[1 + slot])] = state[slot];
      for (const Index inner : declaration_.bodies.at(node)) update(inner);
      has_values = gather(fold.next, state);
      visit(std::span<const Number>(state));
    }
    // The step's own inputs keep the last state.
    for (std::size_t slot = 0; slot < state.size(); ++slot)
      values_[node_of(fold.inputs[1 + slot])] = has_values ? state[slot] : nothing;
  }

 private:
  static constexpr Number nothing = std::numeric_limits<Number>::quiet_NaN();

  metaopt::Score score(double* numbers) const {
    metaopt::Score score;
    const auto put = [&](std::size_t place, Number number) {
      if (numbers != nullptr) numbers[place] = static_cast<double>(number);
      return static_cast<double>(number);
    };
    bool has_cost = false;
    for (const auto& [role, first, items, is_stated, lack_of_value] : declaration_.outputs) {
      if (role == Role::constraint) {
        for (std::size_t i = 0; i < items.size(); ++i)
          score.violation += put(first + i, std::max(Number{0}, margin_of(items[i])));
      } else if (const bool is_first = !std::exchange(has_cost, true); is_stated) {
        const Number value = value_of(items[0]);
        if (lack_of_value > 0) score.violation += put(lack_of_value, std::isnan(value) ? 1 : 0);
        const double objective = put(first, std::isnan(value) ? 0 : value + 0);  // adding 0 turns -0 into 0
        if (is_first) score.cost = role == Role::maximize ? 0 - objective : objective;
      }
    }
    return score;
  }

  template <class Variable>
  void split(std::size_t index, const Variable& variable) {
    const Declaration::Variable& own = declaration_.variables[index];
    if (own.lists == 0) return;
    routes_[index].assign(1, {});
    for (Index at = 0; at < own.size; ++at) {
      const auto gene = static_cast<Index>(variable(own.first + at));
      gene + own.lists > own.size ? static_cast<void>(routes_[index].emplace_back())
                                  : routes_[index].back().push_back(gene);
    }
  }

  void update(Index node) {
    const Operation operation = source_.operation(node);
    if (is_condition(operation)) {
      values_[node] = margin(node);
    } else if (operation == Operation::fold) {
      fold(node, [](std::span<const Number> /*state*/) {});
    } else if (operation != Operation::list && operation != Operation::carried) {
      const Number value = compute(node);
      values_[node] = std::abs(value) <= std::numeric_limits<double>::max() ? value : nothing;
    }
  }

  /// Of a condition that fails, how far it is from holding. Of one that holds, how far from failing, with a minus.
  [[nodiscard]] Number margin_of(Operand operand) const {
    if (is_condition(source_.operation_of(operand))) return values_[node_of(operand)];
    return value_of(operand) == 1 ? -1 : 1;
  }

  /// False if one has no value.
  bool gather(std::span<const Operand> operands, std::vector<Number>& values) const {
    values.resize(operands.size());
    bool has_values = true;
    for (std::size_t i = 0; i < operands.size(); ++i) {
      values[i] = value_of(operands[i]);
      has_values = has_values && !std::isnan(values[i]);
    }
    return has_values;
  }

  Number compute(Index node) {
    const Operation operation = source_.operation(node);
    if (operation <= Operation::real) return source_.number_of<Number>(operand_for(node));
    const std::span<const Operand> operands = source_.words_of(node);
    if (operation == Operation::where) return value_of(operands[margin_of(operands[0]) < 0 ? 1 : 2]);
    if (operation == Operation::lookup) return look_up(operands);
    if (operation == Operation::fold_result)
      return value_of(FoldSource(source_, node_of(operands[0])).inputs[1 + node_of(operands[1])]);
    if (!gather(operands, gathered_)) return nothing;
    const Operands<Number> values = gathered_;
    switch (operation) {
      case Operation::subtract:
        return values[0] - values[1];
      case Operation::multiply:
        return Multiply().value(values);
      case Operation::divide:
        return values[1] == 0 ? nothing : Divide().value(values);
      case Operation::floor_divide:
        return values[1] == 0 ? nothing : FloorDivide().value(values);
      case Operation::remainder:
        return values[1] == 0 ? nothing : Remainder().value(values);
      case Operation::minimum:
        return Minimum().value(values);
      case Operation::maximum:
        return Maximum().value(values);
      case Operation::absolute:
        return Absolute().value(values);
      case Operation::square_root:
        return values[0] < 0 ? nothing : SquareRoot().value(values);
      default:
        return Sum().value(values);
    }
  }

  [[nodiscard]] Number look_up(std::span<const Operand> operands) const {
    std::size_t place = 0;
    for (std::size_t i = 1; i < operands.size(); i += 2) {
      const Number extent = value_of(operands[i]);
      const Number index = value_of(operands[i + 1]);
      const bool is_inside = index >= -extent && index < extent;  // false for NaN
      if (!is_inside) return nothing;
      place = place * static_cast<std::size_t>(extent) + static_cast<std::size_t>(index < 0 ? index + extent : index);
    }
    return value_of(source_.words_of(node_of(operands[0]))[place]);
  }

  Number margin(Index node) {
    const Operation operation = source_.operation(node);
    std::span<const Operand> operands = source_.words_of(node);
    if (is_comparison(operation)) return compare(node, value_of(operands[0]) - value_of(operands[1]));
    if (operation == Operation::negation) return -margin_of(operands[0]);
    if (operation == Operation::all) return margin_of_all(operands, 1);
    if (operation == Operation::any) return -margin_of_all(operands, -1);
    if (!gather(operands.subspan(operation == Operation::allowed ? 1 : 0), gathered_)) return 1;
    const Operands<Number> values = gathered_;
    Number distance = 0;
    if (operation == Operation::allowed) {
      gather(source_.words_of(node_of(operands[0])), rows_);
      distance = rows_.empty() ? 1 : Mismatch<Number>{rows_}.value(values);
    } else if (operation == Operation::cumulative) {
      distance = Overload().value(values);
    } else {
      distance = operation == Operation::circuit ? CircuitGap().value(values) : Repeats().value(values);
    }
    return distance > 0 ? distance : -1;
  }

  /// To hold, all that fail must be mended. To fail, the nearest is enough. With the sign -1, of their negations.
  [[nodiscard]] Number margin_of_all(std::span<const Operand> conditions, Number sign) const {
    Number failing = 0;
    Number nearest = conditions.empty() ? -1 : -std::numeric_limits<Number>::infinity();
    for (const Operand condition : conditions) {
      failing += std::max(Number{0}, sign * margin_of(condition));
      nearest = std::max(nearest, sign * margin_of(condition));
    }
    return failing > 0 ? failing : nearest;
  }

  [[nodiscard]] Number compare(Index node, Number difference) const {
    if (std::isnan(difference)) return 1;
    const Number tolerance = declaration_.tolerances.empty() ? 0 : declaration_.tolerances[node];
    // Whole numbers fail from 1 beyond the bound, and reals from anywhere beyond it.
    const auto at_most = [&](Number excess) {
      return excess > 0 ? excess : std::min(excess - (tolerance == 0 ? 1 : 0), -std::numeric_limits<Number>::min());
    };
    const Number apart = std::abs(difference) - tolerance;
    switch (source_.operation(node)) {
      case Operation::less_equal:
        return at_most(difference - tolerance);
      case Operation::less:
        return at_most(difference + (tolerance == 0 ? 1 : tolerance));
      case Operation::equal:
        return apart > 0 ? apart : -1;
      default:
        return apart > 0 ? -apart : 1;
    }
  }

  const Declaration& declaration_;
  Source source_;
  std::vector<Number> values_;  ///< of a condition, its margin
  std::vector<Number> gathered_;
  std::vector<Number> rows_;
  std::vector<std::vector<std::vector<Index>>> routes_;  ///< by variable, if any has routes
};

}  // namespace declared
