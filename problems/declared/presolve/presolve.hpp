#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "../evaluator.hpp"
#include "../schedule/find_project.hpp"
#include "analysis.hpp"
#include "steps.hpp"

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
    if (const auto lists = static_cast<Index>(variable.lists); lists > 0) {
      Folds& folds = model.folds;
      folds.sets.push_back({static_cast<Index>(model.arrays.size() - 1), network.variables, size + 1 - lists, lists,
                            static_cast<Index>(folds.of_list.size())});
      folds.of_list.resize(folds.of_list.size() + lists);
    }
    network.variables += size;
  }
  for (const Rules::Phase& phase : rules.phases)
    model.phases.push_back({phase.variable, phase.value, {phase.places.begin(), phase.places.end()}});
  model.is_auxiliary.resize(rules.auxiliaries.empty() ? 0 : network.variables);
  for (const Index variable : rules.auxiliaries) model.is_auxiliary[variable] = true;
  network.nodes.reserve(network.variables);
  for (const Rules::Variable& variable : rules.variables) {
    for (const auto [low, high] : variable.bounds)
      network.nodes.push_back({.is_whole = variable.kind != VariableKind::real, .range = {low, high}});
  }
}

/// Writes the constraints and the cost. A conjunction becomes a constraint for each part, with a weight of its own.
/// Returns how each was stated, if the model has tasks.
inline std::vector<Statement> state_outputs(Model& model, const Declaration& declaration, const Facts& facts,
                                            Lowering& lowering, Builder& builder) {
  Network& network = model.network;
  const Source source{declaration.nodes, declaration.operands};
  const bool has_tasks = std::ranges::count(source.nodes, Operation::cumulative, &Rules::Node::operation) > 0;
  std::vector<Statement> statements;
  const auto require = [&](const Term& distance, std::size_t output) {
    if (distance == Term::constant(0)) return false;
    network.constraints.push_back({distance, static_cast<Index>(output)});
    if (has_tasks) statements.emplace_back();
    return has_tasks;
  };
  const auto is_objective = [](const Declaration::Output& output) { return output.role != Role::constraint; };
  const bool has_front = std::ranges::count_if(declaration.outputs, is_objective) > 1;
  std::vector<Term> costs;
  for (const Declaration::Output& output : declaration.outputs) {
    model.sees_all = model.sees_all && output.is_stated;
    for (std::size_t i = 0; i < output.items.size(); ++i) {
      const Operand item = output.items[i];
      if (facts[item].is_opaque) {
        model.sees_all = false;
      } else if (!is_objective(output)) {
        lowering.for_each_part(item, true, true, [&](Operand part, bool wanted) {
          note_case(model, source, lowering, builder, part, wanted);
          if (require(lowering.distance(part, wanted), output.first + i))
            statements.back() = {source, facts, lowering, part, wanted};
        });
      } else {
        const Term has_value = lowering.has_value(item);
        require(Builder::negated(has_value), output.lack_of_value);

        const Term objective = builder.apply(Kind::select, {has_value, Term::constant(0), lowering.value(item)});
        costs.push_back(objective.scaled(output.role == Role::maximize ? -1 : 1));
      }
    }
  }
  model.is_complete = model.sees_all && !has_front;
  model.has_cost = !has_front && !costs.empty();
  // A front's total only guides the first solutions, and shows which way is better for all.
  if (!costs.empty()) network.cost = costs.size() == 1 ? costs[0] : builder.apply(Kind::total, std::move(costs));
  return statements;
}

/// Fills a new model, and its project if it has one. Throws an InputError that names the output at fault.
inline Declaration presolve(Model& model, std::unique_ptr<Project>& project, const Rules& rules) {
  add_variables(model, rules);
  Builder builder(model.network);
  std::vector<Statement> statements;
  Declaration declaration = [&] {
    const Facts facts(rules, model.network);
    Declaration made(rules, facts);
    Steps steps(model, rules, facts);
    Lowering lowering(rules, facts, builder, [&](Lowering& own, Operand result, bool asks_for_value) {
      return steps.result(own, result, asks_for_value);
    });
    statements = state_outputs(model, made, facts, lowering, builder);
    model.real_bounds = std::move(lowering.real_bounds);
    return made;
  }();
  analyse(model, builder, rules.finds_permutations);
  if (!statements.empty() && model.folds.sets.empty()) project = ProjectFinder(model, statements).find();
  return declaration;
}

}  // namespace declared
