#pragma once

#include <algorithm>
#include <map>
#include <unordered_map>
#include <vector>

#include "../model.hpp"
#include "lowering.hpp"

namespace declared {

/// Makes a Step of each different step that the model's folds have, and then the folds' nodes as they are asked for.
class Steps {
 public:
  Steps(Model& model, const Rules& rules, const Facts& facts)
      : model_(model),
        folds_(model.folds),
        network_(folds_.network),
        source_{rules.nodes, rules.operands},
        facts_(facts) {
    for (const auto& [node, fold] : facts.folds()) {
      if (fold.original == node && !facts[operand_for(node)].is_opaque) add_inputs(node, fold);
    }
    if (folds_.steps.empty()) return;
    network_.variables = static_cast<Index>(network_.nodes.size());
    Builder builder(network_);
    const auto input = [&](Lowering& /*lowering*/, Operand operand, bool /*asks_for_value*/) {
      const Index variable = variables_.at(operand);
      const Range range = network_.nodes[variable].range;
      return range.is_fixed() ? Term::constant(range.low) : Term::of(variable);
    };
    Lowering lowering(rules, facts, builder, input, is_in_a_step_);
    for (const auto& [node, index] : step_of_) lower(node, folds_.steps[index], lowering);
    for (Step& step : folds_.steps) finish(step);
  }

  /// Of a fold's result, in the model's own network: its value, or else whether it has one.
  Term result(Lowering& lowering, Operand operand, bool asks_for_value) {
    const std::span<const Operand> operands = source_.operands_of(node_of(operand));
    const Index node = node_of(operands[0]);
    if (!first_nodes_.contains(node)) add_fold(node, lowering);
    return Term::of(first_nodes_[node] + (asks_for_value ? node_of(operands[1])
                                                         : static_cast<Index>(FoldSource(source_, node).next.size())));
  }

 private:
  /// A real's bounds leave room for the network, which may round otherwise than the declaration does.
  static Node node_like(const Fact& fact, Kind kind) {
    return {.kind = kind,
            .is_whole = fact.is_whole,
            .range = fact.is_whole ? fact.range : fact.range.widened(0x1p16 * fact.size)};
  }

  Index add_variable(const Fact& fact) {
    network_.nodes.push_back({.is_whole = fact.is_whole, .range = fact.range});
    return static_cast<Index>(network_.nodes.size() - 1);
  }

  /// If the state can lose its value, one more place says whether it still has it.
  void add_inputs(Index node, const Facts::Fold& facts) {
    const FoldSource fold(source_, node);
    step_of_[node] = static_cast<Index>(folds_.steps.size());
    Step& step = folds_.steps.emplace_back();
    for (const Operand input : fold.inputs) step.inputs.push_back(variables_[input] = add_variable(facts_[input]));
    if (facts.results[0].may_lack_value) step.inputs.push_back(add_variable({.range = {0, 1}}));
    is_in_a_step_.resize(source_.nodes.size());
    std::vector<Operand>& outer = outer_inputs_.emplace_back();
    const auto is_computed = [&](Operand operand) {
      const Operation operation = source_.operation_of(operand);
      if (operation != Operation::variable && operation != Operation::fold_result) return facts_[operand].has_variables;
      outer.push_back(operand);
      return false;
    };
    for (const Index inner : nodes_below(source_, fold.next, is_computed)) is_in_a_step_[inner] = true;
    std::ranges::sort(outer);
    outer.erase(std::ranges::unique(outer).begin(), outer.end());
    for (const Operand operand : outer) {
      if (!variables_.contains(operand)) variables_[operand] = add_variable(facts_[operand]);
      step.outer_inputs.push_back(variables_[operand]);
    }
  }

  void lower(Index node, Step& step, Lowering& lowering) const {
    const FoldSource fold(source_, node);
    step.next = lowering.values(fold.next);
    if (step.inputs.size() > fold.inputs.size())
      step.next.push_back(lowering.have_values(fold.next, {Term::of(step.inputs.back())}));
  }

