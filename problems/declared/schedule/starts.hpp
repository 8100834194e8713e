#pragma once

#include <algorithm>
#include <vector>

#include "schedule.hpp"

namespace declared {

/// The view by which `critical-path` knows a model's schedule.
struct Scheduling {
  static constexpr auto id = "declared-schedule/1";

  [[nodiscard]] std::vector<double> read(const void* genome) const {
    std::vector<double> values(project->event_of.size());
    for (Index variable = 0; variable < values.size(); ++variable) values[variable] = genes->read(genome, variable);
    return values;
  }

  void write(std::span<const double> values, void* genome) const {
    for (Index variable = 0; variable < values.size(); ++variable)
      genes->write(genome, variable, std::min(values[variable], project->rest.network.nodes[variable].range.high));
  }

  /// Gives a genome the earliest times that the order of its own allows. False if one of them is later than it was.
  bool derive(Schedule& schedule, void* genome) const {
    const std::vector<double> values = read(genome);
    Timing timing;
    schedule.load(values, timing);
    finish(schedule, timing, genome);
    return std::ranges::all_of(timing.order,
                               [&](Index event) { return timing.times[event] <= values[project->variables[event]]; });
  }

  /// The events that have most work ahead of them come first, with some chance in that.
  void derive_greedily(Schedule& schedule, void* genome, Rng& rng) const {
    Timing timing;
    schedule.load(read(genome), timing);
    std::vector<double> work(project->events());
    for (std::size_t at = work.size(); at-- > 0;) {
      const Index event = project->order[at];
      for (const Schedule::Need& need : schedule.needs_of(event)) work[event] = std::max(work[event], need.duration);
      for (const Project::Link link : project->later[event])
        work[event] = std::max(work[event], schedule.number(link.lag) + work[link.event]);
    }
    schedule.sorter.sort(timing.order, false, [&](Index event) { return -work[event] * rng.uniform(0.7, 1); });
    finish(schedule, timing, genome);
  }

  const Project* project = nullptr;
  const Genes* genes = nullptr;

 private:
  void finish(Schedule& schedule, Timing& timing, void* genome) const {
    schedule.derive(timing);
    schedule.try_times(timing);
    std::vector<double> values;
    schedule.store(timing, values);
    write(values, genome);
  }
};

}  // namespace declared
