#pragma once

#include <metaopt/score.hpp>
#include <vector>

#include "timetables.hpp"

namespace cvrp {

/// Remembers each route's load and the length of each leg, so that a place is priced by one new distance.
class Insertions {
 public:
  explicit Insertions(const Instance& instance)
      : instance_(instance),
        timetables_(instance),
        depot_(instance.depot()),
        loads_(instance.routes()),
        rooms_(loads_),
        last_legs_(loads_),
        legs_to_(instance.customers()) {}

  metaopt::Change score(std::size_t number, Route route) {
    if (instance_.is_timed()) {
      const metaopt::Change change = timetables_.score(number, route);
      rooms_[number] = std::max(instance_.most_load() - timetables_.load(number), 0.0);
      return change;
    }
    return instance_.with_distances([&](auto distance) {
      double length = 0;
      double load = 0;
      Customer here = depot_;
      for (const Customer next : route) {
        length += legs_to_[next] = distance(here, next);
        load += instance_.demands[here = next];
      }
      last_legs_[number] = route.empty() ? 0 : distance(here, depot_);
      rooms_[number] = std::max(instance_.most_load() - load, 0.0);
      loads_[number] = load;
      return metaopt::Change{instance_.excess(load), length + last_legs_[number]};
    });
  }

  [[nodiscard]] double overload(std::size_t number, std::size_t customer) const {
    return instance_.demands[customer] - rooms_[number];
  }

  void price(std::size_t number, Route route, Customer customer, std::span<metaopt::Change> added) const {
    if (instance_.is_timed()) return timetables_.price(number, route, customer, added);
    const double excess =
        instance_.excess(loads_[number] + instance_.demands[customer]) - instance_.excess(loads_[number]);
    const bool is_symmetric = instance_.places.symmetric;
    instance_.with_distances([&](auto distance) {
      const double home = distance(customer, depot_);
      double arriving = is_symmetric ? home : distance(depot_, customer);
      for (std::size_t index = 0; index < route.size(); ++index) {
        const double leaving = distance(customer, route[index]);
        added[index] = {excess, arriving + leaving - legs_to_[route[index]]};
        arriving = is_symmetric ? leaving : distance(route[index], customer);
      }
      added.back() = {excess, arriving + home - last_legs_[number]};
    });
  }

  [[nodiscard]] Route related(std::size_t customer) const { return instance_.near(static_cast<Customer>(customer)); }
  [[nodiscard]] double bulk(std::size_t customer) const { return instance_.demands[customer]; }
  [[nodiscard]] double remoteness(std::size_t customer) const {
    return instance_.distance(instance_.depot(), static_cast<Customer>(customer));
  }

 private:
  const Instance& instance_;
  Timetables timetables_;
  Customer depot_;
  std::vector<double> loads_;
  std::vector<double> rooms_;
  std::vector<double> last_legs_;
  std::vector<double> legs_to_;
};

}  // namespace cvrp
