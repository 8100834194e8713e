#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <tuple>
#include <vector>

#include "builder.hpp"
#include "cases.hpp"
#include "pushes.hpp"

namespace declared {

/// Finds the variables whose values follow from others. A move would hardly ever hit the one value that fits.
class Definitions {
 public:
  /// The variables that are marked as given get none.
  Definitions(Model& model, Builder& builder, std::vector<bool> is_given)
      : model_(model),
        network_(model.network),
        limits_(*model.limits),
        builder_(builder),
        is_taken_(std::move(is_given)) {
    is_taken_.resize(network_.variables);
  }

  void find(Index stated_nodes) {
    for (const Ordering& ordering : model_.orderings)
      std::fill_n(is_taken_.begin() + ordering.first, ordering.size, true);
    for (const Group& group : model_.groups) {
      for (const Index member : group.members) is_taken_[member] = true;
    }
    for (Index variable = 0; variable < network_.variables; ++variable) {
      const Range range = model_.exact_limits(variable);
      if (!is_taken_[variable] && range.is_fixed()) define(variable, Term::constant(range.low));
    }
    define_by_cases();
    is_spent_.resize(stated_nodes);
    // What the network does not hold may want a variable to be anything.
    if (model_.is_complete) define_by_pushes();
    for (Index node = network_.variables; node < stated_nodes; ++node) {
      const bool is_equation = network_.nodes[node].kind == Kind::sum && model_.exact_limits(node).is_fixed();
      if (is_equation && !is_spent_[node]) define_by_equation(node);
    }
  }

 private:
  void define(Index variable, const Term& definition) {
    model_.definitions.resize(network_.variables);
    model_.definitions[variable] = builder_.clamped(definition, model_.exact_limits(variable));
    is_taken_[variable] = true;
  }

  /// The value at which the sum is `bound`, where the variable `resting`, if any, is at `rest`.
  Term solved(Index variable, Index sum, double bound, bool rounds_up, Index resting = none, double rest = 0) {
    std::vector<Term> terms{Term::constant(bound)};
    double weight = 0;
    for (const Term& term : network_.terms_of(sum)) {
      if (term.node == variable) weight = term.weight;
      if (term.node != variable)
        terms.push_back(term.node == resting ? Term::constant(-term.weight * rest) : term.scaled(-1));
    }
    const Term needed = builder_.sum(std::move(terms));
    if (!network_.nodes[variable].is_whole || std::abs(weight) == 1) return needed.scaled(1 / weight);
    const double sign = rounds_up ? -1 : 1;
    return builder_.apply(Kind::floor_divide, {needed.scaled(sign), Term::constant(weight)}).scaled(sign);
  }

  void define_by_cases() {
    std::vector<Index> group_of(network_.variables, none);
    for (Index group = 0; group < model_.groups.size(); ++group) {
      for (const Index member : model_.groups[group].members) group_of[member] = group;
    }
    std::ranges::stable_sort(model_.cases, {}, &Case::variable);
    for (std::span<const Case> open = model_.cases; !open.empty();) {
      const std::span<const Case> own = std::ranges::equal_range(open, open[0].variable, {}, &Case::variable);
      open = open.subspan(own.size());
      if (is_taken_[own[0].variable] || !are_exhaustive(model_, own, group_of)) continue;
      std::vector<Term> parts;
      for (const Case& one : own) parts.push_back(builder_.apply(Kind::multiply, {one.applies, one.value}));
      define(own[0].variable, builder_.sum(std::move(parts)));
    }
  }

  void define_by_pushes() {
    const Pushes pushes(model_, is_taken_);
    const auto rest_of = [&](Index variable) {
      if (variable == none) return 0.0;
      return pushes.rests_low(variable) ? model_.exact_limits(variable).low : model_.exact_limits(variable).high;
    };
    for (Index variable = 0; variable < network_.variables; ++variable) {
      const bool rests_low = pushes.rests_low(variable);
      std::vector<Term> bounds;
      for (const Pushes::Push& push : pushes.on(variable)) {
        const Range limits = model_.exact_limits(push.sum);
        const Index partner = pushes.partner_of(variable, push);
        const double bound = pushes.side_of(variable, push) == 0 ? limits.low : limits.high;
        bounds.push_back(builder_.clamped(solved(variable, push.sum, bound, rests_low, partner, rest_of(partner)),
                                          model_.exact_limits(variable)));
        is_spent_[push.sum] = true;
      }
      if (!bounds.empty())
        define(variable, builder_.apply(rests_low ? Kind::maximum : Kind::minimum, std::move(bounds)));
    }
  }

