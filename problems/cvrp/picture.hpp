#pragma once

#include <algorithm>
#include <metaopt/shown_text.hpp>
#include <string>
#include <vector>

#include "../shared/route_map.hpp"
#include "instance.hpp"

namespace cvrp {

/// A line for each of the first routes.
inline std::string plan_text(const Instance& instance, const std::vector<Route>& routes) {
  constexpr std::size_t most_routes = 50;
  constexpr std::size_t most_stops = 100;
  std::string text;
  for (std::size_t i = 0; i < std::min(routes.size(), most_routes); ++i) {
    const Trip whole = instance.drive(routes[i]);
    text += "route " + std::to_string(i + 1) + ", length " + number_text(std::round(whole.length * 100) / 100) +
            ", load " + number_text(whole.load) + " of " + number_text(instance.capacity);
    if (instance.has_times) text += ", back at " + instance.time_text(whole.arrival);
    Trip trip = instance.start();
    for (std::size_t stop = 0; stop < std::min(routes[i].size(), most_stops); ++stop) {
      trip = instance.extended(trip, routes[i][stop]);
      std::string visit = instance.name_of(trip.here);
      if (instance.has_times) {
        const double arrival = instance.shown_arrival(trip, stop == 0);
        visit += " at " + instance.time_text(arrival);
        if (instance.service_start(trip) > arrival)
          visit += " (waits until " + instance.time_text(instance.service_start(trip)) + ")";
        if (instance.delay(instance.windows[trip.here].lateness(arrival)) > 0) visit += " (late)";
      }
      metaopt::detail::append_wrapped(text,
                                      stop == 0                                              ? ":"
                                      : instance.places.names.empty() && !instance.has_times ? ""
                                                                                             : ",",
                                      visit);
    }
    text += routes[i].size() > most_stops ? " ...\n" : "\n";
  }
  return routes.size() > most_routes ? text + "... (" + std::to_string(routes.size()) + " routes; --output gives all)\n"
                                     : text;
}

/// The customers that have other neighbours than before.
inline std::vector<Customer> moved_customers(const Instance& instance, const std::vector<Route>& before,
                                             const std::vector<Route>& after) {
  const auto neighbors_in = [&](const std::vector<Route>& routes) {
    std::vector<std::pair<Customer, Customer>> both(instance.customers());
    for (const Route route : routes) {
      for (std::size_t i = 0; i < route.size(); ++i) {
        auto& [from, to] = both[route[i]] = {i > 0 ? route[i - 1] : instance.depot(),
                                             i + 1 < route.size() ? route[i + 1] : instance.depot()};
        if (instance.is_reversible() && to < from) std::swap(from, to);
      }
    }
    return both;
  };
  const auto old_neighbors = neighbors_in(before);
  const auto new_neighbors = neighbors_in(after);
  std::vector<Customer> moved;
  for (Customer customer = 0; customer < instance.depot(); ++customer) {
    if (old_neighbors[customer] != new_neighbors[customer]) moved.push_back(customer);
  }
  return moved;
}

/// Each route in a colour of its own, with rings around the `marked` customers. Empty without coordinates.
inline std::string map_svg(const Instance& instance, const std::vector<Route>& routes,
                           const std::vector<Customer>& marked) {
  std::vector<shared::DrawnRoute> drawn;
  drawn.reserve(routes.size());
  for (const Route route : routes) drawn.push_back({route, instance.depot()});
  return shared::route_map_svg(
      instance.places.display.empty() ? instance.places.points : instance.places.display, drawn, marked,
      [&](Customer place) {
        return place == instance.depot() && place >= instance.places.names.size() ? "depot" : instance.name_of(place);
      });
}

}  // namespace cvrp
