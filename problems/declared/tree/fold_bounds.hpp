#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "../routes/folds.hpp"
#include "domains.hpp"

namespace declared {

/// The genes of routes are set from the first to the last. This is how far that has come.
struct RoutesSoFar {
  RoutesSoFar(const RouteSet& set, const Domains& domains) : is_used(set.genes()) {
    for (Index at = 0; at < set.genes() && domains[set.first + at].is_fixed(); ++at) {
      const auto gene = static_cast<Index>(domains[set.first + at].low);
      is_used[gene] = true;
      gene < set.items ? lists.back().push_back(gene) : static_cast<void>(lists.emplace_back());
    }
    for (Index item = 0; item < set.items; ++item) {
      if (!is_used[item]) open.push_back(item);
    }
  }

  std::vector<bool> is_used;                 ///< by gene
  std::vector<std::vector<Index>> lists{1};  ///< only the last can still grow
  std::vector<Index> open;                   ///< the items that are in none
};

/// What a fold's last state can still be.
class FoldBounds {
 public:
  explicit FoldBounds(const Folds& folds) : folds_(folds), network_(folds.network), ranges_(network_.nodes.size()) {}

  std::span<const Range> of(const Fold& fold, Operands<Range> operands, const Domains& domains) {
    const Step& step = folds_.steps[fold.step];
    const RouteSet& set = *(std::ranges::upper_bound(folds_.sets, fold.list, {}, &RouteSet::first_list) - 1);
    const RoutesSoFar routes(set, domains);
    for (std::size_t i = 0; i < step.outer_inputs.size(); ++i) put(step.outer_inputs[i], operands[step.slots() + i]);
    compute(step.shared_nodes);
    state_.assign(operands.begin(), operands.begin() + std::ssize(step.next));
    const std::size_t list = fold.list - set.first_list;
    for (const double item : list < routes.lists.size() ? routes.lists[list] : std::vector<Index>()) {
      take(step, {item, item});
      for (std::size_t slot = 0; slot < state_.size(); ++slot) state_[slot] = range_of(step.next[slot]);
    }
    // Any number of the open items may follow.
    bool grows = list + 1 >= routes.lists.size();
    for (std::size_t left = routes.open.size(); left > 0 && std::exchange(grows, false); --left) {
      take(step, {static_cast<double>(routes.open.front()), static_cast<double>(routes.open.back())});
      for (std::size_t slot = 0; slot < state_.size(); ++slot) {
        const Range next = range_of(step.next[slot]);
        grows = grows || !state_[slot].contains(next);
        state_[slot] = state_[slot].joined(next);
      }
    }
    return state_;
  }

 private:
  /// A whole number must stay within its node's range, since it may index a table.
  void put(Index node, Range range) {
    const auto [low, high] = network_.nodes[node].range;
    ranges_[node] = network_.nodes[node].is_whole
                        ? Range{std::clamp(range.low, low, high), std::clamp(range.high, low, high)}
                        : range;
  }

  void take(const Step& step, Range item) {
    put(step.inputs[0], item);
    for (std::size_t slot = 0; slot < state_.size(); ++slot) put(step.inputs[1 + slot], state_[slot]);
    compute(step.varying_nodes);
  }

  void compute(std::span<const Index> nodes) {
    for (const Index node : nodes) {
      operands_.clear();
      values_.clear();
      for (const Term& term : network_.terms_of(node)) values_.push_back(operands_.emplace_back(range_of(term)).low);
      const bool is_fixed = std::ranges::all_of(operands_, &Range::is_fixed);
      const Node& own = network_.nodes[node];
      put(node, is_fixed ? Range::around({value_of(network_, own, values_)}) : bounds_of(network_, own, operands_));
    }
  }

  [[nodiscard]] Range range_of(const Term& term) const {
    constexpr double most_scanned = 64;
    if (term.is_linear()) return ranges_[term.node].scaled(term.weight, term.offset);
    if (term.is_constant() || ranges_[term.node].width() > most_scanned) return network_.range_of(term);
    Range all;
    for (int step = 0; step <= ranges_[term.node].width(); ++step)
      all = all.joined(Range::around({network_.value_at(term, ranges_[term.node].low + step)}));
    return all;
  }

  const Folds& folds_;
  const Network& network_;
  std::vector<Range> ranges_;  ///< by node
  std::vector<Range> state_;
  std::vector<Range> operands_;
  std::vector<double> values_;
};

}  // namespace declared
