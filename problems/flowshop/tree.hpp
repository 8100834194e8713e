#pragma once

#include <algorithm>
#include <cmath>
#include <metaopt/score.hpp>
#include <metaopt/tree.hpp>
#include <vector>

#include "shop.hpp"

namespace flowshop {

/// Builds the order from its start. The job that leaves the machines idle for the shortest time is tried first.
class Tree {
 public:
  explicit Tree(const Shop& shop) : shop_(shop), is_placed_(shop.jobs()), free_(shop.machines) {}

  [[nodiscard]] bool complete() const { return order_.size() == shop_.jobs(); }

  std::size_t branch() {
    choices_.resize(order_.size() + 1);
    choices_.back().clear();
    std::vector<double> finished(shop_.machines);
    for (Job job = 0; job < shop_.jobs(); ++job) {
      if (is_placed_[job]) continue;
      shop_.append(job, free_now(), finished.data());
      choices_.back().emplace_back(std::accumulate(finished.begin(), finished.end(), -shop_.total_time(job)), job);
    }
    std::ranges::sort(choices_.back());
    return choices_.back().size();
  }

  [[nodiscard]] metaopt::Choice choice(std::size_t index) const {
    return {static_cast<std::uint32_t>(order_.size()),
            static_cast<std::int32_t>(choices_[order_.size()][index].second)};
  }

  void push(metaopt::Choice choice) {
    const auto job = static_cast<Job>(choice.value);
    free_.resize(free_.size() + shop_.machines);
    shop_.append(job, free_now(), &free_[free_.size() - shop_.machines]);
    order_.push_back(job);
    is_placed_[job] = true;
  }

  void pop(metaopt::Choice choice) {
    is_placed_[choice.value] = false;
    order_.pop_back();
    free_.resize(free_.size() - shop_.machines);
  }

  void write(std::span<Job> order) const { std::ranges::copy(order_, order.begin()); }

  /// After Ignall and Schrage (1965): each machine must wait for some job, work on all that are left, and let the last
  /// pass through the later machines.
  [[nodiscard]] double bound() const {
    const std::size_t machines = shop_.machines;
    const double* free = free_now();
    if (complete()) return free[machines - 1];
    std::vector<double> starts(machines, metaopt::infinity);
    std::vector<double> work(machines);
    std::vector<double> tails(machines, metaopt::infinity);
    for (Job job = 0; job < shop_.jobs(); ++job) {
      if (is_placed_[job]) continue;
      const std::span<const double> times = shop_.times_of(job);
      double ready = 0;
      double tail = 0;
      for (std::size_t machine = 0, from_end = machines - 1; machine < machines; ++machine, --from_end) {
        ready = std::max(ready, free[machine]);
        starts[machine] = std::min(starts[machine], ready);
        ready += times[machine];
        work[machine] += times[machine];
        tails[from_end] = std::min(tails[from_end], tail);
        tail += times[from_end];
      }
    }
    double longest = 0;
    for (std::size_t machine = 0; machine < machines; ++machine) {
      longest = std::max(longest, starts[machine] + work[machine] + tails[machine]);
    }
    return longest == std::floor(longest) ? longest : longest * (1 - 1e-12);  // decimals add up in another order here
  }

 private:
  [[nodiscard]] const double* free_now() const { return &free_[order_.size() * shop_.machines]; }

  const Shop& shop_;
  std::vector<Job> order_;
  std::vector<bool> is_placed_;
  std::vector<double> free_;                                  ///< when each machine is, at each depth so far
  std::vector<std::vector<std::pair<double, Job>>> choices_;  ///< at each depth
};

}  // namespace flowshop
