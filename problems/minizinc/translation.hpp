#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <vector>

#include <metaopt/detail/rules/rule_set.hpp>

#include "bounds.hpp"
#include "definitions.hpp"
#include "layout.hpp"

namespace minizinc {

/// States a FlatZinc model as rules.
class Translation {
  using Omitted = metaopt::abi::Problem::Omitted;

 public:
  Translation(FlatModel& model, metaopt::detail::RuleSet& rules)
      : model_(model), rules_(rules), writer_(*rules.graph), definitions_(model), values_(model.variables.size()) {}

  void translate(bool follows_search) {
    bound_variables(model_);
    Layout layout(model_, definitions_.constraint_of);
    for (Layout::Array& array : layout.arrays) add_free_variables(array, layout);
    for (const Index variable : definitions_.order) define(variable);
    for (Index constraint = 0; constraint < model_.constraints.size(); ++constraint) state(constraint);
    for (Layout::Array& array : layout.arrays) declare(array, layout);
    mark_auxiliaries(layout);
    for (const auto& [name, conditions] : conditions_) {
      rules_.state(std::string(name), Role::constraint, {},
                   std::array{writer_.test(Operation::all, conditions).operand});
    }
    if (model_.aim != FlatModel::Aim::satisfy) {
      rules_.state("objective", model_.aim == FlatModel::Aim::minimize ? Role::minimize : Role::maximize, {},
                   std::array{call_of({}).value_of(model_.objective).operand});
    }
    for (const SearchPhase& phase : follows_search ? model_.search : std::vector<SearchPhase>()) {
      std::vector<std::uint32_t> places;
      for (const Item item : model_.items_of(phase.variables)) {
        if (!item.is_number()) places.push_back(layout.place_of[item.variable]);
      }
      rules_.add_phase(phase.order, std::move(places));
    }
  }

  Omitted omitted = Omitted::nothing;
  std::string_view cut_variable;  ///< one of those that cause that

 private:
  using Role = metaopt::abi::Variables::Output::Role;
  static constexpr double most_stored = std::numeric_limits<std::int32_t>::max();

  Call call_of(const Constraint& constraint) {
    return {model_, writer_, values_, lists_, model_.arguments_of(constraint)};
  }

  void require(Value condition, std::string_view name) {
    if (condition.low < 1) conditions_[name].push_back(condition);
  }

  /// To what a gene can hold. One that has no bound gets less, so that sums and products of it stay exact.
  std::pair<double, double> stored(double low, double high, Index variable) {
    constexpr double most_assumed = 1 << 24;
    const bool is_objective = variable != none && variable == model_.objective.variable;
    const auto cut = [&](double bound, FlatModel::Aim shuns_it) {
      if (std::abs(bound) <= most_stored) return bound;
      const Omitted own = is_objective && model_.aim == shuns_it ? Omitted::worse : Omitted::any;
      if (own > omitted && variable != none) cut_variable = model_.variables[variable].name;
      omitted = std::max(omitted, own);
      return std::copysign(std::isfinite(bound) || is_objective ? most_stored : most_assumed, bound);
    };
    const double least = cut(low, FlatModel::Aim::maximize);
    const double greatest = cut(high, FlatModel::Aim::minimize);
    return least <= greatest                ? std::pair(least, greatest)
           : std::abs(low) < std::abs(high) ? std::pair(least, most_stored)
                                            : std::pair(-most_stored, greatest);
  }

  void add_free_variables(Layout::Array& array, const Layout& layout) {
    std::vector<std::size_t> free;
    array.bounds.resize(array.items.size());
    for (std::size_t at = 0; at < array.items.size(); ++at) {
      if (!layout.is_free_at(array, at)) continue;
      const Variable& variable = model_.variables[array.items[at].variable];
      array.bounds[free.emplace_back(at)] = stored(variable.low, variable.high, array.items[at].variable);
    }
    if (!free.empty() && free.size() == array.items.size()) widen_for_permutation(array);
    for (const std::size_t at : free) {
      const Index variable = array.items[at].variable;
      values_[variable] = writer_.variable(array.first + at, array.bounds[at].first, array.bounds[at].second);
      require_domain(variable);
    }
  }

  /// The items of a permutation must all have the same bounds.
  static void widen_for_permutation(Layout::Array& array) {
    const double low = std::ranges::min(array.bounds).first;
    const double high = std::ranges::max(array.bounds, {}, &std::pair<double, double>::second).second;
    if (high - low >= 2 && std::fmod(static_cast<double>(array.items.size()), high - low + 1) == 0)
      std::ranges::fill(array.bounds, std::pair(low, high));
  }

  void require_domain(Index index) {
    const Variable& variable = model_.variables[index];
    require(variable.domain.kind == Argument::Kind::set
                ? writer_.is_in(values_[index], model_.items_of(variable.domain))
                : writer_.is_between(values_[index], variable.low, variable.high),
            "domains");
  }

