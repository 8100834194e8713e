#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "moves.hpp"

namespace declared {

/// What all walks on a model share.
struct Ground {
  /// No move changes the variables that are marked as given.
  explicit Ground(const Model& model, const std::vector<bool>& is_given = {})
      : wiring(model), decisions(model, is_given) {
    for (const moves::Sort& sort : moves::all) {
      if (!decisions.with[sort.needs].empty()) sorts.push_back(sort);
    }
  }

  Wiring wiring;
  Decisions decisions;
  std::vector<moves::Sort> sorts;
};

/// The values of a model's nodes, and the moves that change them.
class Solution {
 public:
  using Trial = metaopt::abi::Changes::Trial;

  Solution(const Model& model, const Ground& ground) : values(model, ground.wiring), model_(model), ground_(ground) {}

  template <class ValueOf>
  void reset(const ValueOf& value_of) {
    values.reset(value_of);
    chosen_.resize(model_.groups.size());
    for (Index group = 0; group < chosen_.size(); ++group) note_choice(group);
    settle();
  }

  [[nodiscard]] metaopt::Score score() const {
    return {values.violations().total_on_trial(), values.kept(model_.network.cost) + 0};
  }

  /// Begins a trial. `make(proposal)` sets the decisions.
  template <class Make>
  Trial try_proposal(Rng& rng, const Make& make) {
    values.forget_trial();
    Proposal move(model_, ground_.decisions, values, chosen_, rng);
    make(move);
    Trial trial = values.finish_trial();
    if (trial.work > 0) trial.work += static_cast<std::uint32_t>(move.aim.work);
    return trial;
  }

  /// One that `is_aimed` often begins at a broken constraint, and so depends on their order.
  Trial try_move(std::size_t kind, Rng& rng, bool is_aimed) {
    const moves::Sort& sort = ground_.sorts[kind];
    return try_proposal(rng, [&](Proposal& move) { sort.make(move, choose_decision(move, sort.needs, is_aimed)); });
  }

  void keep() {
    for (const Index node : chosen_.empty() ? std::span<const Index>() : values.touched()) {
      if (model_.network.is_variable(node) && ground_.decisions.decision_of[node] < chosen_.size())
        note_choice(ground_.decisions.decision_of[node]);
    }
    values.keep();
  }

  /// Keeps the trial, but only until `take_back` or `settle`.
  void keep_for_now() {
    for (const Index node : values.touched()) {
      if (model_.network.is_variable(node) && !model_.follows(node)) old_values_.emplace_back(node, values[node]);
    }
    keep();
  }
  [[nodiscard]] bool is_unsettled() const { return !old_values_.empty(); }
  void settle() { old_values_.clear(); }
  void take_back() {
    values.forget_trial();
    if (old_values_.empty()) return;
    for (; !old_values_.empty(); old_values_.pop_back())
      values.set(old_values_.back().first, old_values_.back().second);
    values.finish_trial();
    keep();
  }

  Values values;

 private:
  void note_choice(Index group) {
    const std::vector<Index>& members = model_.groups[group].members;
    const auto is_on = [&](Index member) { return values.on_trial(member) != 0; };
    chosen_[group] = static_cast<Index>(std::ranges::find_if(members, is_on) - members.begin());
  }

  /// A model with a cost needs moves elsewhere too, or its walk would do nothing but mend.
  Index choose_decision(Proposal& move, Decisions::Trait needs, bool is_aimed) const {
    const double aimed_share = model_.network.cost.is_constant() ? 0.9 : 0.4;
    if (is_aimed && !values.violations().broken().empty() && move.rng.chance(aimed_share)) {
      const Index variable = move.aim.at_broken(move.rng);
      const Index decision = variable == none ? none : ground_.decisions.decision_of[variable];
      if (decision != none && move[decision].is(needs)) return decision;
    }
    const std::vector<Index>& suited = ground_.decisions.with[needs];
    return suited[move.rng.below(suited.size())];
  }

  const Model& model_;
  const Ground& ground_;
  std::vector<Index> chosen_;  ///< the value of each group; they are the first decisions
  std::vector<std::pair<Index, double>> old_values_;
};

}  // namespace declared
