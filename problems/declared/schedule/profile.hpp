#pragma once

#include <algorithm>
#include <vector>

#include "../range.hpp"

namespace declared {

/// How much of a resource is free at each time.
class Profile {
 public:
  void clear(double capacity) { steps_.assign({{-infinity, capacity}, {infinity, -infinity}}); }

  /// From `start` on. The demand is within the capacity.
  [[nodiscard]] double earliest(double start, double duration, double demand) const {
    for (const Step* step = &steps_[step_at(start)]; step->time < start + duration; ++step) {
      if (step->free < demand) start = step[1].time;
    }
    return start;
  }

  /// Returns by how much that overloads it, added up over time.
  double take(double start, double duration, double demand) {
    const double end = start + duration;
    std::size_t first = step_at(start);
    if (steps_[first].time < start) split(first++, start);
    double excess = 0;
    std::size_t at = first;
    for (; steps_[at].time < end; ++at) {
      if (steps_[at + 1].time > end) split(at, end);
      steps_[at].free -= demand;
      if (steps_[at].free < 0) excess -= std::max(steps_[at].free, -demand) * (steps_[at + 1].time - steps_[at].time);
    }
    // Tasks in a row on a machine are then passed in one step.
    for (const std::size_t border : {at, first}) {
      if (steps_[border].free == steps_[border - 1].free)
        steps_.erase(steps_.begin() + static_cast<std::ptrdiff_t>(border));
    }
    return excess;
  }

 private:
  /// Until the next one's time.
  struct Step {
    double time;
    double free;
  };

  /// Tasks come roughly in the order of time, so it is near the end.
  [[nodiscard]] std::size_t step_at(double time) const {
    std::size_t at = steps_.size() - 2;
    while (steps_[at].time > time) --at;
    return at;
  }

  void split(std::size_t at, double time) {
    steps_.emplace_back();
    for (std::size_t later = steps_.size() - 1; later > at; --later) steps_[later] = steps_[later - 1];
    steps_[at + 1].time = time;
  }

  std::vector<Step> steps_;
};

}  // namespace declared
