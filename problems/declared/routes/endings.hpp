#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "../walk/solution.hpp"

namespace declared {

/// The way from the last states of one list's folds to the score.
struct Ending {
  std::vector<Index> inputs;     ///< the nodes of those states
  std::vector<Term> costs;       ///< the parts of the cost that depend on them
  std::vector<Term> violations;  ///< likewise
  Program program;               ///< gives the sums of those two
  Index kind = 0;                ///< the first list that is scored just as this one is
  bool is_joint = false;         ///< other lists have a say in what it adds
  bool feeds_folds = false;      ///< so its program is of no use
  bool has_any_order = true;     ///< no fold can tell the order of its items
  Index load = none;             ///< a node that adds up the items, and has a limit
};

/// What all searches share that insert items into the model's first routes.
class RouteGround {
 public:
  explicit RouteGround(const Model& model)
      : set(model.folds.sets.front()), ground(model, genes_of(model)), model_(model), network_(model.network) {
    readers_ = Lists<Index>(network_.nodes.size(), [&](const auto& add) {
      for (const Index node : model.order) {
        for (const Term& term : model.inputs_of(node)) {
          if (!term.is_constant()) add(term.node, node);
        }
      }
    });
    costs_ = Lists<Term>(network_.nodes.size(), [&](const auto& add) { open_sums(network_.cost, add); });
    violations_ = Lists<Term>(network_.nodes.size(), [&](const auto& add) {
      for (const Constraint& constraint : network_.constraints) open_sums(constraint.distance, add);
    });
    std::map<std::vector<double>, Index> kinds;
    for (Index list = 0; list < set.lists; ++list) {
      Ending& ending = endings.emplace_back(ending_of(list));
      ending.kind = ending.feeds_folds ? list : kinds.emplace(signature_of(list), list).first->second;
      has_several_kinds = has_several_kinds || ending.kind > 0;
    }
  }

  const RouteSet& set;
  Ground ground;  ///< for the other variables
  std::vector<Ending> endings;
  bool has_several_kinds = false;

 private:
  static std::vector<bool> genes_of(const Model& model) {
    std::vector<bool> is_gene(model.network.variables);
    std::fill_n(is_gene.begin() + model.folds.sets[0].first, model.folds.sets[0].genes(), true);
    return is_gene;
  }

  /// So that a sum over all lists is no part of any one's program. A few levels do for that.
  template <class Add>
  void open_sums(const Term& term, const Add& add, int levels = 4) const {
    if (term.is_constant()) return;
    const Kind kind = network_.nodes[term.node].kind;
    if (!term.is_linear() || (kind != Kind::sum && kind != Kind::total) || levels == 0) return add(term.node, term);
    for (const Term& inner : network_.terms_of(term.node)) open_sums(inner.scaled(term.weight), add, levels - 1);
  }

  [[nodiscard]] Ending ending_of(Index list) const {
    Ending ending;
    for (const Index index : model_.folds.of_list[list]) {
      Index node = model_.folds.all[index].first_node;
      for (const Step::Change change : model_.folds.steps[model_.folds.all[index].step].changes) {
        const bool is_limited = (*model_.limits)[node].high < network_.nodes[node].range.high;
        if (change == Step::Change::added_by_item && is_limited && ending.load == none) ending.load = node;
        ending.has_any_order = ending.has_any_order && change == Step::Change::added_by_item;
        ending.inputs.push_back(node++);
      }
    }
    std::set<Index> reached(ending.inputs.begin(), ending.inputs.end());
    std::vector<Index> nodes = ending.inputs;
    for (std::size_t next = 0; next < nodes.size(); ++next) {
      for (const Index reader : readers_[nodes[next]]) {
        ending.feeds_folds = ending.feeds_folds || network_.nodes[reader].kind == Kind::fold;
        if (reached.insert(reader).second) nodes.push_back(reader);
      }
    }
    const std::span computed = std::span(nodes).subspan(ending.inputs.size());
    std::ranges::sort(computed, {}, [&](Index node) { return ground.wiring.wires[node].rank; });
    std::set<Index> needed;
    for (const Index node : nodes) {
      ending.costs.insert(ending.costs.end(), costs_[node].begin(), costs_[node].end());
      ending.violations.insert(ending.violations.end(), violations_[node].begin(), violations_[node].end());
      if (!costs_[node].empty() || !violations_[node].empty()) needed.insert(node);
    }
    std::vector<Index> program;
    for (auto node = computed.rbegin(); node != computed.rend() && !ending.feeds_folds; ++node) {
      if (!needed.contains(*node)) continue;
      program.push_back(*node);
      for (const Term& term : model_.inputs_of(*node)) {
        ending.is_joint = ending.is_joint ||
                          (!term.is_constant() && !network_.is_variable(term.node) && !reached.contains(term.node));
        needed.insert(term.node);
      }
    }
    std::ranges::reverse(program);
    ending.program = Program(
        network_, ending.inputs, program, [&](Index node) { return model_.inputs_of(node); },
        std::array{ending.violations, ending.costs});
    return ending;
  }

  [[nodiscard]] std::vector<double> signature_of(Index list) const {
    std::vector<double> signature = endings[list].program.signature();
    for (const Index fold : model_.folds.of_list[list]) {
      signature.push_back(model_.folds.all[fold].step);
      for (const auto& [node, shape, weight, offset] : network_.terms_of(model_.folds.all[fold].first_node))
        signature.insert(signature.end(), {static_cast<double>(node), static_cast<double>(shape), weight, offset});
    }
    return signature;
  }

  const Model& model_;
  const Network& network_;
  Lists<Index> readers_;
  Lists<Term> costs_;       ///< by node
  Lists<Term> violations_;  ///< likewise
};

}  // namespace declared
