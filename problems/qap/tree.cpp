#include "tree.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "linear_assignment.hpp"

namespace qap {
namespace {

/// The bound takes cubic time, and prunes nothing while more facilities than this are left.
constexpr std::size_t most_left_for_bound = 48;

/// Row i has, sorted, the entries from members[i] to the other members.
template <class Order>
Matrix sorted_rows(const Matrix& matrix, Assignment members, Order order) {
  Matrix rows(members.size());
  for (std::size_t i = 0; i < members.size(); ++i) {
    double* end = rows[i];
    for (const std::uint32_t other : members) {
      if (other != members[i]) *end++ = matrix[members[i]][other];
    }
    std::sort(rows[i], end, order);
  }
  return rows;
}

}  // namespace

Tree::Tree(const Instance& instance)
    : instance_(instance),
      exact_(instance.exact()),
      order_(instance.size()),
      locations_(instance.size()),
      taken_(instance.size()),
      choices_(instance.size()) {
  std::vector<double> traffic(instance.size());
  for (std::size_t i = 0; i < instance.size(); ++i) {
    for (std::size_t j = 0; j < instance.size(); ++j) traffic[i] += std::abs(instance.flow[i][j] + instance.flow[j][i]);
  }
  std::iota(order_.begin(), order_.end(), 0);
  std::ranges::sort(order_, std::less(),
                    [&](std::uint32_t facility) { return std::pair(-traffic[facility], facility); });
}

std::size_t Tree::branch() {
  std::vector<std::uint32_t>& choices = choices_[depth()] = free_locations();
  std::vector<double> costs(instance_.size());
  for (const std::uint32_t location : choices) costs[location] = added_cost(order_[depth()], location);
  std::ranges::sort(choices, std::less(), [&](std::uint32_t location) { return std::pair(costs[location], location); });
  return choices.size();
}

metaopt::Choice Tree::choice(std::size_t index) const {
  return {order_[depth()], static_cast<std::int32_t>(choices_[depth()][index])};
}

void Tree::push(metaopt::Choice choice) {
  costs_.push_back(costs_.back() + added_cost(choice.position, choice.value));
  locations_[choice.position] = choice.value;
  taken_[choice.value] = true;
}

void Tree::pop(metaopt::Choice choice) {
  costs_.pop_back();
  taken_[choice.value] = false;
}

void Tree::write(std::span<std::uint32_t> locations) const { std::ranges::copy(locations_, locations.begin()); }

double Tree::bound() const {
  const Assignment facilities = Assignment(order_).subspan(depth());
  if (facilities.size() > most_left_for_bound) return -metaopt::infinity;
  const std::vector<std::uint32_t> locations = free_locations();
  // At best, a facility's largest flows to the others that are left go over its location's shortest distances.
  const Matrix flows = sorted_rows(instance_.flow, facilities, std::greater());
  const Matrix distances = sorted_rows(instance_.distance, locations, std::less());
  Matrix least(facilities.size());
  for (std::size_t i = 0; i < least.size(); ++i) {
    for (std::size_t j = 0; j < least.size(); ++j) {
      least[i][j] =
          std::inner_product(flows[i], flows[i] + least.size(), distances[j], added_cost(facilities[i], locations[j]));
    }
  }
  const double rest = cheapest_assignment(least);
  const double rounding = exact_ ? 0 : 1e-12 * (std::abs(costs_.back()) + std::abs(rest));
  return costs_.back() + rest - rounding;
}

double Tree::added_cost(std::size_t facility, std::size_t location) const {
  const auto& [flow, distance] = instance_;
  double cost = flow[facility][facility] * distance[location][location];
  for (const std::uint32_t placed : Assignment(order_).first(depth())) {
    const std::uint32_t there = locations_[placed];
    cost += flow[facility][placed] * distance[location][there] + flow[placed][facility] * distance[there][location];
  }
  return cost;
}

std::vector<std::uint32_t> Tree::free_locations() const {
  std::vector<std::uint32_t> locations;
  locations.reserve(taken_.size() - depth());
  for (std::uint32_t location = 0; location < taken_.size(); ++location) {
    if (!taken_[location]) locations.push_back(location);
  }
  return locations;
}

}  // namespace qap
