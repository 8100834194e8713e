#pragma once

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "scope.hpp"

namespace declared {

/// How far `cumulative` is from holding: the demand beyond the capacity, added up over time. Its operands are the
/// capacity, and then each task's start, duration and demand.
struct Overload {
  template <class Number>
  Number value(Operands<Number> operands) const {
    std::vector<std::pair<Number, Number>> changes;
    for (std::size_t at = 1; at < operands.size(); at += 3) {
      if (operands[at + 1] <= 0 || operands[at + 2] <= 0) continue;
      changes.emplace_back(operands[at], operands[at + 2]);
      changes.emplace_back(operands[at] + operands[at + 1], -operands[at + 2]);
    }
    std::ranges::sort(changes);
    Number excess = -std::max(operands[0], Number{0});
    Number sum = 0;
    for (std::size_t at = 0; at + 1 < changes.size(); ++at) {
      excess += changes[at].second;
      sum += std::max(excess, Number{0}) * (changes[at + 1].first - changes[at].first);
    }
    return sum;
  }

  /// A task is surely under way from its latest start to its earliest end.
  [[nodiscard]] Range bounds(Operands<Range> operands) const {
    std::vector<double> sure{operands[0].high};
    double most = 0;
    for (std::size_t at = 1; at < operands.size(); at += 3) {
      sure.insert(sure.end(), {operands[at].high, operands[at + 1].low - operands[at].width(), operands[at + 2].low});
      most += std::max(operands[at + 1].high, 0.0) * std::max(operands[at + 2].high, 0.0);
    }
    return {value(Operands<double>(sure)), most};
  }

  bool narrow(const Scope& scope) const {
    if (scope.own.high > 0) return true;
    const double capacity = std::max(scope.ranges[0].high, 0.0);
    std::vector<Task> tasks;
    for (std::size_t at = 1; at < scope.ranges.size(); at += 3) {
      if (scope.ranges[at + 1].low > 0 && scope.ranges[at + 2].high > 0)
        tasks.push_back({at, scope.ranges[at], scope.ranges[at + 1].low, std::max(scope.ranges[at + 2].low, 0.0)});
    }
    // What pushes starts later pushes them earlier if time runs backwards.
    for (const bool is_backwards : {false, true}) {
      for (Task& task : tasks) {
        if (is_backwards) task.start = task.start.scaled(-1, -task.duration);
        task.earliest = task.start.low;
      }
      if (!push_past_sure_parts(tasks, capacity) || !push_past_rivals(tasks, capacity)) return false;
      for (const Task& task : tasks) {
        const Range start =
            is_backwards ? Range::at_most(-task.earliest - task.duration) : Range::at_least(task.earliest);
        const bool is_absent = task.demand == 0 && task.earliest > task.start.high;
        if (is_absent ? !scope.restrict(task.operand + 2, Range::at_most(0))
                      : task.demand > 0 && !scope.restrict(task.operand, start))
          return false;
      }
    }
    return true;
  }

 private:
  /// With the least duration and demand that it can have. One with the demand 0 may yet be present.
  struct Task {
    [[nodiscard]] double latest_end() const { return start.high + duration; }

    std::size_t operand;
    Range start;
    double duration;
    double demand;
    double earliest = 0;  ///< as it has been pushed
  };

  static bool push_past_sure_parts(std::vector<Task>& tasks, double capacity) {
    std::vector<std::pair<double, double>> loads{{-infinity, 0}, {infinity, 0}};  // each from its time to the next
    for (const Task& task : tasks) {
      if (task.demand == 0 || task.start.high >= task.start.low + task.duration) continue;
      loads.insert(loads.end(), {{task.start.high, task.demand}, {task.start.low + task.duration, -task.demand}});
    }
    std::ranges::sort(loads);
    for (std::size_t at = 1; at < loads.size(); ++at) loads[at].second += loads[at - 1].second;
    for (Task& task : tasks) {
      auto load = std::ranges::upper_bound(loads, std::pair(task.earliest, infinity)) - 1;
      for (; load->first < task.earliest + task.duration && task.earliest <= task.start.high; ++load) {
        const bool is_own = load->first >= task.start.high && load->first < task.start.low + task.duration;
        const bool fits = load->second + (is_own && task.demand > 0 ? 0 : std::max(task.demand, 1.0)) <= capacity;
        if (!fits && load->first < load[1].first) task.earliest = std::min(load[1].first, task.start.high + 1);
      }
      if (task.demand > 0 && task.earliest > task.start.high) return false;
    }
    return true;
  }

  /// Among tasks of which no two fit side by side: one that cannot end before another starts follows it, and one that
  /// does not fit among a set follows all of that (edge finding, as in Nuijten, 1994).
  static bool push_past_rivals(std::vector<Task>& tasks, double capacity) {
    constexpr std::size_t most_rivals = 500;  // since the time grows with their square
    std::vector<Task*> rivals;
    for (Task& task : tasks) {
      if (2 * task.demand > capacity) rivals.push_back(&task);
    }
    if (rivals.size() > most_rivals) return true;
    std::ranges::stable_sort(rivals, {}, [](const Task* task) { return task->start.low; });
    std::vector<double> ends(rivals.size());
    for (Task* last : rivals) {
      const double deadline = last->latest_end();
      double work = 0;
      double end = -infinity;
      for (std::size_t at = rivals.size(); at-- > 0; ends[at] = end) {
        const Task& task = *rivals[at];
        if (&task != last && last->start.low + last->duration > task.start.high)
          last->earliest = std::max(last->earliest, task.start.low + task.duration);
        if (task.latest_end() <= deadline) end = std::max(end, task.start.low + (work += task.duration));
      }
      if (end > deadline) return false;
      double end_of_earlier = -infinity;
      for (std::size_t at = 0; at < rivals.size(); ++at) {
        Task& task = *rivals[at];
        if (task.latest_end() <= deadline) {
          end_of_earlier = std::max(end_of_earlier, task.start.low + work);
          work -= task.duration;
          continue;
        }
        if (task.start.low + work + task.duration > deadline) task.earliest = std::max(task.earliest, ends[at]);
        if (end_of_earlier + task.duration > deadline) task.earliest = std::max(task.earliest, end);
      }
    }
    return true;
  }
};

}  // namespace declared
