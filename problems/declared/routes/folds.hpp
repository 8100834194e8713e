#pragma once

#include <vector>

#include "program.hpp"

namespace declared {

/// What a fold does with one item. Folds that were written alike share one.
struct Step {
  /// How the step changes one place of the state.
  enum class Change : std::uint8_t {
    any,
    added,          ///< it only gains something that does not depend on it, and no other place reads it
    added_by_item,  ///< and that depends on no place at all
  };

  [[nodiscard]] std::size_t slots() const { return next.size(); }

  // These are nodes and terms of the steps' network.
  std::vector<Index> inputs;         ///< the item, and then the state
  std::vector<Index> outer_inputs;   ///< what it reads of the rest of the model
  std::vector<Index> shared_nodes;   ///< that depend on those alone, in order
  std::vector<Index> varying_nodes;  ///< the others
  std::vector<Term> next;

  std::vector<Change> changes;
  Program program;  ///< from the inputs to the next state
};

/// A node for each place of its last state. They share their operands: the first state, and the step's outer inputs.
struct Fold {
  Index list = 0;
  Index step = 0;
  Index first_node = 0;
};

/// A variable whose genes are items, and separators between its lists.
struct RouteSet {
  [[nodiscard]] Index genes() const { return items + lists - 1; }
  [[nodiscard]] bool has_gene(Index variable) const { return variable - first < genes(); }

  Index array = 0;
  Index first = 0;  ///< of its variables in the network
  Index items = 0;
  Index lists = 0;
  Index first_list = 0;  ///< among those of all route sets
};

/// A model's routes, and its folds over them.
struct Folds {
  /// Null unless the variable is a gene of routes.
  [[nodiscard]] const RouteSet* set_with(Index variable) const {
    const auto found = std::ranges::find_if(sets, [&](const RouteSet& set) { return set.has_gene(variable); });
    return found == sets.end() ? nullptr : &*found;
  }

  std::vector<RouteSet> sets;
  Network network;  ///< of all steps, so that they share their tables
  std::vector<Step> steps;
  std::vector<Fold> all;
  std::vector<std::vector<Index>> of_list;
};

}  // namespace declared
