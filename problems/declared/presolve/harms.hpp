#pragma once

#include <vector>

#include "../model.hpp"

// In which direction each node could make the cost or a constraint worse.

namespace declared {

inline Harms harms_through(Harms harms, bool keeps_direction, bool turns_it) {
  Harms through;
  if (keeps_direction) through |= harms;
  if (turns_it) through |= harms.turned();
  return through;
}

/// Of a term's node, from those of the term.
inline Harms harms_below(const Network& network, const Term& term, Harms harms) {
  if (term.weight < 0) harms = harms.turned();
  if (term.is_linear()) return harms;
  if (term.is_table()) return harms_through(harms, network.tables[term.shape].rises, network.tables[term.shape].falls);
  return harms_through(harms, term.place() > 0, term.place() < network.nodes[term.node].range.width());
}

/// Of an operand, from those of the node that reads it.
inline Harms harms_of_operand(const Network& network, const Node& node, std::size_t operand, Harms harms) {
  const auto by_sign_of_other = [&] {
    const Range other = network.range_of(network.terms_of(node)[1 - operand]);
    return harms_through(harms, other.high > 0, other.low < 0);
  };
  switch (node.kind) {
    case Kind::sum:
    case Kind::total:
    case Kind::minimum:
    case Kind::maximum:
    case Kind::square_root:
      return harms;
    case Kind::at_most_zero:
      return harms.turned();
    case Kind::multiply:
      return by_sign_of_other();
    case Kind::divide:
    case Kind::floor_divide:
      return operand == 0 ? by_sign_of_other() : harms_through(harms, true, true);
    default:
      return harms_through(harms, true, node.kind != Kind::select || operand == 0);
  }
}

inline std::vector<Harms> find_harms(const Network& network, std::span<const Term> also_needed) {
  std::vector<Harms> harms(network.nodes.size());
  const auto add = [&](const Term& term, Harms own) {
    if (!term.is_constant()) harms[term.node] |= harms_below(network, term, own);
  };
  add(network.cost, {Harms::cost, 0});
  for (const Term& term : also_needed) add(term, {Harms::constraint, Harms::constraint});
  for (const Constraint& constraint : network.constraints) add(constraint.distance, {Harms::constraint, 0});
  for (std::size_t node = harms.size(); node-- > network.variables;) {
    const std::span<const Term> terms = network.terms_of(network.nodes[node]);
    for (std::size_t i = 0; i < terms.size(); ++i)
      add(terms[i], harms_of_operand(network, network.nodes[node], i, harms[node]));
  }
  return harms;
}

}  // namespace declared
