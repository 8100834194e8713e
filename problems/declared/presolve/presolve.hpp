#pragma once

#include <algorithm>
#include <vector>

#include "../evaluator.hpp"
#include "definitions.hpp"
#include "groups.hpp"
#include "limits.hpp"
#include "lowering.hpp"
#include "orderings.hpp"

namespace declared {

inline void add_variables(Model& model, const Rules& rules) {
  Network& network = model.network;
  for (const Rules::Variable& variable : rules.variables) {
    const auto size = static_cast<Index>(variable.bounds.size());
    model.arrays.push_back({network.variables,
                            size,
                            {variable.extents.begin(), variable.extents.end()},
                            variable.kind == VariableKind::permutation ? size : 0,
                            variable.kind == VariableKind::integer});
    network.variables += size;
  }
  network.nodes.reserve(network.variables);
  for (const Rules::Variable& variable : rules.variables) {
    for (const auto [low, high] : variable.bounds)
      network.nodes.push_back({.is_whole = variable.kind != VariableKind::real, .range = {low, high}});
  }
}

/// Writes the constraints and the cost. A conjunction becomes a constraint for each part, with a weight of its own.
inline void state_outputs(Model& model, const Declaration& declaration, const Facts& facts, Lowering& lowering,
                          Builder& builder) {
  Network& network = model.network;
  const auto require = [&](const Term& distance, std::size_t output) {
    if (distance != Term::constant(0)) network.constraints.push_back({distance, static_cast<Index>(output)});
  };
  const auto is_objective = [](const Declaration::Output& output) { return output.role != Role::constraint; };
  const bool has_front = std::ranges::count_if(declaration.outputs, is_objective) > 1;
  model.is_complete = !has_front;
  for (const Declaration::Output& output : declaration.outputs) {
    model.is_complete = model.is_complete && output.is_stated;
    for (std::size_t i = 0; i < output.items.size(); ++i) {
      const Operand item = output.items[i];
      if (facts[item].is_opaque) {
        model.is_complete = false;
      } else if (!is_objective(output)) {
        lowering.for_each_part(item, true, true, [&](Operand part, bool wanted) {
          require(lowering.distance(part, wanted), output.first + i);
        });
      } else {
        const Term has_value = lowering.has_value(item);
        require(Builder::negated(has_value), output.lack_of_value);
        if (has_front) continue;
        const Term objective = builder.apply(Kind::select, {has_value, Term::constant(0), lowering.value(item)});
        network.cost = objective.scaled(output.role == Role::maximize ? -1 : 1);
        model.has_cost = true;
      }
    }
  }
}

inline Lists<Index> find_readers(const Model& model) {
  const Network& network = model.network;
  std::vector<bool> is_used(network.nodes.size());
  for (const Constraint& constraint : model.implied) Network::mark(is_used, constraint.distance);
  is_used = network.used_nodes(std::move(is_used));
  return {is_used.size(), [&](const auto& add) {
            for (Index node = network.variables; node < is_used.size(); ++node) {
              Index last = none;
              for (const Term& term : is_used[node] ? network.terms_of(node) : std::span<const Term>()) {
                if (!term.is_constant() && std::exchange(last, term.node) != term.node) add(term.node, node);
              }
            }
          }};
}

/// Fills a new model. Throws an InputError that names the output at fault.
inline Declaration presolve(Model& model, const Rules& rules) {
  add_variables(model, rules);
  Builder builder(model.network);
  Declaration declaration = [&] {
    const Facts facts(rules, model.network);
    Declaration made(rules, facts);
    Lowering lowering(rules, facts, builder);
    state_outputs(model, made, facts, lowering, builder);
    model.real_bounds = std::move(lowering.real_bounds);
    return made;
  }();
  const auto stated_nodes = static_cast<Index>(model.network.nodes.size());
  find_limits(model);
  model.harms = find_harms(model.network);
  Orderings(model, builder).find(rules.finds_permutations);
  Groups(model).find(stated_nodes);
  model.readers = find_readers(model);
  Definitions(model, builder).find(stated_nodes);
  put_in_order(model);
  return declaration;
}

}  // namespace declared
