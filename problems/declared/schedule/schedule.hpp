#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "../genes.hpp"
#include "event_order.hpp"
#include "profile.hpp"

namespace declared {

/// An order of the events, and the times that follow from it.
struct Timing {
  void archive(metaopt::Archive& archive) { archive(order, times, excess); }

  std::vector<Index> order;
  std::vector<double> times;  ///< by event
  double excess = 0;          ///< of tasks that fit nowhere, and of times beyond their variables' bounds
};

/// A project's other variables, and the means to derive its times. Belongs to one thread.
class Schedule {
 public:
  struct Need {
    Index resource;
    double offset, duration, demand;
  };

  explicit Schedule(const Project& project)
      : solution(project.rest, *project.ground),
        sorter(project),
        project_(project),
        numbers_(project.numbers.size()),
        profiles_(project.capacities.size()) {
    for (Index number = 0; number < numbers_.size(); ++number) {
      project.numbers[number].is_constant() ? static_cast<void>(numbers_[number] = project.numbers[number].offset)
                                            : varying_.push_back(number);
    }
  }

  [[nodiscard]] double number(Index index) const { return numbers_[index]; }
  [[nodiscard]] Range bounds_of(Index event) const {
    return project_.rest.network.nodes[project_.variables[event]].range;
  }
  /// Those that take something. The fixed tasks' are behind the last event's.
  [[nodiscard]] std::span<const Need> needs_of(std::size_t event) const {
    return {needs_.data() + first_needs_[event], needs_.data() + first_needs_[event + 1]};
  }
  /// Of the tasks that need more than their resource has.
  [[nodiscard]] double misfits() const { return misfits_; }

  /// Takes the value of each variable. The events' values give only their order.
  void load(std::span<const double> values, Timing& timing) {
    const std::vector<Node>& nodes = project_.rest.network.nodes;
    solution.reset([&](Index variable) {
      const double value = project_.event_of[variable] != none ? std::floor(values[variable]) : values[variable];
      return std::clamp(value, nodes[variable].range.low, nodes[variable].range.high);
    });
    read_numbers();
    timing.order = project_.order;
    sorter.sort(timing.order, false, [&](Index event) { return values[project_.variables[event]]; });
  }

  /// After other variables have changed.
  void read_numbers() {
    for (const Index number : varying_) numbers_[number] = solution.values.kept(project_.numbers[number]);
    needs_.clear();
    first_needs_.assign(1, 0);
    misfits_ = 0;
    const auto add = [&](const Project::Use& use) {
      const Need need{use.resource, numbers_[use.offset], numbers_[use.duration], numbers_[use.demand]};
      if (need.demand <= 0 || need.duration <= 0) return;
      const double lack = need.demand - capacity_of(use.resource);
      lack > 0 ? static_cast<void>(misfits_ += lack * need.duration) : needs_.push_back(need);
    };
    for (Index event = 0; event < project_.events(); ++event) {
      for (const Index use : project_.uses_of[event]) add(project_.uses[use]);
      first_needs_.push_back(needs_.size());
    }
    for (const Project::Use& use : project_.uses) {
      if (use.event == none) add(use);
    }
    first_needs_.push_back(needs_.size());
  }

  /// Puts each event in turn at the earliest time that those before it leave.
  void derive(Timing& timing) {
    timing.times.resize(project_.events());
    for (Index event = 0; event < project_.events(); ++event) timing.times[event] = bounds_of(event).low;
    for (const Project::Arc& arc : project_.releases)
      timing.times[arc.to] = std::max(timing.times[arc.to], numbers_[arc.lag]);
    timing.excess = misfits_ + place<false>(timing);
  }

