#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

#include <metaopt/rng.hpp>

#include "../model.hpp"

namespace declared {

/// Ways to choose the variables that are set again.
class Ruins {
  using Rng = metaopt::Rng;

 public:
  enum class Way : std::uint8_t { random, segment, related, same_values, near_values };
  static constexpr std::size_t ways = 5;

  explicit Ruins(const Model& model) : model_(model), marks_(model.network.nodes.size()) {
    const auto add_scope = [&](std::vector<Index> variables) {
      std::erase_if(variables, [&](Index variable) {
        return model.follows(variable) || variable == model.network.cost.node || (*model.limits)[variable].is_fixed();
      });
      std::ranges::sort(variables);
      variables.erase(std::ranges::unique(variables).begin(), variables.end());
      if (variables.size() > 2 && std::ranges::count(scopes, variables) == 0) scopes.push_back(std::move(variables));
    };
    const auto run_of = [](Index first, Index size) {
      std::vector<Index> variables(size);
      std::iota(variables.begin(), variables.end(), first);
      return variables;
    };
    std::vector<Index> searched;
    for (const Phase& phase : model.phases)
      searched.insert(searched.end(), phase.variables.begin(), phase.variables.end());
    add_scope(std::move(searched));
    if (scopes.empty()) add_scope(run_of(0, model.network.variables));
    constexpr std::size_t most_scopes = 5;
    for (const Array& array : model.arrays) {
      if (scopes.size() < most_scopes && array.size > 4) add_scope(run_of(array.first, array.size));
    }
  }

  /// Puts about `count` of a scope's variables at its front, and returns how many.
  std::size_t choose(Way way, std::vector<Index>& scope, std::size_t count, std::span<const double> values, Rng& rng) {
    const auto value_of = [&](Index variable) { return values[variable]; };
    if (way == Way::segment) {
      // Two stretches, so that something can go from the one to the other.
      std::ranges::rotate(scope, scope.begin() + static_cast<std::ptrdiff_t>(rng.below(scope.size())));
      const std::span rest = std::span(scope).subspan(rng.chance(0.5) ? count : count / 2);
      std::ranges::rotate(rest, rest.begin() + static_cast<std::ptrdiff_t>(rng.below(rest.size() + 1)));
      return count;
    }
    rng.shuffle(std::span(scope));
    if (way == Way::related) {
      mark_related(scope, count, rng);
      return std::ranges::stable_partition(scope, [&](Index variable) { return marks_[variable] == mark_ + 1; })
                 .begin() -
             scope.begin();
    }
    if (way == Way::near_values) {
      const double middle = value_of(scope[0]);
      std::ranges::stable_sort(scope, {}, [&](Index variable) { return std::abs(value_of(variable) - middle); });
    } else if (way == Way::same_values) {
      const Rng lots(rng.bits());
      std::ranges::stable_sort(scope, {}, [&](Index variable) {
        return lots.fork(static_cast<std::uint64_t>(static_cast<std::int64_t>(value_of(variable)))).bits();
      });
    }
    return count;
  }

  /// Sets of variables that decide all others, or nearly. Those outside the one in use are always set again.
  std::vector<std::vector<Index>> scopes;

 private:
  /// Spreads from a variable through the nodes, and through those with few neighbours first.
  void mark_related(std::span<const Index> scope, std::size_t count, Rng& rng) {
    mark_ += 3;
    for (const Index variable : scope) marks_[variable] = mark_;
    heap_.clear();
    const auto add = [&](Index node, double distance) {
      if (node == none || marks_[node] > mark_) return;
      heap_.emplace_back(-distance * rng.uniform(0.5, 1.5), node);
      std::ranges::push_heap(heap_);
    };
    for (std::size_t next = 0; count > 0;) {
      while (heap_.empty()) add(scope[next++], 1);
      std::ranges::pop_heap(heap_);
      const auto [nearness, node] = heap_.back();
      heap_.pop_back();
      if (marks_[node] > mark_) continue;
      count -= marks_[node] == mark_ ? 1 : 0;
      marks_[node] = mark_ + (marks_[node] == mark_ ? 1 : 2);
      const std::span<const Term> terms = model_.network.terms_of(node);
      const std::span<const Index> readers = model_.readers[node];
      for (const Term& term : terms) add(term.node, static_cast<double>(terms.size()) - nearness);
      for (const Index reader : readers) add(reader, static_cast<double>(readers.size()) - nearness);
    }
  }

  const Model& model_;
  std::vector<std::uint64_t> marks_;  ///< by node: `mark_` in the scope, 1 more if it is chosen, 2 if only passed
  std::uint64_t mark_ = 0;
  std::vector<std::pair<double, Index>> heap_;
};

}  // namespace declared
