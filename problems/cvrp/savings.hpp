#pragma once

#include <algorithm>
#include <deque>
#include <numeric>
#include <tuple>
#include <vector>

#include "instance.hpp"

namespace cvrp {

using Plan = std::vector<std::deque<Customer>>;

/// The lightest routes that there is no vehicle for are shared out among the others, even if they overflow.
inline void fit_to_fleet(const Instance& instance, Plan& routes, std::vector<double> loads) {
  std::vector<std::size_t> order(routes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {},
                    [&](std::size_t route) { return std::tuple(routes[route].empty(), -loads[route], route); });
  Plan kept;
  std::vector<std::pair<double, std::size_t>> lightest;  // a heap, by negated load
  for (const std::size_t route : order) {
    if (kept.size() < instance.routes()) {
      lightest.emplace_back(-loads[route], kept.size());
      std::ranges::push_heap(lightest);
      kept.push_back(std::move(routes[route]));
      continue;
    }
    for (const Customer customer : routes[route]) {
      std::ranges::pop_heap(lightest);
      kept[lightest.back().second].push_back(customer);
      lightest.back().first -= instance.demands[customer];
      std::ranges::push_heap(lightest);
    }
  }
  routes = std::move(kept);
}

/// Clarke and Wright (1964), among near customers: joins two routes end to end wherever that saves most.
inline Plan savings_plan(const Instance& instance) {
  constexpr std::size_t most_partners = 24;
  const Customer depot = instance.depot();
  std::vector<std::tuple<double, Customer, Customer>> joins;
  Plan routes(instance.customers());
  std::vector<std::size_t> route_of(routes.size());
  std::vector<double> loads = instance.demands;
  for (Customer from = 0; from < depot; ++from) {
    routes[route_of[from] = from] = {from};
    const Route near = instance.near(from);
    for (const Customer to : near.first(std::min(near.size(), most_partners))) {
      const double change = instance.distance(from, to) - instance.distance(from, depot) - instance.distance(depot, to);
      if (change <= 0) joins.emplace_back(change, from, to);
    }
  }
  std::ranges::sort(joins);
  for (auto [change, from, to] : joins) {
    if (route_of[from] == route_of[to] || !instance.fits(loads[route_of[from]] + loads[route_of[to]])) continue;
    if (!instance.is_reversible() && (routes[route_of[from]].back() != from || routes[route_of[to]].front() != to))
      continue;
    if (instance.is_timed()) {
      Trip trip = instance.start();
      for (const Customer end : {from, to}) {
        for (const Customer next : routes[route_of[end]]) trip = instance.extended(trip, next);
      }
      if (instance.violation(instance.extended(trip, depot)) > 0) continue;
    }
    if (routes[route_of[from]].size() < routes[route_of[to]].size()) std::swap(from, to);
    const std::size_t number = route_of[from];
    std::deque<Customer>& longer = routes[number];
    std::deque<Customer>& shorter = routes[route_of[to]];
    if ((longer.front() != from && longer.back() != from) || (shorter.front() != to && shorter.back() != to)) continue;
    loads[number] += std::exchange(loads[route_of[to]], 0);
    const bool at_back = longer.back() == from;
    if (shorter.front() != to) std::ranges::reverse(shorter);
    for (const Customer customer : std::exchange(shorter, {})) {
      at_back ? longer.push_back(customer) : longer.push_front(customer);
      route_of[customer] = number;
    }
  }
  fit_to_fleet(instance, routes, std::move(loads));
  return routes;
}

}  // namespace cvrp
