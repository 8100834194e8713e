#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "../model.hpp"
#include "fold_bounds.hpp"

namespace declared {

/// Which variable to set next, and in which order to try its values. It depends on the domains alone.
class Branching {
 public:
  /// The textbook takes the variables as they were declared, and the values upwards.
  Branching(const Model& model, bool is_textbook, bool skips_auxiliaries = false)
      : model_(model), network_(model.network), is_textbook_(is_textbook), skips_auxiliaries_(skips_auxiliaries) {
    if (is_textbook) return;
    goes_down_.resize(network_.variables);
    for (Index variable = 0; variable < network_.variables; ++variable) {
      const Harms harms = model.harms[variable];
      goes_down_[variable] = (harms.of_fall & ~harms.of_rise & Harms::cost) != 0;
    }
    for (const Group& group : model.groups) {
      for (const Index member : group.members) goes_down_[member] = goes_down_[member] || !group.may_be_empty;
    }
    phase_of_.resize(network_.variables, nullptr);
    for (const Phase& phase : model.phases) {
      for (const Index variable : phase.variables) {
        if (phase_of_[variable] != nullptr) continue;
        phase_of_[variable] = &phase;
        goes_down_[variable] = phase.value == Phase::Given::Value::greatest;
      }
    }
    const Term& cost = network_.cost;
    const bool is_sum = cost.is_linear() && network_.nodes[cost.node].kind == Kind::sum;
    prices_ = Lists<Term>(network_.variables, [&](const auto& add) {
      for (const Term& term : is_sum ? network_.terms_of(cost.node) : std::span(&cost, 1)) {
        if (network_.is_variable(term.node) && !term.is_linear()) add(term.node, term.scaled(is_sum ? cost.weight : 1));
      }
    });
  }

  /// As the phases say, and then the one with the fewest values; one that follows from others comes last. All before
  /// `first_open` are fixed.
  [[nodiscard]] Index next_variable(const Domains& domains, Index first_open) const {
    if (const Index next = is_textbook_ ? none : next_in_phases(domains); next != none) return next;
    const auto is_passed = [&](Index variable) {
      return domains[variable].is_fixed() || (skips_auxiliaries_ && model_.is_auxiliary[variable]);
    };
    while (skips_auxiliaries_ && is_passed(first_open)) ++first_open;
    Index best = first_open;
    std::pair least(true, infinity);
    for (Index variable = first_open; !is_textbook_ && variable < network_.variables; ++variable) {
      if (is_passed(variable)) continue;
      const std::pair own(model_.follows(variable), domains.size(variable));
      if (own >= least) continue;
      least = own;
      best = variable;
      if (least == std::pair(false, 2.0)) break;
    }
    return best;
  }

  [[nodiscard]] Index next_in_phases(const Domains& domains) const {
    for (const Phase& phase : model_.phases) {
      if (const Index next = next_in(phase, domains); next != none) return next;
    }
    return none;
  }

  /// Whether its first value may be another than an end.
  [[nodiscard]] bool sorts_values(Index variable) const {
    return phase_of_[variable] != nullptr ? phase_of_[variable]->value == Phase::Given::Value::median
                                          : !prices_[variable].empty();
  }

  [[nodiscard]] bool goes_down(Index variable) const { return !is_textbook_ && goes_down_[variable]; }

  /// Appends the values of a listable variable or of a gene of routes, the cheapest first.
  void list_values(const Domains& domains, Index variable, std::vector<std::int32_t>& all) const {
    if (const RouteSet* set = model_.folds.set_with(variable)) {
      // The separators are all the same, so they come in order.
      const RoutesSoFar routes(*set, domains);
      all.insert(all.end(), routes.open.begin(), routes.open.end());
      if (routes.lists.size() < set->lists)
        all.push_back(static_cast<std::int32_t>(set->items + routes.lists.size() - 1));
      return;
    }
    const std::size_t first = all.size();
    domains.for_each_value(variable, [&](double value) { all.push_back(static_cast<std::int32_t>(value)); });
    const std::span values = std::span(all).subspan(first);
    if (goes_down(variable)) std::ranges::reverse(values);
    if (is_textbook_ || !sorts_values(variable)) return;
    if (phase_of_[variable] != nullptr) {
      const double median = values[(values.size() - 1) / 2];
      return static_cast<void>(
          std::ranges::stable_sort(values, {}, [&](double value) { return std::abs(value - median); }));
    }

    std::ranges::stable_sort(values, {}, [&](std::int32_t value) {
      double price = 0;
      for (const Term& term : prices_[variable]) price += network_.value_at(term, value);
      return price;
    });
  }

 private:
  static Index next_in(const Phase& phase, const Domains& domains) {
    using Order = Phase::Given::Variable;
    std::pair best(infinity, none);
    for (const Index variable : phase.variables) {
      if (domains[variable].is_fixed()) continue;
      if (phase.variable == Order::first) return variable;
      const double key = phase.variable == Order::least_value      ? domains[variable].low
                         : phase.variable == Order::greatest_value ? -domains[variable].high
                         : phase.variable == Order::most_values    ? -domains.size(variable)
                                                                   : domains.size(variable);
      if (key < best.first) best = {key, variable};
    }
    return best.second;
  }

  const Model& model_;
  const Network& network_;
  bool is_textbook_;
  bool skips_auxiliaries_;
  std::vector<bool> goes_down_;
  std::vector<const Phase*> phase_of_;  ///< by variable: the first that has it
  Lists<Term> prices_;                  ///< by variable: its own terms in the cost, unless they are linear
};

}  // namespace declared
