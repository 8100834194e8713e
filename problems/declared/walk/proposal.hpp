#pragma once

#include <cstddef>

#include "aim.hpp"
#include "decisions.hpp"

namespace declared {

/// A move in the making. It reads decisions as they were last kept, and sets them on trial.
class Proposal {
 public:
  using Decision = Decisions::Decision;

  /// `chosen` has the value of each group.
  Proposal(const Model& model, const Decisions& all, Values& values, std::span<const Index> chosen, Rng& stream)
      : network(model.network),
        decisions(all),
        rng(stream),
        aim(model, values),
        limits_(*model.limits),
        values_(values),
        chosen_(chosen) {}

  const Decision& operator[](Index decision) const { return decisions.all[decision]; }
  [[nodiscard]] const Decisions::Block& block_of(Index decision) const {
    return decisions.blocks[decisions.all[decision].block];
  }

  [[nodiscard]] double value_of(Index decision) const {
    const Decision& own = decisions.all[decision];
    return own.group == nullptr ? values_[own.variable] : chosen_[decision];
  }

  /// The variable that would say that the decision has this value; `none` for an empty group.
  [[nodiscard]] Index variable_for(Index decision, double value) const {
    const Decision& own = decisions.all[decision];
    if (own.group == nullptr) return own.variable;
    return value < static_cast<double>(own.group->members.size()) ? own.group->members[static_cast<std::size_t>(value)]
                                                                  : none;
  }

  [[nodiscard]] bool allows(Index decision, double value) const {
    const Decision& own = decisions.all[decision];
    if (!own.range.contains(value)) return false;
    if (!own.has_holes) return true;
    const Index variable = variable_for(decision, value);
    return variable == none || limits_.has(variable, own.group != nullptr ? 1 : value);
  }

  /// Does nothing, and returns false, if a rule on that variable alone forbids the value.
  bool set(Index decision, double value) {
    if (!allows(decision, value)) return false;
    force(decision, value);
    return true;
  }

  /// Both or neither.
  bool exchange(Index one, Index other) {
    const double first = value_of(one);
    const double second = value_of(other);
    if (first == second || !allows(one, second) || !allows(other, first)) return first == second;
    force(one, second);
    force(other, first);
    return true;
  }

  /// Takes back all that was set.
  void give_up() { values_.forget_trial(); }

  double other_value(Index decision) {
    const Decision& own = decisions.all[decision];
    if (own.range.width() < 0) return value_of(decision);  // it follows from others, so `set` allows nothing
    if (!own.is_whole) return std::min(rng.uniform(own.range.low, own.range.high), own.range.high);
    const double now = value_of(decision);
    const double others = own.range.width() + (own.range.contains(now) ? 0 : 1);
    for (int tries = 0;; ++tries) {
      double value = own.range.low + static_cast<double>(rng.below(static_cast<std::size_t>(others)));
      if (value >= now && own.range.contains(now)) ++value;
      if (!own.has_holes || tries == 64 || allows(decision, value)) return value;
    }
  }

  /// One of the same block, with another value if a few draws find one.
  Index peer_of(Index decision) {
    const Decisions::Block& block = block_of(decision);
    const double value = value_of(decision);
    for (int tries = 0;; ++tries, ++aim.work) {
      const auto peer = static_cast<Index>(block.first + rng.below(block.size));
      if (tries == 8 || value_of(peer) != value) return peer;
    }
  }

  /// One that shares a sum or a constraint with it, and can take its value; or else any peer.
  Index relative_of(Index decision) {
    const Decision& own = decisions.all[decision];
    const Index start = own.group != nullptr ? own.group->members[rng.below(own.group->members.size())] : own.variable;
    const Index variable = aim.beside(start, rng);
    if (variable == none) return peer_of(decision);
    const Index relative = decisions.decision_of[variable];
    const Decision& other = decisions.all[relative];
    const bool is_alike = own.is(Decisions::plain) && other.is(Decisions::plain) && own.is_whole == other.is_whole;
    return own.block == other.block || is_alike ? relative : peer_of(decision);
  }

  const Network& network;
  const Decisions& decisions;
  Rng& rng;
  Aim aim;

 private:
  void force(Index decision, double value) {
    const Decision& own = decisions.all[decision];
    if (own.group == nullptr) return values_.set(own.variable, value);
    if (const Index before = variable_for(decision, chosen_[decision]); before != none) values_.set(before, 0);
    if (const Index after = variable_for(decision, value); after != none) values_.set(after, 1);
  }

  const Domains& limits_;
  Values& values_;
  std::span<const Index> chosen_;
};

}  // namespace declared
