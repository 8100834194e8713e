#pragma once

#include <optional>
#include <vector>

#include "../walk/solution.hpp"

namespace declared {

/// A model's schedule. An event is a variable that stands for a time, and is as early as the events before it and the
/// resources allow. What is left to search is their order, and the other variables.
///
/// Lags, durations and the like are indices of `numbers`, since they may depend on those variables.
struct Project {
  /// Of a node that depends on several decisions, and of one that depends on an event.
  static constexpr Index several = none - 1;
  static constexpr Index timed = none - 2;

  /// `to` is at least `from` plus the lag. `none` stands for the time 0.
  struct Arc {
    Index from = none;
    Index to = none;
    Index lag = 0;
  };
  /// An arc as one of its ends sees it.
  struct Link {
    Index event = none;
    Index lag = 0;
  };
  /// A task takes a resource from its event plus the offset on. One without an event is fixed.
  struct Use {
    Index event, resource, offset, duration, demand;
  };

  [[nodiscard]] std::size_t events() const { return variables.size(); }
  /// The decision on which a term of `rest` depends; `none` if it is fixed, and else `several` or `timed`.
  [[nodiscard]] Index source_of(const Term& term) const { return term.is_constant() ? none : sources[term.node]; }

  std::vector<Index> variables;  ///< by event
  std::vector<Index> event_of;   ///< by variable
  std::vector<Index> order;      ///< the events, each after those from which it has an arc
  Lists<Link> earlier;           ///< by event, as is the next
  Lists<Link> later;
  std::vector<Arc> releases;               ///< from the time 0
  std::vector<Arc> deadlines;              ///< to the time 0. They stay constraints of `rest`
  std::vector<Arc> deliveries;             ///< if the cost is the latest of some events plus their lags
  std::vector<std::vector<Range>> closed;  ///< by event: the times that it cannot have, in order
  std::vector<Use> uses;
  Lists<Index> uses_of;           ///< by event
  std::vector<Index> capacities;  ///< by resource
  std::vector<Term> numbers;

  Model rest;  ///< without the constraints that the arcs and the resources ensure
  std::optional<Ground> ground;
  std::vector<Index> sources;      ///< by node
  std::vector<bool> is_deadline;   ///< by constraint
  std::vector<Index> watched;      ///< the events that it reads
  bool is_early_best = true;       ///< nothing in it could gain if an event were later
  bool has_only_makespan = false;  ///< its cost is the latest delivery, or it has none
};

}  // namespace declared
