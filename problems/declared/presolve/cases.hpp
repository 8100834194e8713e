#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "../model.hpp"
#include "lowering.hpp"

// Rules such as "if machine 2 is chosen, the duration is 7". Enough of them define their variable.

namespace declared {

/// Adds the rule to the model's cases if it is one.
inline void note_case(Model& model, const Source& source, Lowering& lowering, Builder& builder, Operand rule,
                      bool wanted) {
  const Operation operation = source.operation_of(rule);
  if (operation != (wanted ? Operation::any : Operation::all) || source.operands_of(node_of(rule)).size() != 2) return;
  std::vector<std::pair<Operand, bool>> ways;
  lowering.for_each_part(rule, wanted, false,
                         [&](Operand way, bool way_wanted) { ways.emplace_back(way, way_wanted); });
  for (std::size_t at = 0; at < 2 && ways.size() == 2; ++at) {
    const auto [equation, equation_wanted] = ways[at];
    if (source.operation_of(equation) != (equation_wanted ? Operation::equal : Operation::not_equal)) continue;
    const Term waiver = lowering.distance(ways[1 - at].first, ways[1 - at].second);
    if (!model.network.is_variable(waiver.node) || !model.network.nodes[waiver.node].is_whole) continue;
    const std::span<const Operand> sides = source.operands_of(node_of(equation));
    for (std::size_t side = 0; side < 2; ++side) {
      if (source.operation_of(sides[side]) != Operation::variable) continue;
      const Term applies = Builder::negated(builder.apply(Kind::at_most_zero, {waiver}));
      const Term value = lowering.value(sides[1 - side]);
      if (applies.node == waiver.node && model.network.is_whole(value))
        model.cases.push_back({source.variable_of(node_of(sides[side])), applies, value});
    }
  }
}

/// Whether exactly one of the cases applies in any solution: they go through a variable's values, or through a group.
inline bool are_exhaustive(const Model& model, std::span<const Case> cases, std::span<const Index> group_of) {
  const auto count_at = [&](const auto& value_of) {
    double count = 0;
    for (const Case& one : cases) count += model.network.value_at(one.applies, value_of(one.applies.node));
    return count;
  };
  const Domains& limits = *model.limits;
  const Index first = cases[0].applies.node;
  if (std::ranges::all_of(cases, [&](const Case& one) { return one.applies.node == first; })) {
    if (limits[first].width() > 256) return false;
    for (double value = limits[first].low; value <= limits[first].high; ++value) {
      if (limits.has(first, value) && count_at([&](Index /*node*/) { return value; }) != 1) return false;
    }
    return true;
  }
  const Index group = group_of[first];
  const auto is_in_group = [&](const Case& one) { return group_of[one.applies.node] == group; };
  if (group == none || model.groups[group].may_be_empty || cases.size() > 256 ||
      !std::ranges::all_of(cases, is_in_group))
    return false;
  return std::ranges::all_of(model.groups[group].members, [&](Index member) {
    return limits[member].high == 0 || count_at([&](Index node) { return node == member ? 1.0 : 0.0; }) == 1;
  });
}

}  // namespace declared