  /// Shifts all as late as the makespan allows, and then derives the times from that order. That often closes gaps.
  void justify(Timing& timing) {
    double makespan = -infinity;
    for (const Project::Arc& arc : project_.deliveries)
      makespan = std::max(makespan, timing.times[arc.from] + numbers_[arc.lag]);
    backwards_.order.assign(timing.order.rbegin(), timing.order.rend());
    sorter.sort(backwards_.order, true, [&](Index event) {
      return -timing.times[event] -
             (needs_of(event).empty() ? 0 : needs_of(event)[0].offset + needs_of(event)[0].duration);
    });
    backwards_.times.resize(project_.events());
    const auto end_by = [&](Index event, double latest) {
      backwards_.times[event] = std::max(backwards_.times[event], -std::max(latest, timing.times[event]));
    };
    for (Index event = 0; event < project_.events(); ++event)
      backwards_.times[event] = -std::max(bounds_of(event).high, timing.times[event]);
    for (const Project::Arc& arc : project_.deliveries) end_by(arc.from, std::floor(makespan - numbers_[arc.lag]));
    for (const Project::Arc& arc : project_.deadlines) end_by(arc.from, -numbers_[arc.lag]);
    place<true>(backwards_);
    timing.order.assign(backwards_.order.rbegin(), backwards_.order.rend());
    sorter.sort(timing.order, false, [&](Index event) { return -backwards_.times[event]; });
    derive(timing);
  }

  /// Begins a trial of these times, and adds to their excess. The score is true only if that stays 0.
  metaopt::Score try_times(Timing& timing) {
    solution.values.forget_trial();
    for (Index event = 0; event < project_.events(); ++event)
      timing.excess += std::max(timing.times[event] - bounds_of(event).high, 0.0);
    for (const Index event : project_.watched)
      solution.values.set(project_.variables[event], std::min(timing.times[event], bounds_of(event).high));
    const metaopt::Score score = solution.values.finish_trial().score;
    return {score.violation + timing.excess, score.cost};
  }

  /// The value of each variable, with the trial.
  void store(const Timing& timing, std::vector<double>& values) const {
    values.resize(project_.event_of.size());
    for (Index variable = 0; variable < values.size(); ++variable) {
      const Index event = project_.event_of[variable];
      values[variable] = event == none ? solution.values.on_trial(variable) : timing.times[event];
    }
  }

  Solution solution;
  Sorter sorter;

 private:
  [[nodiscard]] double capacity_of(Index resource) const {
    return std::max(numbers_[project_.capacities[resource]], 0.0);
  }

  template <bool IsBackwards>
  [[nodiscard]] double first_open(Index event, double time) const {
    const std::vector<Range>& closed = project_.closed[event];
    const double real_time = IsBackwards ? -time : time;
    const auto span = std::ranges::lower_bound(closed, real_time, {}, &Range::high);
    return span == closed.end() || span->low > real_time ? time : IsBackwards ? 1 - span->low : span->high + 1;
  }

  /// The times hold each event's least one, and run backwards if they are negated. Returns the overload.
  template <bool IsBackwards>
  double place(Timing& timing) {
    const auto offset_of = [](const Need& need) { return IsBackwards ? -need.offset - need.duration : need.offset; };
    for (Index resource = 0; resource < profiles_.size(); ++resource) profiles_[resource].clear(capacity_of(resource));
    double excess = 0;
    for (const Need& need : needs_of(project_.events()))
      excess += profiles_[need.resource].take(offset_of(need), need.duration, need.demand);
    for (const Index event : timing.order) {
      double time = timing.times[event];
      for (const Project::Link link : (IsBackwards ? project_.later : project_.earlier)[event])
        time = std::max(time, timing.times[link.event] + numbers_[link.lag]);
      const std::span<const Need> needs = needs_of(event);
      for (double tried = -infinity; tried != time; time = first_open<IsBackwards>(event, tried)) {
        for (std::size_t at = 0, fitting = 0; fitting < needs.size(); at = at + 1 < needs.size() ? at + 1 : 0) {
          const Need& need = needs[at];
          const double free =
              profiles_[need.resource].earliest(time + offset_of(need), need.duration, need.demand) - offset_of(need);
          fitting = std::exchange(time, free) == free ? fitting + 1 : 1;
        }
        tried = time;
      }
      for (const Need& need : needs)
        excess += profiles_[need.resource].take(time + offset_of(need), need.duration, need.demand);
      timing.times[event] = time;
    }
    return excess;
  }

  const Project& project_;
  std::vector<double> numbers_;
  std::vector<Index> varying_;  ///< numbers
  std::vector<Need> needs_;
  std::vector<std::size_t> first_needs_;
  double misfits_ = 0;
  std::vector<Profile> profiles_;
  Timing backwards_;
};

}  // namespace declared
