#pragma once

#include <algorithm>
#include <metaopt/score.hpp>
#include <metaopt/tree.hpp>
#include <vector>

#include "instance.hpp"

namespace cvrp {

/// Builds one route after another: the next gene is a customer, the nearest first, or the return to the depot.
class Tree {
 public:
  Tree(const Instance& instance, metaopt::TreeOptions options)
      : instance_(instance), is_exhaustive_(options.exhaustive), is_visited_(instance.customers()) {
    double least = 0;
    for (Customer customer = 0; customer < instance.depot(); ++customer) least += least_leg_to(customer);
    nodes_.push_back({.trip = instance.start(), .least_left = least});
  }

  [[nodiscard]] bool complete() const { return nodes_.size() == instance_.customers() + instance_.routes(); }

  /// Unless all plans are wanted, each route must have the first customer that was left when it began. That fixes the
  /// order of the routes.
  std::size_t branch() {
    Node& node = nodes_.back();
    node.choices.clear();
    for (Customer customer = 0; customer < instance_.depot(); ++customer) {
      if (!is_visited_[customer]) node.choices.push_back(customer);
    }
    const bool may_close = is_exhaustive_ || node.choices.empty() || node.first_left == instance_.depot();
    if (!node.choices.empty() && node.trip.here == instance_.depot()) node.first_left = node.choices.front();
    std::ranges::sort(node.choices, {},
                      [&](Customer next) { return std::pair(instance_.distance(node.trip.here, next), next); });
    if (may_close && node.closed + 1 < instance_.routes()) node.choices.push_back(instance_.depot() + node.closed);
    return node.choices.size();
  }

  [[nodiscard]] metaopt::Choice choice(std::size_t index) const {
    return {static_cast<std::uint32_t>(nodes_.size() - 1), static_cast<std::int32_t>(nodes_.back().choices[index])};
  }

  [[nodiscard]] bool allows(metaopt::Choice choice) const {
    const Customer next = std::min(static_cast<Customer>(choice.value), instance_.depot());
    const Node& node = nodes_.back();
    const Trip trip = instance_.extended(node.trip, next);
    const bool is_last = nodes_.size() + 1 == instance_.customers() + instance_.routes();
    return instance_.violation(is_last ? instance_.extended(trip, instance_.depot()) : trip) == 0;
  }

  void push(metaopt::Choice choice) {
    const Node& last = nodes_.back();
    const auto gene = static_cast<Customer>(choice.value);
    const bool closes = gene >= instance_.depot();
    Node next{.gene = gene, .closed = last.closed + (closes ? 1 : 0)};
    next.trip = instance_.extended(last.trip, std::min(gene, instance_.depot()));
    next.length = last.length + (next.trip.length - last.trip.length);
    if (closes) next.trip = instance_.start();
    next.least_left = last.least_left - (closes ? 0 : least_leg_to(gene));
    if (!closes) {
      is_visited_[gene] = true;
      next.first_left = last.first_left == gene ? instance_.depot() : last.first_left;
    }
    nodes_.push_back(std::move(next));
  }

  void pop(metaopt::Choice /*choice*/) {
    if (nodes_.back().gene < instance_.depot()) is_visited_[nodes_.back().gene] = false;
    nodes_.pop_back();
  }

  void write(std::span<Customer> genes) const {
    for (std::size_t i = 0; i < genes.size(); ++i) genes[i] = nodes_[i + 1].gene;
  }

  /// Every customer that is left must still be reached from somewhere. A hair less, for rounding errors.
  [[nodiscard]] double bound() const {
    return (nodes_.back().length + nodes_.back().least_left) * (1 - 1e-12) - 1e-12 * nodes_.front().least_left;
  }

 private:
  struct Node {
    Customer gene = 0;
    Trip trip = {};            ///< of the route that is being built
    std::uint32_t closed = 0;  ///< routes
    Customer first_left = 0;   ///< when this route began; the depot once it has been visited
    double length = 0;
    double least_left = 0;
    std::vector<Customer> choices = {};
  };

  [[nodiscard]] double least_leg_to(Customer customer) const {
    double least = instance_.distance(instance_.depot(), customer);
    if (instance_.places.symmetric) {
      const Route near = instance_.near(customer);
      return near.empty() ? least : std::min(least, instance_.distance(near.front(), customer));
    }
    for (Customer other = 0; other < instance_.depot(); ++other) {
      if (other != customer) least = std::min(least, instance_.distance(other, customer));
    }
    return least;
  }

  const Instance& instance_;
  bool is_exhaustive_;
  std::vector<bool> is_visited_;
  std::vector<Node> nodes_;  ///< the root, and one for each gene so far
};

}  // namespace cvrp
