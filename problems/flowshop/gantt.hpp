#pragma once

#include <algorithm>
#include <cmath>
#include <metaopt/shown_text.hpp>
#include <string>
#include <vector>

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

/// A row for each machine, in which the jobs are # and = in turn. Empty if they are too many to tell apart.
inline std::string gantt_text(const Shop& shop, Order order) {
  constexpr std::size_t width = 72;
  if (order.size() > 30 || shop.machines > 30) return "";
  const double scale = width / std::max(shop.makespan(order), 1e-9);
  std::vector<std::string> rows(shop.machines, std::string(width, '.'));
  std::size_t tasks = 0;
  for_each_task(shop, order, [&](Job /*job*/, std::size_t machine, double start, double end) {
    const char look = tasks++ / shop.machines % 2 == 0 ? '#' : '=';
    std::fill(rows[machine].begin() + std::lround(start * scale), rows[machine].begin() + std::lround(end * scale),
              look);
  });
  std::string text;
  for (std::size_t machine = 0; machine < shop.machines; ++machine) {
    text.append("M").append(std::to_string(machine + 1)).append(machine < 9 ? "  " : " ");
    text.append(rows[machine])
        .append(shop.machine_names.empty() ? "" : " " + metaopt::printable(shop.machine_names[machine]))
        .append("\n");
  }
  return text;
}

/// `order` may be the start of one. The `marked` jobs stand out from the others.
inline std::string gantt_svg(const Shop& shop, Order order, const std::vector<bool>& marked) {
  constexpr std::size_t most_tasks = 10'000;
  if (order.size() * shop.machines > most_tasks) return "";
  const double makespan = shop.makespan(order);
  const double scale = 940 / std::max(makespan, 1e-9);
  const long row = static_cast<long>(std::clamp<std::size_t>(700 / shop.machines, 1, 70));
  const bool any_marked = std::ranges::count(marked, true) > 0;
  const auto whole = [](double number) { return std::to_string(std::lround(number)); };
  const auto text_at = [&](double x, long y, const std::string& words) {
    return "<text x=\"" + whole(x) + "\" y=\"" + std::to_string(y) + "\">" + words + "</text>";
  };
  std::string bars;
  std::string labels;
  for_each_task(shop, order, [&](Job job, std::size_t machine, double start, double end) {
    const long middle = static_cast<long>(machine) * row + row / 2;
    if (machine == 0) {
      bars.append(bars.empty() ? "" : "\"/>").append("<path stroke=\"hsl(").append(std::to_string(job * 137 % 360));
      bars.append(any_marked && !marked[job] ? ",25%,86%)\" d=\"" : ",70%,62%)\" d=\"");
    }
    bars.append("M").append(whole(50 + start * scale)).append(" ").append(std::to_string(middle));
    bars.append("H").append(whole(50 + end * scale));
    const std::string name = shop.job_name(job);
    const double room = (end - start) * scale;
    if (row >= 24 && room >= 24) {
      const bool fits = 10.0 * static_cast<double>(name.size()) <= room;
      labels += text_at(50 + (start + end) / 2 * scale, middle + 6,
                        fits ? metaopt::markup_text(name) : std::to_string(job + 1));
    }
  });
  const long height = static_cast<long>(shop.machines) * row;
  for (std::size_t machine = 0; row >= 20 && machine < shop.machines; ++machine) {
    labels +=
        text_at(24, static_cast<long>(machine) * row + row / 2 + 6, std::to_string(machine + 1).insert(0, 1, 'M'));
  }
  return "<svg viewBox=\"0 0 1040 " + std::to_string(height + 30) +
         R"(" font-family="sans-serif" font-size="18" text-anchor="middle"><g stroke-width=")" +
         whole(0.85 * static_cast<double>(row)) + "\">" + bars + (bars.empty() ? "" : "\"/>") + "</g>" + labels +
         text_at(50, height + 22, "0") + text_at(990, height + 22, whole(makespan)) + "</svg>";
}

}  // namespace flowshop
