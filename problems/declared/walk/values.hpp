#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include <metaopt/abi/changes.hpp>

#include "../operations/operations.hpp"
#include "../routes/trips.hpp"
#include "violations.hpp"
#include "wiring.hpp"

namespace declared {

/// The value of every node, as last kept and on trial. A change is passed on only as far as values change.
class Values {
 public:
  Values(const Model& model, const Wiring& wiring)
      : trips(model.folds),
        model_(model),
        network_(model.network),
        wiring_(wiring),
        cells_(network_.nodes.size()),
        touched_(network_.nodes.size() + 1),
        real_sums_(wiring.real_sums),
        counters_(wiring.counters),
        moved_items_(wiring.counted_items),
        violations_(network_) {
    // A node that nothing needs is never computed, but a fold that nothing needs may still index a table with it.
    for (Index node = 0; node < cells_.size(); ++node)
      cells_[node].kept = cells_[node].value = network_.nodes[node].range.low;
  }

  /// As last kept.
  double operator[](Index node) const { return cells_[node].kept; }
  [[nodiscard]] double kept(const Term& term) const {
    return term.is_constant() ? term.offset : network_.value_at(term, cells_[term.node].kept);
  }
  [[nodiscard]] double on_trial(Index node) const { return cells_[node].value; }
  [[nodiscard]] std::span<const Index> touched() const { return {touched_.data(), touched_count_}; }
  /// Between trials: whether another item of a `repeats` may have the same value.
  [[nodiscard]] bool may_repeat(Index node, const Term& item) const {
    return !wiring_.counts_repeats(node) || counters_[wiring_.counter_of(node, kept(item))] > 1;
  }
  Violations& violations() { return violations_; }
  [[nodiscard]] const Violations& violations() const { return violations_; }

  /// `value_of(variable)` is asked of each that follows from no others.
  template <class ValueOf>
  void reset(const ValueOf& value_of) {
    forget_trial();
    std::ranges::fill(counters_, 0);
    trips.read(value_of);
    for (const Index node : model_.order) {
      cells_[node].kept = cells_[node].value =
          model_.inputs_of(node).empty() ? value_of(node) : compute_from_nothing(node);
    }
    violations_.reset([&](const Term& distance) { return kept(distance); });
  }

  void forget_trial() {
    for (const Index node : touched()) cells_[node] = {cells_[node].kept, cells_[node].kept, 0};
    for (; !old_sums_.empty(); old_sums_.pop_back()) real_sums_[old_sums_.back().first] = old_sums_.back().second;
    for (const auto& [left, joined] : std::span(moved_items_).first(moved_count_)) {
      ++counters_[left];
      --counters_[joined];
    }
    moved_count_ = 0;
    for (; changed_lists_ > 0; --changed_lists_)
      trips.lists[old_lists_[changed_lists_ - 1].first].swap(old_lists_[changed_lists_ - 1].second);
    touched_count_ = 0;
    violations_.forget_trial();
  }

  /// After `forget_trial`, for a variable that follows from no others.
  void set(Index variable, double value) {
    cells_[variable].value = value;
    if (value != cells_[variable].kept) touch(variable);
  }

  /// Likewise. Its genes are then left as they were, and must not be set.
  void set_list(Index list, Items items) {
    if (std::ranges::equal(items, trips.lists[list])) return;
    old_lists_.resize(std::max(old_lists_.size(), changed_lists_ + 1));
    auto& [changed, old_items] = old_lists_[changed_lists_++];
    changed = list;
    old_items.assign(items.begin(), items.end());
    old_items.swap(trips.lists[list]);
    for (const Index fold : model_.folds.of_list[list]) {
      const Index first = model_.folds.all[fold].first_node;
      for (Index node = first; node < first + model_.folds.steps[model_.folds.all[fold].step].slots(); ++node) {
        if (wiring_.wires[node].update == Update::afresh) touch(node);
      }
    }
  }

