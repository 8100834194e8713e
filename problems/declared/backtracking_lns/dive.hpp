#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include <metaopt/plugin.hpp>

#include "../tree/branching.hpp"
#include "../tree/propagator.hpp"

namespace declared {

/// How often setting each variable has failed. One that fails often is set early (Li, Yin and Li, 2021).
struct FailureRates {
  void archive(metaopt::Archive& archive) { archive(tries, failures); }
  [[nodiscard]] double of(Index variable) const { return (failures[variable] + 0.5) / (tries[variable] + 1); }

  std::vector<double> tries;
  std::vector<double> failures;
};

/// A depth-first search for the variables that are still open, which gives up after some failures.
class Dive {
 public:
  struct Style {
    bool follows_phases = false;
    bool keeps_values = false;  ///< it first tries those of the guide
    double chance = 0;          ///< that it takes any value instead
    std::uint64_t failures = 0;
  };
  enum class End : std::uint8_t { exhausted, gave_up, stopped };

  explicit Dive(const Model& model) : propagator(model, true), model_(model), branching_(model, false) {}

  /// Each solution that it writes to `found` costs less than the one before. `may_go_on()` is asked before each choice.
  /// It gives up once the propagator's work reaches `work_end`.
  template <class MayGoOn>
  End run(const Style& style, std::uint64_t work_end, std::span<const double> guide, FailureRates& rates,
          metaopt::Rng& rng, const MayGoOn& may_go_on) {
    open_.clear();
    for (Index variable = 0; variable < model_.network.variables; ++variable) {
      if (!domains()[variable].is_fixed()) open_.push_back(variable);
    }
    rng.shuffle(std::span(open_));
    path_.clear();
    found.clear();
    std::size_t open = open_.size();
    double most_cost = metaopt::infinity;
    for (std::uint64_t failures_left = style.failures; may_go_on();) {
      if (propagator.work >= work_end) return End::gave_up;
      propagator.work += open / 4;
      const Index variable = next_variable(style, rates, open);
      if (variable != none) {
        path_.push_back({domains().mark(), open, variable, choose(variable, style, guide, rng)});
        const bool holds = propagator.narrow(variable, path_.back().values) && propagator.propagate();
        rates.tries[variable] += 1;
        rates.failures[variable] += holds ? 0 : 1;
        if (holds) continue;
      } else {
        found.resize(model_.network.variables);
        for (Index own = 0; own < found.size(); ++own) found[own] = domains()[own].low;
        if (!model_.has_cost) return End::gave_up;
        found_cost = domains().range_of(model_.network.cost).low;
        most_cost = propagator.cost_below(found_cost);
        failures_left = std::min<std::uint64_t>(failures_left, 200);  // so that it is soon known
      }
      for (bool holds = false; !holds; path_.pop_back()) {
        if (path_.empty()) return End::exhausted;
        if (failures_left-- == 0) return End::gave_up;
        propagator.undo_to(path_.back().before);
        open = path_.back().open;
        holds = refute(path_.back()) && propagator.limit_cost(most_cost);
      }
    }
    return End::stopped;
  }

  [[nodiscard]] const Domains& domains() const { return propagator.domains(); }

  Propagator propagator;
  std::vector<double> found;  ///< the value of each variable; empty if there was no solution
  double found_cost = 0;

 private:
  struct Choice {
    Domains::Mark before;
    std::size_t open;
    Index variable;
    Range values;
  };

  /// Moves those that are fixed behind the first `open`.
  Index next_variable(const Style& style, const FailureRates& rates, std::size_t& open) {
    if (const Index next = style.follows_phases ? branching_.next_in_phases(domains()) : none; next != none)
      return next;
    Index best = none;
    std::pair least(true, metaopt::infinity);
    for (std::size_t at = 0; at < open;) {
      const Index variable = open_[at];
      if (domains()[variable].is_fixed()) {
        std::swap(open_[at], open_[--open]);
        continue;
      }
      const std::pair own(model_.follows(variable), domains().size(variable) / rates.of(variable));
      if (own < least) std::tie(best, least) = std::pair(variable, own);
      ++at;
    }
    return best;
  }

  Range choose(Index variable, const Style& style, std::span<const double> guide, metaopt::Rng& rng) {
    const Range range = domains()[variable];
    double value = branching_.goes_down(variable) ? range.high : range.low;
    if (style.chance > 0 && !model_.follows(variable) && rng.chance(style.chance)) {
      value = range.low + std::floor(rng.uniform() * (range.width() + 1));
      while (!domains().has(variable, value)) ++value;
    } else if (style.keeps_values && !model_.follows(variable) && domains().has(variable, guide[variable])) {
      value = guide[variable];
    } else if (domains().is_listable(variable) && branching_.sorts_values(variable)) {
      values_.clear();
      branching_.list_values(domains(), variable, values_);
      value = values_[0];
    }
    // A wide domain can lose only its ends.
    const bool is_inside = value != range.low && value != range.high;
    return {is_inside && model_.network.nodes[variable].range.width() >= Domains::most_with_holes ? range.low : value,
            value};
  }

  bool refute(const Choice& choice) {
    return choice.values.is_fixed() ? propagator.exclude(choice.variable, choice.values.low)
                                    : propagator.narrow(choice.variable, Range::at_least(choice.values.high + 1));
  }

  const Model& model_;
  Branching branching_;
  std::vector<Index> open_;
  std::vector<Choice> path_;
  std::vector<std::int32_t> values_;
};

}  // namespace declared
