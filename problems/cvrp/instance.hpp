#pragma once

#include <algorithm>
#include <metaopt/score.hpp>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "../shared/places.hpp"

namespace cvrp {

using Customer = std::uint32_t;
using Route = std::span<const Customer>;
using shared::Metric;
using shared::Point;

inline constexpr std::size_t most_customers = 200'000;

/// Service must begin between `ready` and `due`. At the depot, `service` is the time to load before leaving.
struct Window {
  double ready = 0;
  double due = metaopt::infinity;
  double service = 0;

  [[nodiscard]] double lateness(double arrival) const { return std::max(arrival - due, 0.0); }
  /// A vehicle that is late goes on as if it had just been in time, so that one delay counts once (Nagata, 2007).
  [[nodiscard]] double departure(double arrival) const { return std::min(std::max(arrival, ready), due) + service; }
};

/// A route as far as some stop.
struct Trip {
  Customer here = 0;
  double arrival = 0;
  double departure = 0;
  double lateness = 0;
  double length = 0;
  double span = 0;  ///< what the limit on a route counts
  double load = 0;
};

/// The customers are numbered from 0, and the depot comes after them.
class Instance {
 public:
  [[nodiscard]] std::size_t customers() const { return demands.size(); }
  [[nodiscard]] Customer depot() const { return static_cast<Customer>(demands.size()); }

  /// Once the fields are filled. Throws an InputError, which starts with `source`, if no plan can be feasible.
  void settle(const std::string& source);

  [[nodiscard]] double distance(Customer from, Customer to) const { return places.road(from, to); }
  /// Calls use(distance), so that a loop within it need not ask again and again where distances come from.
  template <class Use>
  std::invoke_result_t<Use, double (*)(Customer, Customer)> with_distances(const Use& use) const {
    if (places.matrix.empty()) return use([this](Customer from, Customer to) { return places.road(from, to); });
    return use(
        [all = places.matrix.data(), size = places.size](Customer from, Customer to) { return all[from * size + to]; });
  }
  /// The nearest other customers, the nearest first.
  [[nodiscard]] Route near(Customer customer) const { return {near_.data() + customer * near_count_, near_count_}; }
  /// How many routes a plan has room for.
  [[nodiscard]] std::size_t routes() const { return routes_; }
  /// Whether a route can break another rule than the capacity.
  [[nodiscard]] bool is_timed() const { return !windows.empty(); }
  [[nodiscard]] bool is_reversible() const { return places.symmetric && !is_timed(); }

  [[nodiscard]] Trip start() const {
    return {.here = depot(), .departure = is_timed() ? windows.back().departure(windows.back().ready) : 0};
  }
  /// To a customer, or back to the depot.
  [[nodiscard]] Trip extended(Trip trip, Customer next) const;
  /// With the return.
  template <class Customers>
  [[nodiscard]] Trip drive(const Customers& route) const {
    Trip trip = start();
    for (const Customer next : route) trip = extended(trip, next);
    return extended(trip, depot());
  }

  /// Decimal demands that fill a vehicle exactly may add up to a hair more.
  [[nodiscard]] double most_load() const { return capacity * (1 + 1e-13); }
  [[nodiscard]] bool fits(double load) const { return load <= most_load(); }
  [[nodiscard]] double excess(double load) const { return fits(load) ? 0 : load - capacity; }
  /// So may times and distances.
  [[nodiscard]] double delay(double lateness) const { return lateness > time_tolerance_ ? lateness : 0; }
  [[nodiscard]] double overrun(double span) const { return span > route_limit * (1 + 1e-12) ? span - route_limit : 0; }
  [[nodiscard]] double violation(const Trip& trip) const {
    return excess(trip.load) + delay(trip.lateness) + overrun(trip.span);
  }

  [[nodiscard]] std::string name_of(Customer customer) const {
    return places.names.empty() ? std::to_string(customer + 1) : places.names[customer];
  }
  /// On the clock, a vehicle that may leave at any time does not leave at midnight, but in time for its first stop.
  [[nodiscard]] double shown_arrival(const Trip& trip, bool is_first) const {
    return is_first && has_clock && windows.back().ready == 0 ? service_start(trip) : trip.arrival;
  }
  [[nodiscard]] double service_start(const Trip& trip) const {
    return std::max(trip.arrival, windows[trip.here].ready);
  }
  /// As the file has its times.
  [[nodiscard]] std::string time_text(double time) const;
  [[nodiscard]] std::string description() const;

  shared::Places places;  ///< its names are the customers' alone
  std::vector<double> demands;
  double capacity = 0;
  std::optional<std::size_t> vehicles;
  std::vector<Window> windows;  ///< with the depot's; none if there are neither times nor a limit on a route
  bool has_times = false;       ///< in the file
  bool has_clock = false;       ///< the times are minutes after midnight
  double pace = 1;              ///< the time for one unit of distance
  double route_limit = metaopt::infinity;
  double service_in_span = 0;  ///< 1 if the limit counts service times, as CVRPLIB's does

 private:
  void check_fleet(const std::string& source);
  [[nodiscard]] bool has_short_cuts() const;
  void find_near();

  std::vector<Customer> near_;
  std::size_t near_count_ = 0;
  std::size_t routes_ = 0;
  double time_tolerance_ = 0;
};

Instance generate_instance(std::size_t customers, std::uint64_t seed);

/// As a user would type it.
std::string number_text(double number);

}  // namespace cvrp
