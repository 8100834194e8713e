#pragma once

#include <algorithm>
#include <vector>

#include "../model.hpp"
#include "../operations/operations.hpp"

namespace declared {

/// Hands each constraint down to the nodes that it reads. So `x + y <= 1` and `~x | ~y` both limit one sum, and what
/// follows need not know how a rule was spelled. One node's limits are never used to narrow another's operands: that
/// is the tree's work, and would solve a puzzle before the search that is to be shown on it had begun.
///
/// What contradicts the limits so far is left out. The model then has no solution, and its nearest miss should break
/// that rule and no other.
inline void find_limits(Model& model) {
  const Network& network = model.network;
  Domains& limits = model.limits.emplace(network);
  limits.takes_slight_gains = true;
  const auto if_possible = [&](const auto& narrow) {
    limits.forget_trail();
    if (!narrow()) limits.undo_to({});
  };
  for (const Constraint& constraint : network.constraints)
    if_possible([&] { return limits.restrict(constraint.distance, Range::at_most(0)); });
  std::vector<Range> ranges;
  for (auto index = static_cast<Index>(network.nodes.size()); index-- > network.variables;) {
    const Node& node = network.nodes[index];
    if (node.kind >= Kind::repeats || (limits[index] == node.range && limits.holes(index) == 0)) continue;
    ranges.clear();
    for (const Term& term : network.terms_of(node)) ranges.push_back(network.range_of(term));
    const Scope scope{limits, index, node.is_whole, node.first, limits[index], network.terms_of(node), ranges};
    if_possible(
        [&] { return with_operation(network, node, [&](const auto& operation) { return operation.narrow(scope); }); });
  }
  limits.forget_trail();
}

/// Whether the node is the difference of two variables that must differ.
inline bool keeps_two_apart(const Model& model, Index node) {
  const Network& network = model.network;
  if (network.nodes[node].kind != Kind::sum || network.nodes[node].count != 2) return false;
  const std::span<const Term> terms = network.terms_of(node);
  const auto is_variable = [&](const Term& term) { return term.is_linear() && network.is_variable(term.node); };
  return std::ranges::all_of(terms, is_variable) && terms[0].weight == -terms[1].weight &&
         network.nodes[node].is_whole && !model.limits->has(node, 0);
}

}  // namespace declared
