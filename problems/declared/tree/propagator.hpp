#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include "../model.hpp"
#include "fold_bounds.hpp"
#include "small_repeats.hpp"

namespace declared {

/// Brings the domains in line with each other. A change goes up to the nodes that read it, and if the propagator
/// narrows, down to the operands. After a function has returned false, undo to a mark.
class Propagator {
 public:
  Propagator(const Model& model, bool narrows)
      : model_(model),
        network_(model.network),
        narrows_(narrows),
        domains_(network_),
        is_queued_(network_.nodes.size()),
        fold_bounds_(model.folds),
        small_at_(network_.nodes.size(), none) {
    for (Index node = network_.variables; narrows && node < network_.nodes.size(); ++node) {
      std::optional<SmallRepeats> small = network_.nodes[node].kind == Kind::repeats
                                              ? SmallRepeats::of(network_, network_.terms_of(node))
                                              : std::nullopt;
      if (!small) continue;
      small_at_[node] = static_cast<Index>(small_repeats_.size());
      small_repeats_.push_back(std::move(*small));
    }
  }

  [[nodiscard]] const Domains& domains() const { return domains_; }
  void undo_to(Domains::Mark mark) { domains_.undo_to(mark); }

  /// The index of the constraint that has failed last; `none` if it is not known, or the cost.
  [[nodiscard]] Index culprit() const { return culprit_; }
  [[nodiscard]] const Constraint& constraint(Index index) const {
    const std::size_t stated = network_.constraints.size();
    return index < stated ? network_.constraints[index] : model_.implied[index - stated];
  }

  bool start() {
    std::vector<Index> watched;
    domains_.takes_slight_gains = true;
    for (Index index = 0; index < network_.constraints.size() + model_.implied.size(); ++index) {
      const Term& distance = constraint(index).distance;
      // Even the textbook's search knows the given digits of a sudoku.
      if (!enforce(index, narrows_ || network_.is_variable(distance.node))) return false;
      if (domains_.range_of(distance).high > 0) watched.push_back(index);
    }
    domains_.takes_slight_gains = false;
    watchers_ = Lists<Index>(network_.nodes.size(), [&](const auto& add) {
      for (const Index index : watched) add(constraint(index).distance.node, index);
    });
    for (const Fold& fold : model_.folds.all) enqueue(fold.first_node);
    const bool holds = settle();
    domains_.forget_trail();
    return holds;
  }

  bool assign(Index variable, double value) {
    culprit_ = domains_.reason_for(variable);
    domains_.reason = none;
    if (!domains_.has(variable, value) || !domains_.restrict(variable, {value, value})) return false;
    if (const RouteSet* set = model_.folds.set_with(variable)) {
      // The last list has grown, or the one before it has ended.
      const std::size_t lists = RoutesSoFar(*set, domains_).lists.size();
      for (std::size_t list = std::max<std::size_t>(lists, 2) - 2; list < lists; ++list) {
        for (const Index fold : model_.folds.of_list[set->first_list + list])
          enqueue(model_.folds.all[fold].first_node);
      }
    }
    return settle();
  }

  /// These two leave their consequences to `propagate` or `limit_cost`.
  bool narrow(Index variable, Range values) { return domains_.restrict(variable, values); }
  bool exclude(Index variable, double value) { return domains_.remove(variable, value); }
  bool propagate() { return settle(); }

  /// The greatest cost that beats this one.
  [[nodiscard]] double cost_below(double cost) const {
    if (!std::isfinite(cost)) return cost;
    if (network_.is_whole(network_.cost)) return std::ceil(cost) - 1;
    return cost - std::max(1e-12 * std::abs(cost), std::numeric_limits<double>::min());
  }

  bool limit_cost(double most) {
    culprit_ = domains_.reason = none;
    domains_.takes_slight_gains = true;
    const bool holds = domains_.restrict(network_.cost, Range::at_most(most));
    domains_.takes_slight_gains = false;
    return holds && settle();
  }

  std::uint64_t work = 0;  ///< the terms that it has looked at

 private:
  struct Queue {
    std::vector<Index> nodes;
    std::size_t next = 0;
  };

  bool enforce(Index index, bool narrows) {
    culprit_ = domains_.reason = index;
    const Term& distance = constraint(index).distance;
    return domains_.range_of(distance).low <= 0 && (!narrows || domains_.restrict(distance, Range::at_most(0)));
  }

  /// Nodes with few operands go first, so that a long one is revised less often.
  void enqueue(Index node) {
    if (std::exchange(is_queued_[node], 1) == 0) queues_[network_.nodes[node].count <= 3 ? 0 : 1].nodes.push_back(node);
  }

  /// `none` if there is none.
  Index dequeue() {
    Queue& queue = queues_[queues_[0].nodes.empty() ? 1 : 0];
    if (queue.nodes.empty()) return none;
    const Index node = queue.nodes[queue.next++];
    if (queue.next == queue.nodes.size()) {
      queue.nodes.clear();
      queue.next = 0;
    }
    is_queued_[node] = 0;
    return node;
  }

