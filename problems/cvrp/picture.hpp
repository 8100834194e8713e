#pragma once

#include <algorithm>
#include <metaopt/shown_text.hpp>
#include <string>
#include <vector>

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
  constexpr std::size_t most_drawn = 20'000;
  constexpr std::array colours{"#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#7a5195", "#6b7280"};
  const std::vector<Point>& points = instance.places.display.empty() ? instance.places.points : instance.places.display;
  if (points.empty() || instance.customers() > most_drawn) return "";
  const auto [left, right] = std::ranges::minmax(points, {}, [](const Point& point) { return point[0]; });
  const auto [low, high] = std::ranges::minmax(points, {}, [](const Point& point) { return point[1]; });
  const double scale = 940 / std::max({right[0] - left[0], high[1] - low[1], 1e-9});
  const auto at = [&](const char* command, Customer place) {
    const Point& point = points[place];
    return command + std::to_string(std::lround(500 + (point[0] - (left[0] + right[0]) / 2) * scale)) + " " +
           std::to_string(std::lround(500 - (point[1] - (low[1] + high[1]) / 2) * scale));
  };
  const int dot = instance.customers() <= 100 ? 14 : instance.customers() <= 1000 ? 8 : 3;
  const auto path = [](const std::string& colour, int width, const std::string& outline, const char* more = "") {
    return "<path stroke=\"" + colour + "\" stroke-width=\"" + std::to_string(width) + "\" d=\"" + outline + "\"" +
           more + "/>";
  };
  std::string rings;
  for (const Customer customer : marked) rings += at("M", customer) + "h0";
  std::string svg = R"(<svg viewBox="0 0 1000 1000" fill="none" stroke-linecap="round" stroke-linejoin="round">)";
  if (!marked.empty()) svg += path("#d55e00", 5 * dot / 2, rings, R"( class="moved" opacity=".6")");
  for (const Route route : routes) {
    const char* colour = colours[std::ranges::min(route) % colours.size()];  // so it stays as other routes change
    std::string line;
    std::string dots;
    for (const Customer customer : route) {
      line += at(line.empty() ? "M" : "L", customer);
      dots += at("M", customer) + "h0";
    }
    svg +=
        path(colour, 1, at("M", route.front()) + at("L", instance.depot()) + at("L", route.back()), R"( opacity=".5")");
    svg += path(colour, std::max(dot / 3, 1), line) + path(colour, dot, dots);
  }
  return svg + path("#1c2330", 26, at("M", instance.depot()) + "h0", R"( stroke-linecap="square")") + "</svg>";
}

}  // namespace cvrp