  /// Requires what the expressions that `write` makes need in order to have values.
  template <class Write>
  void write_for(const Constraint& constraint, const Write& write) {
    try {
      write(call_of(constraint));
    } catch (const metaopt::InputError& error) {
      model_.refuse(constraint.line,
                    "the constraint " + metaopt::excerpt(constraint.predicate) + " is refused: " + error.what());
    }
    for (const Value need : std::exchange(writer_.needs, {})) require(need, name_of(constraint));
  }

  static std::string_view name_of(const Constraint& constraint) {
    return constraint.name.empty() ? constraint.predicate : constraint.name;
  }

  void define(Index index) {
    const Index source = definitions_.constraint_of[index];
    const Predicate& predicate = *definitions_.predicates[source];
    Value& value = values_[index];
    write_for(model_.constraints[source], [&](const Call& call) {
      if (predicate.has_result()) return static_cast<void>(value = predicate.compute(call));
      const std::int64_t sign =
          call.items(0)[std::ranges::find(call.items(1), index, &Item::variable) - call.items(1).begin()].number;
      const Value rest = writer_.sum({call.linear_sum(index), writer_.product(writer_.number(-1), call[2])});
      value = writer_.product(writer_.number(-sign), rest);
    });
    is_spent_[source] = true;
    require_domain(index);
    // What reads it must not overflow where its domain forbids that. But a limit would hide a sum from presolve.
    const Variable& variable = model_.variables[index];
    const double width = value.high - value.low;
    if (variable.is_boolean || (width > 0x1p20 && width > 16 * (variable.high - variable.low)))
      value = writer_.clamped(value, variable.low, variable.high);
  }

  void state(Index index) {
    if (is_spent_[index]) return;
    const Predicate& predicate = *definitions_.predicates[index];
    write_for(model_.constraints[index], [&](const Call& call) {
      Value holds = predicate.compute(call);
      if (predicate.has_result()) {
        const Value result = call[predicate.result()];
        const bool is_told = holds.is_within(0, 1) && result.low == result.high && result.is_within(0, 1);
        holds = !is_told          ? writer_.test(Operation::equal, {result, holds})
                : result.low == 1 ? holds
                                  : writer_.negated(holds);
      }
      require(holds, name_of(model_.constraints[index]));
    });
  }

  /// Those that MiniZinc has introduced, unless the model shows or searches them.
  void mark_auxiliaries(const Layout& layout) {
    for (const Layout::Array& array : layout.arrays) {
      for (std::size_t at = 0; array.first >= layout.first_unnamed && at < array.items.size(); ++at) {
        const Item item = array.items[at];
        if (!item.is_number() && model_.variables[item.variable].is_introduced)
          rules_.add_auxiliary(static_cast<Index>(array.first + at));
      }
    }
  }

  /// An item that is no free variable becomes one that equals it.
  void declare(Layout::Array& array, const Layout& layout) {
    for (std::size_t at = 0; at < array.items.size(); ++at) {
      if (layout.is_free_at(array, at)) continue;
      const Item item = array.items[at];
      const Value value = call_of({}).value_of(item);
      const Variable declared = item.is_number() ? Variable() : model_.variables[item.variable];
      const double low = std::min(std::max(value.low, declared.low), value.high);
      const double high = std::max(std::min(value.high, declared.high), low);
      array.bounds[at] = array.is_boolean ? std::pair(0.0, 1.0) : stored(low, high, item.variable);
      const Value own = writer_.variable(array.first + at, array.bounds[at].first, array.bounds[at].second);
      require(writer_.test(Operation::equal, {own, value}), "definitions");
    }
    const std::size_t index = add_variable(array);
    if (array.extents.size() > 2) rules_.set_extents(index, array.extents);
    if (!array.is_boolean) rules_.bound_items(index, std::move(array.bounds));
  }

  std::size_t add_variable(const Layout::Array& array) {
    if (array.extents.empty())
      return array.is_boolean ? rules_.boolean(array.name).index : rules_.integer(array.name, 0, 0).index;
    const std::size_t columns = array.extents.back();
    const metaopt::Shape shape =
        array.extents.size() == 1 ? metaopt::Shape(columns) : metaopt::Shape(array.items.size() / columns, columns);
    return array.is_boolean ? rules_.booleans(array.name, shape).index : rules_.integers(array.name, shape, 0, 0).index;
  }

  FlatModel& model_;
  metaopt::detail::RuleSet& rules_;
  Writer writer_;
  Definitions definitions_;
  Values values_;  ///< by variable
  std::vector<bool> is_spent_ = std::vector<bool>(model_.constraints.size());
  std::map<std::pair<Index, Index>, Value> lists_;
  std::map<std::string_view, Values> conditions_;  ///< by name
};

}  // namespace minizinc