  /// Between trials: has `trips` hold a fold's states as they were last kept.
  void recall(Index fold) { trips.run(fold, operands_of(network_.terms_of(model_.folds.all[fold].first_node))); }

  /// Passes on what was set.
  metaopt::abi::Changes::Trial finish_trial() {
    work_ = 0;
    for (const RouteSet& set : model_.folds.sets) {
      if (std::ranges::none_of(touched(), [&](Index node) { return set.has_gene(node); })) continue;
      trips.split(
          set, [&](Index gene) { return on_trial(gene); }, [&](Index list, Items items) { set_list(list, items); });
      work_ += set.genes();
    }
    for (std::size_t next = 0; next < touched_count_ || !waiting_.empty();) {
      Index node = none;
      if (next < touched_count_) {
        node = touched_[next++];
        if (wiring_.wires[node].waits) {
          waiting_.push_back(wiring_.wires[node].rank);
          std::ranges::push_heap(waiting_, std::greater());
          continue;
        }
      } else {
        std::ranges::pop_heap(waiting_, std::greater());
        node = model_.order[waiting_.back()];
        waiting_.pop_back();
      }
      update(node);
    }
    const auto work = static_cast<std::uint32_t>(work_ + 4 * touched_count_);
    return {{violations_.total_on_trial(), on_trial(network_.cost) + 0}, violations_.shifts(), work};
  }

  void keep() {
    for (const Index node : touched()) cells_[node] = {cells_[node].value, cells_[node].value, 0};
    old_sums_.clear();
    moved_count_ = changed_lists_ = touched_count_ = 0;
    violations_.keep();
  }

  Trips trips;

 private:
  using Use = Wiring::Use;
  using Update = Wiring::Update;

  struct Cell {
    double value = 0;
    double kept = 0;
    std::uint64_t is_touched = 0;
  };

  [[nodiscard]] double on_trial(const Term& term) const {
    return term.is_constant() ? term.offset : network_.value_at(term, cells_[term.node].value);
  }

  /// True the first time in a trial.
  bool touch(Index node) {
    if (std::exchange(cells_[node].is_touched, 1) != 0) return false;
    touched_[touched_count_++] = node;
    return true;
  }

  /// Without a branch, since whether a term has changed cannot be foreseen.
  void add(Index sum, double change, std::size_t& count) {
    Cell& cell = cells_[sum];
    const std::uint64_t changes = change != 0 ? 1 : 0;
    cell.value += change;
    touched_[count] = sum;
    count += changes & ~cell.is_touched;
    cell.is_touched |= changes;
  }

  double compute(Index node) {
    const std::span<const Term> inputs = model_.inputs_of(node);
    const Node& own = network_.nodes[node];
    if (own.kind == Kind::variable) return on_trial(inputs[0]);
    if (own.kind == Kind::select) return on_trial(inputs[1 + static_cast<std::size_t>(on_trial(inputs[0]))]);
    work_ += 2 * inputs.size() + (own.kind == Kind::mismatch ? network_.tables[own.rows].size / 2 : 0);
    if (own.kind == Kind::fold) return trips.value(node, own, operands_of(inputs));
    return value_of(network_, own, operands_of(inputs));
  }

  Operands<double> operands_of(std::span<const Term> terms) {
    if (operands_.size() < terms.size()) operands_.resize(terms.size());
    for (std::size_t i = 0; i < terms.size(); ++i) operands_[i] = on_trial(terms[i]);
    return {operands_.data(), terms.size()};
  }

  double compute_from_nothing(Index node) {
    if (wiring_.counts_repeats(node)) {
      const auto repeats = [&](const Term& item) { return counters_[wiring_.counter_of(node, kept(item))]++ > 0; };
      double count = 0;
      for (const Term& item : network_.terms_of(node)) count += repeats(item) ? 1 : 0;
      return count;
    }
    if (wiring_.wires[node].update != Update::real_sum) return compute(node);
    ExactSum& sum = real_sums_[wiring_.wires[node].store];
    sum.clear();
    for (const Term& term : network_.terms_of(node)) sum.replace(0, kept(term));
    return sum.value();
  }

