#pragma once

#include <span>
#include <utility>
#include <vector>

#include "definitions.hpp"
#include "groups.hpp"
#include "limits.hpp"
#include "orderings.hpp"

namespace declared {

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

/// Finds all else of a model that has its network. The variables that are marked as given get no definition.
inline void analyse(Model& model, Builder& builder, bool finds_permutations, std::vector<bool> is_given = {}) {
  const auto stated_nodes = static_cast<Index>(model.network.nodes.size());
  find_limits(model);
  model.harms = find_harms(model.network, model.also_needed);
  Orderings(model, builder).find(finds_permutations);
  Groups(model).find(stated_nodes);
  model.readers = find_readers(model);
  Definitions(model, builder, std::move(is_given)).find(stated_nodes);
  put_in_order(model);
}

}  // namespace declared
