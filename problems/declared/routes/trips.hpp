#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "folds.hpp"

namespace declared {

using Items = std::span<const Index>;

/// The items of each list, and each fold's state after each of them. A fold is run again only from the first change.
class Trips {
 public:
  explicit Trips(const Folds& folds)
      : lists(folds.of_list.size()), folds_(folds), memories_(folds.all.size()), shared_(folds.network.nodes.size()) {
    for (const Step& step : folds.steps) registers.reserve(step.program.rows());
  }

  /// Calls visit(list, items) for each list of the set. `gene_of(variable)` gives the genes.
  template <class GeneOf, class Visit>
  void split(const RouteSet& set, const GeneOf& gene_of, const Visit& visit) {
    part_.clear();
    for (Index at = 0, list = 0; at <= set.genes() && list < set.lists; ++at) {
      const Index gene = at < set.genes() ? static_cast<Index>(gene_of(set.first + at)) : none;
      if (gene < set.items) {
        part_.push_back(gene);
        continue;
      }
      visit(set.first_list + list++, Items(part_));
      part_.clear();
    }
  }

  template <class GeneOf>
  void read(const GeneOf& gene_of) {
    for (const RouteSet& set : folds_.sets)
      split(set, gene_of, [&](Index list, Items items) { lists[list].assign(items.begin(), items.end()); });
  }

  /// Of a fold's node.
  double value(Index node, const Node& own, Operands<double> operands) {
    const Fold& fold = folds_.all[own.rows];
    const std::span<const double> states = run(own.rows, operands);
    return states[states.size() - folds_.steps[fold.step].slots() + node - fold.first_node];
  }

  /// The first state, and that after each item. Until the next call, `shared` suits the fold's step.
  std::span<const double> run(Index fold, Operands<double> operands) {
    const Step& step = folds_.steps[folds_.all[fold].step];
    const std::vector<Index>& items = lists[folds_.all[fold].list];
    const std::size_t slots = step.slots();
    share(step, operands.subspan(slots));
    Memory& memory = memories_[fold];
    if (!std::ranges::equal(operands, memory.operands)) {
      memory.operands.assign(operands.begin(), operands.end());
      memory.states.assign(operands.begin(), operands.begin() + std::ssize(step.next));
      memory.items.clear();
    }
    std::size_t done = std::ranges::mismatch(items, memory.items).in1 - items.begin();
    memory.items = items;
    memory.states.resize((items.size() + 1) * slots);
    for (double* state = &memory.states[done * slots]; done < items.size(); ++done, state += slots) {
      *registers[0] = items[done];
      for (std::size_t slot = 0; slot < slots; ++slot) *registers[1 + slot] = state[slot];
      step.program.run(registers, shared_, Program::OneLane());
      for (std::size_t slot = 0; slot < slots; ++slot) state[slots + slot] = *registers[1 + slots + slot];
    }
    return memory.states;
  }

  /// As of the fold's last run.
  [[nodiscard]] const double* states(Index fold) const { return memories_[fold].states.data(); }
  /// The values in the steps' network that depend on neither item nor state.
  [[nodiscard]] const std::vector<double>& shared() const { return shared_; }

  std::vector<std::vector<Index>> lists;
  Registers registers;  ///< with room for any step

 private:
  struct Memory {
    std::vector<Index> items;
    std::vector<double> operands;
    std::vector<double> states;
  };

  void share(const Step& step, Operands<double> outer) {
    const Network& network = folds_.network;
    for (std::size_t i = 0; i < outer.size(); ++i) shared_[step.outer_inputs[i]] = outer[i];
    for (const Index node : step.shared_nodes) {
      registers.operands.clear();
      for (const Term& term : network.terms_of(node))
        registers.operands.push_back(term.is_constant() ? term.offset : network.value_at(term, shared_[term.node]));
      shared_[node] = value_of(network, network.nodes[node], registers.operands);
    }
  }

  const Folds& folds_;
  std::vector<Memory> memories_;  ///< by fold
  std::vector<double> shared_;
  std::vector<Index> part_;
};

}  // namespace declared
