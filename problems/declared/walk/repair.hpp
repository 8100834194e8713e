#pragma once

#include <algorithm>
#include <vector>

#include <metaopt/rng.hpp>

#include "../genes.hpp"
#include "../routes/trips.hpp"

namespace declared {

/// Mends what presolve has understood, and what crossover would hardly ever get right: rules on single variables,
/// groups, circuits and definitions. A feasible genome stays feasible, and gets no worse.
class Repair {
  using Rng = metaopt::Rng;

 public:
  explicit Repair(const Model& model) : model_(model), network_(model.network), limits_(*model.limits) {
    std::vector<bool> is_needed(network_.nodes.size());
    for (const Ordering& ordering : model.orderings)
      std::fill_n(is_needed.begin() + ordering.first, ordering.size, true);
    for (Index variable = 0; variable < network_.variables; ++variable) {
      const bool is_limited = limits_[variable] != network_.nodes[variable].range || limits_.holes(variable) > 0;
      if (is_limited && !is_needed[variable] && !model.follows(variable)) limited_.push_back(variable);
      has_given_items_ = has_given_items_ || (is_needed[variable] && limits_[variable].is_fixed() && is_limited);
      is_needed[variable] = model.follows(variable);
    }
    for (const std::optional<Term>& definition : model.definitions)
      Network::mark(is_needed, definition.value_or(Term()));
    network_.mark_operands(is_needed);
    std::ranges::copy_if(model.order, std::back_inserter(derived_),
                         [&](Index node) { return is_needed[node] && !model.inputs_of(node).empty(); });
  }

  [[nodiscard]] bool has_work() const {
    return !limited_.empty() || !derived_.empty() || !model_.groups.empty() || has_given_items_ ||
           std::ranges::any_of(model_.orderings, &Ordering::is_circuit);
  }

  void mend(void* genome, const Genes& genes, Rng& rng) const {
    std::vector<double> values(derived_.empty() ? network_.variables : network_.nodes.size());
    for (Index variable = 0; variable < network_.variables; ++variable) values[variable] = genes.read(genome, variable);
    for (const Index variable : limited_) bring_within_limits(variable, values[variable], rng);
    for (const Group& group : model_.groups) choose_one(group, values, rng);
    for (const Ordering& ordering : model_.orderings) {
      const std::span<double> items = std::span(values).subspan(ordering.first, ordering.size);
      if (has_given_items_) place_given_items(ordering, items);
      if (ordering.is_circuit) join_rounds(items, ordering.least);
    }
    derive(values);
    for (Index variable = 0; variable < network_.variables; ++variable) genes.write(genome, variable, values[variable]);
  }

 private:
  void bring_within_limits(Index variable, double& value, Rng& rng) const {
    if (limits_.has(variable, value)) return;
    const Range range = model_.exact_limits(variable);
    if (!network_.nodes[variable].is_whole) {
      value = std::clamp(value, range.low, range.high);
      return;
    }
    value = range.low + static_cast<double>(rng.below(static_cast<std::size_t>(range.width()) + 1));
    while (!limits_.has(variable, value)) ++value;
  }

  /// One of those that are 1, or else of those that may be.
  void choose_one(const Group& group, std::vector<double>& values, Rng& rng) const {
    Index chosen = none;
    double best = 0;
    for (const Index member : group.members) {
      const Range limits = limits_[member];
      const double merit = limits.high == 0 || (group.may_be_empty && values[member] == 0)
                               ? 0
                               : 1 + limits.low + values[member] + rng.uniform();
      if (merit > best) chosen = member;
      best = std::max(best, merit);
    }
    for (const Index member : group.members) values[member] = member == chosen ? 1 : 0;
  }

  void place_given_items(const Ordering& ordering, std::span<double> items) const {
    for (Index item = 0; item < ordering.size; ++item) {
      const Range given = limits_[ordering.first + item];
      if (given.is_fixed() && items[item] != given.low) std::swap(items[item], *std::ranges::find(items, given.low));
    }
  }

  /// Exchanging the successors of places on two rounds makes one round of them.
  static void join_rounds(std::span<double> successors, double least) {
    std::vector<bool> is_joined(successors.size());
    for (std::size_t first = 0; first < successors.size(); ++first) {
      if (is_joined[first]) continue;
      for (std::size_t at = first; !is_joined[at]; at = static_cast<std::size_t>(successors[at] - least))
        is_joined[at] = true;
      std::swap(successors[0], successors[first]);
    }
  }

  void derive(std::vector<double>& values) const {
    std::vector<double> operands;
    Trips trips(model_.folds);
    trips.read([&](Index gene) { return values[gene]; });
    for (const Index node : derived_) {
      operands.clear();
      for (const Term& term : model_.inputs_of(node))
        operands.push_back(term.is_constant() ? term.offset : network_.value_at(term, values[term.node]));
      const Node& own = network_.nodes[node];
      values[node] = own.kind == Kind::variable ? operands[0]
                     : own.kind == Kind::fold   ? trips.value(node, own, operands)
                                                : value_of(network_, own, operands);
    }
  }

  const Model& model_;
  const Network& network_;
  const Domains& limits_;
  std::vector<Index> limited_;  ///< variables
  std::vector<Index> derived_;  ///< the definitions and what they read, in order
  bool has_given_items_ = false;
};

}  // namespace declared
