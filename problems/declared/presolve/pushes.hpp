#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "harms.hpp"

namespace declared {

/// Finds the variables that would rest at one of their bounds, were they not pushed from it by limits on sums: a
/// makespan, a bin that is in use, a slack. Their best value follows from the other variables.
class Pushes {
 public:
  struct Push {
    Index sum = none;
    double weight = 0;  ///< of the variable in it
  };

  /// `is_taken` marks the variables that are not to be looked at.
  Pushes(const Model& model, const std::vector<bool>& is_taken)
      : model_(model),
        network_(model.network),
        limits_(*model.limits),
        ways_(network_.variables),
        pushed_(model.harms.size()) {
    for (Index variable = 0; variable < network_.variables; ++variable) {
      ways_[variable].fill(is_taken[variable] || limits_.holes(variable) > 0 ? Way::barred : Way::unused);
    }
    find_plain_nodes();
    bar_what_harms();
    pushes_ = Lists<Push>(network_.variables, [&](const auto& add) { for_each_push(add); });
    for (Index variable = 0; variable < network_.variables; ++variable) {
      for (const Push& push : pushes_[variable]) pushed_[push.sum][side_of(variable, push)].note(variable);
    }
  }

  [[nodiscard]] bool rests_low(Index variable) const { return ways_[variable][0] == Way::pushed; }
  /// 0 if the sum's lower limit pushes, and 1 if its upper one does.
  [[nodiscard]] std::size_t side_of(Index variable, const Push& push) const {
    return rests_low(variable) == (push.weight > 0) ? 0 : 1;
  }

  /// None if some limit could as well push another variable.
  [[nodiscard]] std::span<const Push> on(Index variable) const {
    const auto is_sure = [&](const Push& push) {
      const Pushed& other = pushed_[push.sum][1 - side_of(variable, push)];
      if (pushed_[push.sum][side_of(variable, push)].count > 1) return false;
      if (other.count == 0) return true;
      return other.count == 1 && pushes_[variable].size() == 1 && pushes_[other.last].size() == 1;
    };
    return std::ranges::all_of(pushes_[variable], is_sure) ? pushes_[variable] : std::span<const Push>();
  }

  /// The variable that the same sum pushes from its other side, as a shortfall and an excess are. One of the two rests.
  [[nodiscard]] Index partner_of(Index variable, const Push& push) const {
    return pushed_[push.sum][1 - side_of(variable, push)].last;
  }

 private:
  enum class Way : std::uint8_t { unused, pushed, barred };

  struct Pushed {
    void note(Index variable) {
      ++count;
      last = variable;
    }

    Index count = 0;
    Index last = none;
  };

  /// A node is plain if its limits say all that the model asks of it.
  void find_plain_nodes() {
    is_plain_.assign(model_.harms.size(), true);
    if (!network_.cost.is_constant()) is_plain_[network_.cost.node] = false;
    for (const Term& term : model_.also_needed) {
      if (!term.is_constant()) is_plain_[term.node] = false;
    }
    for (const auto& [distance, output] : network_.constraints) {
      const Range left = limits_.range_of(distance);
      if (!distance.is_constant() && (distance.is_linear() ? left.low : left.high) > 0)
        is_plain_[distance.node] = false;
    }
    for (auto node = static_cast<Index>(is_plain_.size()); node-- > network_.variables;) {
      if (model_.harms[node].of_rise == 0 && model_.harms[node].of_fall == 0) continue;
      const Kind kind = network_.nodes[node].kind;
      const bool only_wraps = kind == Kind::maximum || (kind == Kind::absolute && limits_[node].low == 0);
      const bool hands_down = is_plain_[node] && only_wraps && model_.harms[node].of_fall == 0;
      for (const Term& term : network_.terms_of(node)) {
        if (!term.is_constant() && (!hands_down || !term.is_linear())) is_plain_[term.node] = false;
      }
    }
  }

  [[nodiscard]] bool can_push(Index node, const Term& term) const {
    const Node& sum = network_.nodes[node];
    if (sum.kind != Kind::sum || !term.is_linear() || !is_plain_[node] || limits_.holes(node) > 0) return false;
    if (!network_.nodes[term.node].is_whole) return true;
    const bool has_two_sides = model_.harms[node].of_rise != 0 && model_.harms[node].of_fall != 0;
    return sum.is_whole && (!has_two_sides || std::abs(term.weight) == 1);
  }

  template <class Visit>
  void for_each_use(const Visit& visit) const {
    for (Index node = network_.variables; node < model_.harms.size(); ++node) {
      const std::span<const Term> terms = network_.terms_of(node);
      for (std::size_t i = 0; i < terms.size(); ++i) {
        if (!network_.is_variable(terms[i].node)) continue;
        const Harms harms = harms_of_operand(network_, network_.nodes[node], i, model_.harms[node]);
        visit(node, terms[i], harms_below(network_, terms[i], harms));
      }
    }
  }

  /// A variable can rest low if nothing but limits are harmed by its fall, and likewise high.
  void bar_what_harms() {
    const auto note = [&](Index variable, Harms harms, bool is_push) {
      for (const std::size_t end : {0, 1}) {
        Way& way = ways_[variable][end];
        if ((end == 0 ? harms.of_fall : harms.of_rise) != 0) way = std::max(way, is_push ? Way::pushed : Way::barred);
      }
    };
    if (network_.is_variable(network_.cost.node))
      note(network_.cost.node, harms_below(network_, network_.cost, {Harms::cost, 0}), false);
    for (const Term& term : model_.also_needed) {
      if (network_.is_variable(term.node)) ways_[term.node].fill(Way::barred);
    }
    for_each_use([&](Index node, const Term& term, Harms harms) { note(term.node, harms, can_push(node, term)); });
    // One that could rest at either end matters to nothing but its limits, and is left to the search.
    for (auto& ways : ways_) {
      if (ways[0] != Way::barred && ways[1] != Way::barred) ways.fill(Way::barred);
    }
  }

  template <class Add>
  void for_each_push(const Add& add) const {
    for_each_use([&](Index node, const Term& term, Harms harms) {
      const auto& [low, high] = ways_[term.node];
      if ((low == Way::pushed && harms.of_fall != 0) || (high == Way::pushed && harms.of_rise != 0))
        add(term.node, Push{node, term.weight});
    });
  }

  const Model& model_;
  const Network& network_;
  const Domains& limits_;
  std::vector<bool> is_plain_;
  std::vector<std::array<Way, 2>> ways_;       ///< by variable: for resting low, and for resting high
  Lists<Push> pushes_;                         ///< by variable
  std::vector<std::array<Pushed, 2>> pushed_;  ///< by sum and side
};

}  // namespace declared
