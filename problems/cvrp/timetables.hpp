#pragma once

#include <vector>

#include "instance.hpp"

namespace cvrp {

/// Remembers for each gap of each route when a vehicle can enter it and must leave it. That gives the lateness of the
/// whole route with one more customer in constant time (Nagata, Bräysy and Dullaert, 2010).
class Timetables {
 public:
  explicit Timetables(const Instance& instance)
      : instance_(instance), tables_(instance.is_timed() ? instance.routes() : 0) {}

  metaopt::Change score(std::size_t number, Route route) {
    Table& table = tables_[number];
    table.gaps.resize(route.size() + 1);
    const auto stop = [&](std::size_t index) { return index < route.size() ? route[index] : instance_.depot(); };
    Trip trip = instance_.start();
    for (std::size_t index = 0; index <= route.size(); ++index) {
      const double leg = route.empty() ? 0 : instance_.distance(trip.here, stop(index));
      table.gaps[index] = {.leg = leg, .departure = trip.departure, .lateness = trip.lateness};
      trip = instance_.extended(trip, stop(index));
    }
    double latest = table.gaps.back().latest = instance_.windows.back().due;
    double lateness = 0;
    for (std::size_t index = route.size(); index-- > 0;) {
      const Window& window = instance_.windows[route[index]];
      latest = std::min(latest - instance_.pace * table.gaps[index + 1].leg - window.service, window.due);
      lateness += std::max(window.ready - latest, 0.0);
      table.gaps[index].latest = latest = std::max(latest, window.ready);
      table.gaps[index].lateness += lateness;
    }
    table.whole = trip;
    return {instance_.violation(trip), trip.length};
  }

  [[nodiscard]] double load(std::size_t number) const { return tables_[number].whole.load; }

  void price(std::size_t number, Route route, Customer customer, std::span<metaopt::Change> added) const {
    const Table& table = tables_[number];
    const Window window = instance_.windows[customer];
    const double excess = instance_.excess(table.whole.load + instance_.demands[customer]);
    const double before = instance_.violation(table.whole);
    const double span = table.whole.span + instance_.service_in_span * window.service;
    const double pace = instance_.pace;
    const bool is_symmetric = instance_.places.symmetric;
    instance_.with_distances([&](auto distance) {
      double arriving = distance(instance_.depot(), customer);
      for (std::size_t index = 0; index <= route.size(); ++index) {
        const Gap& gap = table.gaps[index];
        const Customer next = index < route.size() ? route[index] : instance_.depot();
        const double leaving = distance(customer, next);
        const double arrival = gap.departure + pace * arriving;
        const double lateness = gap.lateness + window.lateness(arrival) +
                                std::max(window.departure(arrival) + pace * leaving - gap.latest, 0.0);
        const double detour = arriving + leaving - gap.leg;
        added[index] = {excess + instance_.delay(lateness) + instance_.overrun(span + detour) - before, detour};
        arriving = is_symmetric ? leaving : distance(next, customer);
      }
    });
  }

 private:
  /// Between two stops.
  struct Gap {
    double leg = 0;
    double departure = 0;  ///< from the stop before it
    double latest = 0;     ///< arrival at the stop after it that adds no lateness
    double lateness = 0;   ///< that the parts before and after it have by themselves
  };
  struct Table {
    std::vector<Gap> gaps = {Gap()};
    Trip whole;
  };

  const Instance& instance_;
  std::vector<Table> tables_;
};

}  // namespace cvrp