  /// The one that stands out: a real, or the widest, or else the one that least else reads.
  void define_by_equation(Index sum) {
    const std::span<const Term> terms = network_.terms_of(sum);
    const auto merit = [&](const Term& term) {
      return std::tuple(!network_.nodes[term.node].is_whole, std::abs(term.weight) * limits_[term.node].width());
    };
    std::vector<Term> open;
    for (std::size_t i = 0; i < terms.size(); ++i) {
      const bool is_alone = (i == 0 || terms[i - 1].node != terms[i].node) &&
                            (i + 1 == terms.size() || terms[i + 1].node != terms[i].node);
      if (is_alone && terms[i].is_linear() && network_.is_variable(terms[i].node) && !is_taken_[terms[i].node])
        open.push_back(terms[i]);
    }
    if (open.empty()) return;
    std::ranges::stable_sort(open, {}, merit);
    const bool stands_out = open.size() == 1 || terms.size() == 2 || !network_.nodes[open.back().node].is_whole ||
                            merit(open[open.size() - 2]) < merit(open.back());
    if (!stands_out || !is_solvable(sum, open.back())) {
      std::erase_if(open, [&](const Term& term) { return model_.readers[term.node].size() > 1; });
      if (open.size() != 1 || !is_solvable(sum, open[0])) return;
    }
    define(open.back().node, solved(open.back().node, sum, model_.exact_limits(sum).low, false));
  }

  [[nodiscard]] bool is_solvable(Index sum, const Term& term) const {
    return !network_.nodes[term.node].is_whole || (network_.nodes[sum].is_whole && std::abs(term.weight) == 1);
  }

  Model& model_;
  const Network& network_;
  const Domains& limits_;
  Builder& builder_;
  std::vector<bool> is_taken_;  ///< by variable
  std::vector<bool> is_spent_;  ///< by sum
};

/// Puts each node that local search needs after all that it reads. Definitions that go round in a circle are dropped.
inline void put_in_order(Model& model) {
  const Network& network = model.network;
  std::vector<bool> is_needed(network.nodes.size());
  std::fill_n(is_needed.begin(), network.variables, true);
  for (const std::optional<Term>& definition : model.definitions) Network::mark(is_needed, definition.value_or(Term()));
  for (const Term& term : model.also_needed) Network::mark(is_needed, term);
  is_needed = network.used_nodes(std::move(is_needed));

  const Lists<Index> readers(is_needed.size(), [&](const auto& add) {
    for (Index node = 0; node < is_needed.size(); ++node) {
      for (const Term& term : is_needed[node] ? model.inputs_of(node) : std::span<const Term>()) {
        if (!term.is_constant()) add(term.node, node);
      }
    }
  });
  std::vector<Index> waits(is_needed.size());
  for (Index node = 0; node < waits.size(); ++node) {
    for (const Index reader : readers[node]) ++waits[reader];
  }
  for (Index node = 0; node < waits.size(); ++node) {
    if (is_needed[node] && waits[node] == 0) model.order.push_back(node);
  }
  for (Index done = 0, stuck = 0; done < model.order.size() || stuck < network.variables;) {
    if (done < model.order.size()) {
      for (const Index reader : readers[model.order[done++]]) {
        if (waits[reader] == 1) model.order.push_back(reader);
        if (waits[reader] > 0) --waits[reader];
      }
    } else if (const Index variable = stuck++; std::exchange(waits[variable], 0) > 0) {
      model.definitions[variable].reset();
      model.order.push_back(variable);
    }
  }
}

}  // namespace declared
