#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "../presolve/limits.hpp"

namespace declared {

/// What a move sets: a variable, or which member of a group is 1. Like decisions lie side by side in blocks, which
/// keep the rows and columns that the model has declared.
class Decisions {
 public:
  /// What a decision is, as far as that tells which moves suit it. It may be several of these.
  enum Trait : std::uint8_t {
    plain,
    number,
    in_row,
    in_grid,
    with_rivals,
    with_peers,
    ordered,
    in_circuit,
    trait_count
  };

  struct Decision {
    [[nodiscard]] bool is(Trait trait) const { return (traits >> trait & 1) != 0; }

    Index variable = none;
    Index block = 0;
    const Group* group = nullptr;
    Range range = {};  ///< a group's value is a member's place, or their number if none is 1
    bool is_whole = true;
    bool has_holes = false;
    std::uint8_t traits = 0;  ///< none if no move can change it
  };

  struct Block {
    Index first = 0;
    Index size = 0;
    Index columns = 0;
    const Ordering* ordering = nullptr;
  };

  Decisions(const Model& model, const std::vector<bool>& is_given)
      : decision_of(model.network.variables, none), model_(model), network_(model.network) {
    add_groups();
    add_variables(is_given);
    find_cliques();
    for (Index index = 0; index < all.size(); ++index) {
      find_traits(all[index]);
      for (std::uint8_t trait = 0; trait < trait_count; ++trait) {
        if (all[index].is(static_cast<Trait>(trait))) with[trait].push_back(index);
      }
    }
  }

  std::vector<Decision> all;
  std::vector<Block> blocks;
  std::vector<Index> decision_of;                    ///< by variable
  std::array<std::vector<Index>, trait_count> with;  ///< by trait
  Lists<Index> cliques;  ///< by variable: the nodes that keep it apart from their other operands

 private:
  void begin_block(Index columns, const Ordering* ordering = nullptr) {
    blocks.push_back({static_cast<Index>(all.size()), 0, columns, ordering});
  }

  void add(Decision decision) {
    decision.block = static_cast<Index>(blocks.size() - 1);
    all.push_back(decision);
    ++blocks.back().size;
  }

  void add_groups() {
    for (const Group& group : model_.groups) {
      const Group* last = all.empty() ? nullptr : all.back().group;
      if (last == nullptr || last->array != group.array || last->members.size() != group.members.size())
        begin_block(group.columns);
      for (const Index member : group.members) decision_of[member] = static_cast<Index>(all.size());
      const auto is_fixed = [&](Index member) { return (*model_.limits)[member].is_fixed(); };
      add({.group = &group,
           .range = {0, static_cast<double>(group.members.size() - (group.may_be_empty ? 0 : 1))},
           .has_holes = std::ranges::any_of(group.members, is_fixed)});
    }
  }

  /// Single variables in a row, and lists of one length in a row, are taken for one array.
  void add_variables(const std::vector<bool>& is_given) {
    const Ordering* ordering = model_.orderings.data();
    const Array* last = nullptr;
    for (const Array& array : model_.arrays) {
      const Index columns = array.extents.empty() ? 0 : static_cast<Index>(array.extents.back());
      const bool continues =
          last != nullptr && last->permutation_size == 0 && array.extents.size() < 2 &&
          last->extents == array.extents &&
          network_.nodes[last->first].is_whole == network_.nodes[array.first].is_whole &&
          (columns == 0 || network_.nodes[last->first].range.meets(network_.nodes[array.first].range));
      if (array.permutation_size == 0 && !continues) begin_block(columns);
      for (Index item = 0; item < array.size; ++item) {
        if (array.permutation_size > 0 && item % array.permutation_size == 0)
          begin_block(array.permutation_size, ordering++);
        const Index variable = array.first + item;
        if (decision_of[variable] != none) continue;
        decision_of[variable] = static_cast<Index>(all.size());
        add({.variable = variable,
             .range = model_.follows(variable) || (!is_given.empty() && is_given[variable])
                          ? Range()
                          : model_.exact_limits(variable),
             .is_whole = network_.nodes[variable].is_whole,
             .has_holes = model_.limits->holes(variable) > 0});
      }
      last = &array;
    }
    for (Block& block : blocks) {
      if (block.columns == 0 || block.size % block.columns != 0) block.columns = block.size;
    }
  }

  [[nodiscard]] bool is_clique(Index node) const {
    const std::span<const Term> terms = network_.terms_of(node);
    const auto is_plain = [&](const Term& term) {
      return term.is_linear() && term.weight == 1 && term.offset == 0 && network_.is_variable(term.node);
    };
    const auto is_member = [&](const Term& term) { return all[decision_of[term.node]].group != nullptr; };
    if (keeps_two_apart(model_, node)) return true;
    if (!std::ranges::all_of(terms, is_plain)) return false;
    if (network_.nodes[node].kind == Kind::repeats) return (*model_.limits)[node].high == 0;
    return network_.nodes[node].kind == Kind::sum && (*model_.limits)[node].high == 1 &&
           std::ranges::all_of(terms, is_member) && decision_of[terms[0].node] != decision_of[terms[1].node];
  }

  void find_cliques() {
    cliques = Lists<Index>(network_.variables, [&](const auto& add_to) {
      for (Index node = network_.variables; node < model_.harms.size(); ++node) {
        if (!is_clique(node)) continue;
        for (const Term& term : network_.terms_of(node)) add_to(term.node, node);
      }
    });
  }

  void find_traits(Decision& decision) const {
    const auto is_open = [&](Index member) { return !(*model_.limits)[member].is_fixed(); };
    if (decision.group != nullptr ? std::ranges::none_of(decision.group->members, is_open)
                                  : decision.range.width() <= 0)
      return;
    const Block& block = blocks[decision.block];
    const auto mark = [&](Trait trait, bool holds) {
      decision.traits |= static_cast<std::uint8_t>((holds ? 1 : 0) << trait);
    };
    const bool is_plain = block.ordering == nullptr;
    const bool is_circuit = !is_plain && block.ordering->is_circuit;
    mark(plain, is_plain);
    mark(number, is_plain && decision.group == nullptr && (!decision.is_whole || decision.range.width() >= 4));
    mark(in_row, is_plain && decision.is_whole && block.size > 2);
    mark(in_grid, is_plain && decision.is_whole && block.columns > 1 && block.size > block.columns);
    mark(with_rivals,
         is_plain && !cliques[decision.group != nullptr ? decision.group->members[0] : decision.variable].empty());
    mark(with_peers, !is_circuit && block.size > 1);
    mark(ordered, !is_plain && block.size > 2 && !is_circuit);
    mark(in_circuit, is_circuit);
  }

  const Model& model_;
  const Network& network_;
};

}  // namespace declared
