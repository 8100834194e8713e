#include "instance.hpp"

#include <algorithm>
#include <metaopt/plugin.hpp>
#include <metaopt/text_reader.hpp>
#include <numbers>
#include <numeric>

namespace cvrp {
namespace {

constexpr std::size_t most_near = 64;
constexpr std::size_t most_in_matrix = 1500;

using Neighbor = std::pair<double, Customer>;

/// Keeps the `count` least in a heap.
void keep_if_near(std::vector<Neighbor>& heap, std::size_t count, Neighbor neighbor) {
  if (heap.size() == count) {
    if (neighbor.first >= heap.front().first) return;
    std::ranges::pop_heap(heap);
    heap.pop_back();
  }
  heap.push_back(neighbor);
  std::ranges::push_heap(heap);
}

}  // namespace

std::string number_text(double number) {
  std::string text;
  metaopt::detail::append_number(text, std::round(number * 1e6) / 1e6, 0);
  return text;
}

double Instance::length(Route route) const {
  double sum = 0;
  Customer here = depot();
  for (const Customer next : route) sum += distance(std::exchange(here, next), next);
  return route.empty() ? 0 : sum + distance(here, depot());
}

double Instance::load(Route route) const {
  double sum = 0;
  for (const Customer customer : route) sum += demands[customer];
  return sum;
}

void Instance::check_fleet(const std::string& source) {
  const auto refuse = [&](const std::string& cause) { throw metaopt::InputError(source + ": " + cause); };
  if (demands.empty()) refuse("there is no customer");
  const auto largest = static_cast<Customer>(std::ranges::max_element(demands) - demands.begin());
  if (excess(demands[largest]) > 0) {
    refuse("customer " + metaopt::excerpt(name_of(largest)) + " has a demand of " + number_text(demands[largest]) +
           ", which is above the capacity of " + number_text(capacity));
  }
  const double total = std::accumulate(demands.begin(), demands.end(), 0.0);
  const auto needed = static_cast<std::size_t>(std::ceil(total / capacity - 1e-9));
  if (vehicles && *vehicles < needed) {
    refuse("the demands add up to " + number_text(total) + ", which takes at least " + std::to_string(needed) +
           " vehicles of capacity " + number_text(capacity) + ", not " + std::to_string(*vehicles));
  }
  // Two routes that fit in one vehicle can be joined without a detour, so a best plan needs no more than this.
  // A matrix may have short cuts through the depot. So may rounding, which matters where a proof is within reach.
  const bool has_short_cuts =
      metric == Metric::matrix || (metric == Metric::rounded && customers() <= 40 && is_rounding_a_short_cut());
  routes_ = std::min(customers(), vehicles.value_or(has_short_cuts ? customers() : 2 * needed + 2));
}

bool Instance::is_rounding_a_short_cut() const {
  for (Customer one = 0; one < depot(); ++one) {
    for (Customer other = 0; other < one; ++other) {
      if (computed_distance(one, depot()) + computed_distance(depot(), other) < computed_distance(one, other))
        return true;
    }
  }
  return false;
}

void Instance::settle(const std::string& source) {
  places_ = points;
  check_fleet(source);
  for (std::size_t i = 0; metric == Metric::great_circle && i < points.size(); ++i) {
    const double longitude = points[i][0] * std::numbers::pi / 180;
    const double latitude = points[i][1] * std::numbers::pi / 180;
    places_[i] = {std::cos(latitude) * std::cos(longitude), std::cos(latitude) * std::sin(longitude),
                  std::sin(latitude)};
  }
  const std::size_t size = customers() + 1;
  if (metric != Metric::matrix && size <= most_in_matrix) {
    matrix.resize(size * size);
    for (std::size_t at = 0; at < matrix.size(); ++at) {
      matrix[at] = computed_distance(static_cast<Customer>(at / size), static_cast<Customer>(at % size));
    }
  }
  for (std::size_t at = 0; metric == Metric::matrix && at < matrix.size(); ++at) {
    is_symmetric_ = is_symmetric_ && matrix[at] == matrix[at % size * size + at / size];
  }
  find_near();
}

/// Sweeps outwards along the widest axis, until the gap along it alone is too large.
void Instance::find_near() {
  near_count_ = std::min(most_near, customers() - 1);
  near_.resize(customers() * near_count_);
  const bool has_places = metric != Metric::matrix;
  const auto width = [&](std::size_t axis) {
    std::vector<double> values(customers());
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = places_[i][axis];
    std::ranges::sort(values);
    return values[values.size() * 3 / 4] - values[values.size() / 4];  // which no stray point sways
  };
  const std::size_t axis = has_places ? std::ranges::max({0U, 1U, 2U}, {}, width) : 0;
  std::vector<Customer> order(customers());
  std::iota(order.begin(), order.end(), 0);
  if (has_places) std::ranges::sort(order, {}, [&](Customer one) { return std::pair(places_[one][axis], one); });

  std::vector<Neighbor> heap;
  for (std::size_t rank = 0; near_count_ > 0 && rank < order.size(); ++rank) {
    const Customer own = order[rank];
    const auto visit = [&](Customer other) {
      if (!has_places) {
        keep_if_near(heap, near_count_, {distance(own, other) + distance(other, own), other});
        return true;
      }
      const Point gap{places_[own][0] - places_[other][0], places_[own][1] - places_[other][1],
                      places_[own][2] - places_[other][2]};
      keep_if_near(heap, near_count_, {gap[0] * gap[0] + gap[1] * gap[1] + gap[2] * gap[2], other});
      return heap.size() < near_count_ || gap[axis] * gap[axis] < heap.front().first;
    };
    heap.clear();
    bool goes_down = true;
    bool goes_up = true;
    for (std::size_t step = 1; goes_down || goes_up; ++step) {
      goes_down = goes_down && step <= rank && visit(order[rank - step]);
      goes_up = goes_up && rank + step < order.size() && visit(order[rank + step]);
    }
    std::ranges::sort(heap);
    std::ranges::transform(heap, near_.begin() + static_cast<std::ptrdiff_t>(own * near_count_), &Neighbor::second);
  }
}

/// About ten customers fit in a vehicle, or in a small instance a third of them.
Instance generate_instance(std::size_t customers, std::uint64_t seed) {
  metaopt::Rng rng(seed);
  Instance instance;
  instance.demands.resize(customers);
  instance.points.resize(customers + 1, {500, 500, 0});
  for (std::size_t i = 0; i < customers; ++i) {
    for (const std::size_t axis : {0, 1}) instance.points[i][axis] = static_cast<double>(rng.below(1001));
    instance.demands[i] = static_cast<double>(1 + rng.below(19));
  }
  instance.capacity = 10 * static_cast<double>(std::clamp<std::size_t>(customers / 3, 2, 10));
  return instance;
}

}  // namespace cvrp