  [[gnu::always_inline]] void update(Index node) {
    const Wiring::Wires& wires = wiring_.wires[node];
    if (wires.update != Update::directly)
      cells_[node].value = wires.update == Update::afresh ? compute(node) : real_sums_[wires.store].value();
    const double before = cells_[node].kept;
    const double now = cells_[node].value;
    if (now == before) return;
    // They are used only where the node has few values.
    const auto left = static_cast<std::int64_t>(std::min(before - wires.low, 0x1p62));
    const auto reached = static_cast<std::int64_t>(std::min(now - wires.low, 0x1p62));
    std::size_t count = touched_count_;
    const std::span<const Wiring::Step> steps = wiring_.steps[node];
    for (const auto& [cells, weight, sum] : steps) add(sum, weight * (cells[reached] - cells[left]), count);
    if (wires.first_jump != none) {
      for (const auto& [weight, sum] : wiring_.jumps[wires.first_jump + left]) add(sum, -weight, count);
      for (const auto& [weight, sum] : wiring_.jumps[wires.first_jump + reached]) add(sum, weight, count);
    }
    const std::span<const Wiring::Item> items = wiring_.items[node];
    for (const auto& [first, repeats] : items) add(repeats, move_item(first + left, first + reached), count);
    touched_count_ = count;
    const std::span<const Use> uses = wiring_.uses[node];
    work_ += steps.size() + 2 * (items.size() + uses.size());
    for (const Use& use : uses) {
      const Term& term = use.term;
      const double old_term =
          use.cells != nullptr ? term.offset + term.weight * use.cells[left] : network_.value_at(term, before);
      const double new_term =
          use.cells != nullptr ? term.offset + term.weight * use.cells[reached] : network_.value_at(term, now);
      if (use.role == Use::As::constraint) {
        violations_.change(use.target, old_term, new_term);
      } else if (new_term != old_term) {
        pass_on(use, old_term, new_term);
      }
    }
  }

  void pass_on(const Use& use, double old_term, double new_term) {
    const bool is_first = touch(use.target);
    if (use.role == Use::As::whole_sum) {
      cells_[use.target].value += new_term - old_term;
    } else if (use.role == Use::As::real_sum) {
      const Index store = wiring_.wires[use.target].store;
      if (is_first) old_sums_.emplace_back(store, real_sums_[store]);
      real_sums_[store].replace(old_term, new_term);
    } else if (use.role == Use::As::repeats) {
      cells_[use.target].value +=
          move_item(wiring_.counter_of(use.target, old_term), wiring_.counter_of(use.target, new_term));
    }
  }

  /// From one counter to another. Returns the repeats that this adds.
  int move_item(std::size_t left, std::size_t joined) {
    moved_items_[moved_count_++] = {left, joined};
    return (counters_[joined]++ > 0 ? 1 : 0) - (--counters_[left] > 0 ? 1 : 0);
  }

  const Model& model_;
  const Network& network_;
  const Wiring& wiring_;
  std::vector<Cell> cells_;
  std::vector<Index> touched_;  ///< with room for one more than can be
  std::size_t touched_count_ = 0;
  std::vector<Index> waiting_;  ///< a heap of ranks
  std::vector<ExactSum> real_sums_;
  std::vector<std::pair<Index, ExactSum>> old_sums_;
  std::vector<std::int32_t> counters_;                            ///< of the items of each `repeats`, by value
  std::vector<std::pair<std::size_t, std::size_t>> moved_items_;  ///< the first `moved_count_` count
  std::size_t moved_count_ = 0;
  std::vector<std::pair<Index, std::vector<Index>>> old_lists_;  ///< the first `changed_lists_` count
  std::size_t changed_lists_ = 0;
  std::vector<double> operands_;
  Violations violations_;
  std::size_t work_ = 0;
};

}  // namespace declared