  void finish(Step& step) const {
    std::map<Index, std::size_t> readers;  // of all that the step reads
    for (std::vector<Term> open = step.next; !open.empty();) {
      const Term term = open.back();
      open.pop_back();
      if (term.is_constant() || readers[term.node]++ > 0) continue;
      open.insert(open.end(), network_.terms_of(term.node).begin(), network_.terms_of(term.node).end());
    }
    enum Origin : std::uint8_t { outside, item, state };
    std::unordered_map<Index, Origin> origins;
    for (const Index input : step.inputs) origins[input] = input == step.inputs[0] ? item : state;
    for (const auto& [node, count] : readers) {
      if (network_.is_variable(node)) continue;
      for (const Term& term : network_.terms_of(node)) origins[node] = std::max(origins[node], origins[term.node]);
      (origins[node] == outside ? step.shared_nodes : step.varying_nodes).push_back(node);
    }
    std::vector<std::vector<Term>> outputs;
    for (const Term& next : step.next) {
      const Index own = step.inputs[1 + outputs.size()];
      outputs.push_back({next});
      const bool is_sum = next.is_linear() && network_.nodes[next.node].kind == Kind::sum && readers[next.node] == 1;
      const std::span<const Term> terms = is_sum ? network_.terms_of(next.node) : std::span(&next, 1);
      const auto is_kept = [&](const Term& term) {
        return term.node == own && term.is_linear() && term.weight * (is_sum ? next.weight : 1) == 1;
      };
      const bool is_added = readers[own] == 1 && std::ranges::any_of(terms, is_kept);
      const bool is_by_item =
          std::ranges::count(terms, state, [&](const Term& term) { return origins[term.node]; }) == 1;
      step.changes.push_back(!is_added    ? Step::Change::any
                             : is_by_item ? Step::Change::added_by_item
                                          : Step::Change::added);
      if (!is_added || !is_sum) continue;
      // The output's own sum does that node's work.
      outputs.back() = {Term::constant(next.offset)};
      for (const Term& term : terms) outputs.back().push_back(term.scaled(next.weight));
      readers[next.node] = 0;
    }
    std::vector<Index> computed = step.varying_nodes;
    std::erase_if(computed, [&](Index node) { return readers[node] == 0; });
    step.program =
        Program(network_, step.inputs, computed, [&](Index node) { return network_.terms_of(node); }, outputs);
  }

  void add_fold(Index node, Lowering& lowering) {
    const FoldSource fold(source_, node);
    const Facts::Fold& facts = facts_.folds().at(node);
    const Index step = step_of_.at(facts.original);
    std::vector<Term> terms = lowering.values(fold.starts);
    std::vector<Node> nodes;
    nodes.reserve(facts.results.size() + 1);
    for (const Fact& fact : facts.results) nodes.push_back(node_like(fact, Kind::fold));
    if (facts.results[0].may_lack_value) {
      terms.push_back(lowering.have_values(fold.starts));
      nodes.push_back(node_like({.range = {0, 1}}, Kind::fold));
    }
    for (const Operand operand : outer_inputs_[step]) terms.push_back(lowering.value(operand));
    Network& network = model_.network;
    const Index list = std::ranges::find(folds_.sets, fold.variable, &RouteSet::array)->first_list + fold.list;
    first_nodes_[node] = static_cast<Index>(network.nodes.size());
    for (Node& made : nodes) {
      made.first = static_cast<Index>(network.terms.size());
      made.count = static_cast<Index>(terms.size());
      made.rows = static_cast<Index>(folds_.all.size());
      network.nodes.push_back(made);
    }
    network.terms.insert(network.terms.end(), terms.begin(), terms.end());
    folds_.of_list[list].push_back(static_cast<Index>(folds_.all.size()));
    folds_.all.push_back({list, step, first_nodes_[node]});
  }

  Model& model_;
  Folds& folds_;
  Network& network_;  ///< of the steps
  Source source_;
  const Facts& facts_;
  std::map<Index, Index> step_of_;                  ///< by the first fold that has it
  std::unordered_map<Operand, Index> variables_;    ///< of the steps' network
  std::vector<std::vector<Operand>> outer_inputs_;  ///< by step
  std::vector<bool> is_in_a_step_;
  std::unordered_map<Index, Index> first_nodes_;  ///< by fold
};

}  // namespace declared
