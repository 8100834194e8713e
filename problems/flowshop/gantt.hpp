#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "../shared/gantt.hpp"
#include "shop.hpp"

namespace flowshop {

/// Calls visit(job, machine, start, end) for each piece of work.
template <class Visit>
void for_each_task(const Shop& shop, Order order, const Visit& visit) {
  std::vector<double> free(shop.machines);
  for (const Job job : order) {
    shop.append(job, free.data(), free.data());
    for (std::size_t machine = 0; machine < shop.machines; ++machine) {
      visit(job, machine, free[machine] - shop.times_of(job)[machine], free[machine]);
    }
  }
}

inline std::vector<std::string> machine_labels(const Shop& shop) {
  std::vector<std::string> labels = shop.machine_names;
  while (labels.size() < shop.machines) labels.push_back(std::to_string(labels.size() + 1).insert(0, 1, 'M'));
  return labels;
}

/// `order` may be the start of one. The `marked` jobs stand out from the others.
inline std::vector<shared::Bar> bars_of(const Shop& shop, Order order, const std::vector<bool>& marked) {
  const bool any_marked = std::ranges::count(marked, true) > 0;
  std::vector<shared::Bar> bars;
  for_each_task(shop, order, [&](Job job, std::size_t machine, double start, double end) {
    bars.push_back({machine, start, end, job, shop.job_name(job), std::to_string(job + 1), any_marked && !marked[job]});
  });
  return bars;
}

inline std::string gantt_text(const Shop& shop, Order order) {
  return order.size() * shop.machines > shared::most_bars
             ? ""
             : shared::gantt_text(machine_labels(shop), bars_of(shop, order, {}));
}

inline std::string gantt_svg(const Shop& shop, Order order, const std::vector<bool>& marked) {
  return order.size() * shop.machines > shared::most_bars
             ? ""
             : shared::gantt_svg(machine_labels(shop), bars_of(shop, order, marked));
}

}  // namespace flowshop
