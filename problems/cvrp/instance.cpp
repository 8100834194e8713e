#include "instance.hpp"

#include <metaopt/plugin.hpp>
#include <metaopt/text_reader.hpp>
#include <numeric>

#include "../shared/kd_tree.hpp"

namespace cvrp {

std::string number_text(double number) {
  std::string text;
  metaopt::detail::append_number(text, std::round(number * 1e6) / 1e6, 0);
  return text;
}

Trip Instance::extended(Trip trip, Customer next) const {
  if (next == trip.here) return trip;  // an unused vehicle
  const double leg = distance(trip.here, next);
  trip.here = next;
  trip.length += leg;
  trip.load += next == depot() ? 0 : demands[next];
  if (!is_timed()) return trip;
  trip.span += leg + (next == depot() ? 0 : service_in_span * windows[next].service);
  trip.arrival = trip.departure + pace * leg;
  trip.lateness += windows[next].lateness(trip.arrival);
  trip.departure = windows[next].departure(trip.arrival);
  return trip;
}

std::string Instance::time_text(double time) const {
  if (!has_clock) return number_text(std::round(time * 100) / 100);
  const long long minutes = std::llround(time);
  return std::to_string(minutes / 60) + (minutes % 60 < 10 ? ":0" : ":") + std::to_string(minutes % 60);
}

std::string Instance::description() const {
  std::string text = std::to_string(customers()) + " customers, capacity " + number_text(capacity);
  if (vehicles) text += ", at most " + std::to_string(*vehicles) + " vehicles";
  if (route_limit < metaopt::infinity)
    text += ", routes of at most " + number_text(route_limit) +
            (has_times && service_in_span > 0 ? " with their service times" : "");
  if (has_times)
    text += "; times, at a speed of " + number_text((has_clock ? 60 : 1) / pace) + (has_clock ? " an hour" : "");
  return text + "; " + places.description();
}

void Instance::check_fleet(const std::string& source) {
  const auto refuse = [&](const std::string& cause) { throw metaopt::InputError(source + ": " + cause); };
  if (demands.empty()) refuse("there is no customer");
  const bool may_cut_short = has_short_cuts();
  for (Customer customer = 0; customer < depot(); ++customer) {
    const Trip alone = drive(std::array{customer});
    const auto refuse_customer = [&](const std::string& cause) {
      refuse("customer " + metaopt::excerpt(name_of(customer)) + cause);
    };
    if (excess(alone.load) > 0)
      refuse_customer(" has a demand of " + number_text(alone.load) + ", which is above the capacity of " +
                      number_text(capacity));
    if (may_cut_short) continue;
    if (delay(alone.lateness) > 0)
      refuse_customer(" cannot be served in time even on a route of its own; is --speed right?");
    if (overrun(alone.span) > 0)
      refuse_customer(" needs a route of " + number_text(alone.span) + ", which is above the limit");
  }
  const double total = std::accumulate(demands.begin(), demands.end(), 0.0);
  const auto needed = static_cast<std::size_t>(std::ceil(total / capacity - 1e-9));
  if (vehicles && *vehicles < needed) {
    refuse("the demands add up to " + number_text(total) + ", which takes at least " + std::to_string(needed) +
           " vehicles of capacity " + number_text(capacity) + ", not " + std::to_string(*vehicles));
  }
  // Two routes that fit in one vehicle can be joined without a detour, so a best plan needs no more than this.
  routes_ = std::min(customers(), vehicles.value_or(may_cut_short || is_timed() ? customers() : 2 * needed + 2));
}

/// A matrix may have a way that is shorter than the direct one. So may rounding, which matters where a proof is within
/// reach.
bool Instance::has_short_cuts() const {
  if (places.metric == Metric::matrix) return true;
  const bool is_rounded = places.whole || places.metric == Metric::tenths;
  for (Customer one = 0; one < depot() && is_rounded && customers() <= 40; ++one) {
    for (Customer other = 0; other < one; ++other) {
      if (distance(one, depot()) + distance(depot(), other) < distance(one, other)) return true;
    }
  }
  return false;
}

void Instance::settle(const std::string& source) {
  constexpr std::size_t most_in_matrix = 1500;
  const auto unfit =
      std::ranges::find_if(places.matrix, [](double road) { return road < 0 || road == metaopt::infinity; });
  if (unfit != places.matrix.end()) {
    const auto name = [&](std::size_t place) {
      return place == depot() ? "the depot" : metaopt::excerpt(name_of(static_cast<Customer>(place)));
    };
    const std::size_t at = unfit - places.matrix.begin();
    throw metaopt::InputError(source + ": the distance from " + name(at / places.size) + " to " +
                              name(at % places.size) +
                              " is missing or negative, and cvrp needs one between any two places");
  }
  if (places.size <= most_in_matrix) places.cache_distances();
  if (route_limit < metaopt::infinity) windows.resize(places.size);
  for (const Window& window : windows) {
    if (window.due < metaopt::infinity) time_tolerance_ = std::max(time_tolerance_, 1e-12 * window.due);
  }
  check_fleet(source);
  find_near();
}

void Instance::find_near() {
  constexpr std::size_t most_near = 64;
  near_count_ = std::min(most_near, customers() - 1);
  near_.resize(customers() * near_count_);
  std::vector<Customer> all(customers());
  std::iota(all.begin(), all.end(), 0);
  const std::optional<shared::KdTree> tree =
      places.points.empty() ? std::nullopt : std::optional(shared::KdTree(places, all));
  std::vector<shared::KdTree::Found> found;
  for (std::size_t slot = 0; slot < all.size(); ++slot) {
    const Customer own = tree ? tree->city_at(slot) : all[slot];
    if (tree) {
      tree->find_nearest(own, near_count_, shared::KdTree::anywhere, found);
    } else {
      found.clear();
      for (const Customer other : all) {
        if (other != own) found.push_back({distance(own, other) + distance(other, own), other});
      }
      std::ranges::partial_sort(found, found.begin() + static_cast<std::ptrdiff_t>(near_count_), {},
                                [](const shared::KdTree::Found& one) { return std::pair(one.remoteness, one.city); });
    }
    for (std::size_t rank = 0; rank < near_count_; ++rank) near_[own * near_count_ + rank] = found[rank].city;
  }
}

/// About ten customers fit in a vehicle, or in a small instance a third of them.
Instance generate_instance(std::size_t customers, std::uint64_t seed) {
  metaopt::Rng rng(seed);
  Instance instance;
  instance.demands.resize(customers);
  instance.places.size = customers + 1;
  instance.places.points.resize(customers + 1, {500, 500, 0});
  for (std::size_t i = 0; i < customers; ++i) {
    for (const std::size_t axis : {0, 1}) instance.places.points[i][axis] = static_cast<double>(rng.below(1001));
    instance.demands[i] = static_cast<double>(1 + rng.below(19));
  }
  instance.capacity = 10 * static_cast<double>(std::clamp<std::size_t>(customers / 3, 2, 10));
  return instance;
}

}  // namespace cvrp
