#pragma once

#include <algorithm>
#include <cmath>
#include <set>
#include <vector>

#include <metaopt/text_reader.hpp>

#include "predicates.hpp"

namespace minizinc {

/// Which variables are only names for expressions. The file's hints may be missing, doubled or circular.
class Definitions {
 public:
  /// Refuses a constraint that is not supported.
  explicit Definitions(const FlatModel& model) : constraint_of(model.variables.size(), none), model_(model) {
    predicates.reserve(model.constraints.size());
    for (const Constraint& constraint : model.constraints) predicates.push_back(&predicate_of(constraint));
    std::vector<bool> is_spent(model.constraints.size());
    const auto offer = [&](Index variable, Index constraint) {
      if (variable == none || constraint_of[variable] != none || is_spent[constraint] ||
          !can_define(constraint, variable))
        return;
      constraint_of[variable] = constraint;
      is_spent[constraint] = true;
    };
    for (Index index = 0; index < is_spent.size(); ++index) offer(model.constraints[index].defines, index);
    // One without bounds cannot be searched.
    for (Index index = 0; index < is_spent.size(); ++index) {
      for (const Item item : candidates_of(index)) {
        const bool is_open = !item.is_number() && !std::isfinite(model.variables[item.variable].high);
        if (is_open || item.variable == model.objective.variable) offer(item.variable, index);
      }
    }
    put_in_order();
  }

  std::vector<const Predicate*> predicates;  ///< by constraint
  std::vector<Index> constraint_of;          ///< by variable: the one that defines it
  std::vector<Index> order;                  ///< the defined ones, each after those that it reads

 private:
  [[nodiscard]] const Predicate& predicate_of(const Constraint& constraint) const {
    const Predicate* predicate = find_predicate(constraint.predicate, constraint.size);
    const auto refuse = [&](const std::string& cause) {
      model_.refuse(constraint.line, "the constraint " + metaopt::excerpt(constraint.predicate) + cause);
    };
    if (predicate == nullptr) refuse(" with " + std::to_string(constraint.size) + " arguments is not supported");
    for (std::size_t at = 0; at < constraint.size; ++at) {
      const char wanted = predicate->signature[at] == 'r' ? 'v' : predicate->signature[at];
      if (static_cast<char>(model_.arguments_of(constraint)[at].kind) != wanted)
        refuse(" has the wrong kind of value as its argument " + std::to_string(at + 1));
    }
    return *predicate;
  }

  [[nodiscard]] std::span<const Item> candidates_of(Index index) const {
    const Constraint& constraint = model_.constraints[index];
    const std::span<const Argument> arguments = model_.arguments_of(constraint);
    if (predicates[index]->has_result()) return model_.items_of(arguments[predicates[index]->result()]);
    const bool is_equation = constraint.predicate == "int_lin_eq" && arguments[0].size == arguments[1].size;
    return is_equation ? model_.items_of(arguments[1]) : std::span<const Item>();
  }

  [[nodiscard]] bool can_define(Index index, Index variable) const {
    const std::span<const Item> candidates = candidates_of(index);
    if (std::ranges::count(candidates, variable, &Item::variable) != 1) return false;
    if (predicates[index]->has_result()) return true;
    const std::span<const Item> factors = model_.items_of(model_.arguments_of(model_.constraints[index])[0]);
    return std::abs(factors[std::ranges::find(candidates, variable, &Item::variable) - candidates.begin()].number) == 1;
  }

  /// A variable that is met again on the way down from itself loses its definition.
  void put_in_order() {
    enum class Seen : std::uint8_t { never, on_the_way, done };
    struct Step {
      Index variable, constraint, argument = 0, item = 0;
    };
    std::vector<Seen> seen(constraint_of.size());
    std::set<std::pair<Index, Index>> done_arrays;  // many constraints may read one long array
    std::vector<Step> way;
    const auto enter = [&](Index variable) {
      if (constraint_of[variable] == none || seen[variable] == Seen::done) return;
      if (std::exchange(seen[variable], Seen::on_the_way) == Seen::never)
        return way.push_back({variable, constraint_of[variable]});
      constraint_of[variable] = none;
    };
    for (Index root = 0; root < seen.size(); ++root) {
      for (enter(root); !way.empty();) {
        Step& step = way.back();
        const std::span<const Argument> arguments = model_.arguments_of(model_.constraints[step.constraint]);
        if (step.argument == arguments.size() || constraint_of[step.variable] == none) {
          seen[step.variable] = Seen::done;
          if (constraint_of[step.variable] != none) order.push_back(step.variable);
          way.pop_back();
          continue;
        }
        const Argument argument = arguments[step.argument];
        const Predicate& predicate = *predicates[step.constraint];
        const bool is_long = argument.size > 16 && predicate.has_result();
        const bool is_known = is_long && step.item == 0 && done_arrays.contains({argument.first, argument.size});
        if (step.item == argument.size || is_known || step.argument == predicate.result()) {
          if (is_long) done_arrays.emplace(argument.first, argument.size);
          step = {step.variable, step.constraint, step.argument + 1};
          continue;
        }
        const Index read = model_.items[argument.first + step.item++].variable;
        const bool is_solved_for = read == step.variable && !predicate.has_result() && step.argument == 1;
        if (read != none && !is_solved_for) enter(read);
      }
    }
  }

  const FlatModel& model_;
};

}  // namespace minizinc