  bool settle() {
    std::int64_t allowance = 100'000 + 20 * static_cast<std::int64_t>(network_.terms.size());
    bool holds = announce(none);
    for (Index node = none; holds && allowance > 0 && (node = dequeue()) != none;) {
      allowance -= network_.nodes[node].count;
      holds = is_small_and_must_hold(node) ? revise_small_repeats(node) : revise(node, narrows_) && announce(node);
    }
    // x < y and y < x would narrow each other a billion times. One pass upwards still finds every wrong leaf.
    for (Index node = network_.variables; holds && allowance <= 0 && node < network_.nodes.size(); ++node) {
      holds = is_queued_[node] == 0 || (revise(node, false) && announce(node));
    }
    while (dequeue() != none) {
    }
    return holds;
  }

  /// Tells of the changes that revising a node has made.
  bool announce(Index revised) {
    while (!domains_.changed.empty()) {
      const Index node = domains_.changed.back();
      domains_.changed.pop_back();
      const Kind kind = network_.nodes[node].kind;
      if (node != revised && kind != Kind::variable && kind != Kind::fold) enqueue(node);
      for (const Index reader : model_.readers[node]) enqueue(reader);
      for (const Index index : watchers_[node]) {
        if (!enforce(index, narrows_)) return false;
      }
    }
    return true;
  }

  bool revise(Index index, bool narrows) {
    const Node& node = network_.nodes[index];
    const std::span<const Term> terms = network_.terms_of(node);
    culprit_ = domains_.reason_for(index);
    domains_.reason = none;
    if (node.kind == Kind::select) {
      const Range place = domains_.range_of(terms[0]);
      if (place.is_fixed()) return revise_alias(index, terms[1 + static_cast<std::size_t>(place.low)], narrows);
      if (narrows && domains_.is_listable(terms[0].node)) {
        domains_.reason = culprit_;
        const std::optional<std::size_t> reached = Select::revise(domains_, index, terms);
        work += reached.value_or(0) + 2;
        return reached.has_value();
      }
    }
    work += terms.size() + 2;
    if (ranges_.size() < terms.size()) {
      ranges_.resize(terms.size());
      values_.resize(terms.size());
    }
    bool is_fixed = true;
    for (std::size_t i = 0; i < terms.size(); ++i) {
      ranges_[i] = domains_.range_of(terms[i]);
      values_[i] = ranges_[i].low;
      is_fixed &= ranges_[i].is_fixed();
    }
    if (node.kind == Kind::fold) return revise_fold(model_.folds.all[node.rows], {ranges_.data(), terms.size()});
    return with_operation(network_, node, [&](const auto& operation) {
      if (is_fixed) {
        const double value = operation.value(Operands<double>(values_.data(), terms.size()));
        return domains_.has(index, value) && domains_.restrict(index, {value, value});
      }
      const Operands<Range> ranges(ranges_.data(), terms.size());
      // Narrowing finds a repeat or a mismatch sooner than the bounds would.
      const bool must_hold =
          narrows && (node.kind == Kind::repeats || node.kind == Kind::mismatch) && domains_[index].high == 0;
      const Range bounds = must_hold ? node.range : operation.bounds(ranges);
      if (!domains_.restrict(index, bounds)) return false;
      if (!narrows || (domains_[index] == bounds && domains_.holes(index) == 0)) return true;
      domains_.reason = culprit_;
      return operation.narrow({domains_, index, node.is_whole, node.first, domains_[index], terms, ranges});
    });
  }

  [[nodiscard]] bool is_small_and_must_hold(Index node) const {
    return small_at_[node] != none && domains_[node].high == 0;
  }

  /// It leaves nothing for itself to do, so its own changes do not queue it again.
  bool revise_small_repeats(Index node) {
    culprit_ = domains_.reason = domains_.reason_for(node);
    work += network_.nodes[node].count + 2;
    is_queued_[node] = 1;
    const bool holds = small_repeats_[small_at_[node]].narrow(domains_) && announce(node);
    is_queued_[node] = 0;
    return holds;
  }

  /// A lookup whose index is known need not look at the other entries.
  bool revise_alias(Index index, const Term& entry, bool narrows) {
    work += 4;
    if (!domains_.restrict(index, domains_.range_of(entry))) return false;
    domains_.reason = culprit_;
    return !narrows || domains_.restrict(entry, domains_[index]);
  }

  bool revise_fold(const Fold& fold, Operands<Range> operands) {
    Index node = fold.first_node;
    for (const Range range : fold_bounds_.of(fold, operands, domains_)) {
      culprit_ = domains_.reason_for(node);
      if (!domains_.restrict(node++, range)) return false;
    }
    return true;
  }

  const Model& model_;
  const Network& network_;
  bool narrows_;
  Domains domains_;
  Lists<Index> watchers_;  ///< by node: the constraints on it that its domain does not yet ensure
  std::array<Queue, 2> queues_;
  std::vector<std::uint8_t> is_queued_;
  FoldBounds fold_bounds_;
  std::vector<SmallRepeats> small_repeats_;
  std::vector<Index> small_at_;  ///< by node: its place among those, or `none`
  std::vector<Range> ranges_;
  std::vector<double> values_;
  Index culprit_ = none;
};

}  // namespace declared
