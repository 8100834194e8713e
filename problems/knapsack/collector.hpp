#pragma once

#include <algorithm>
#include <string>

#include <metaopt/error.hpp>

#include "instance.hpp"

namespace knapsack {

/// Adds items to a listing, within its limits.
class Collector {
 public:
  explicit Collector(const std::string& source) : source_(source) {}

  [[noreturn]] void fail(std::size_t line, const std::string& cause) const {
    throw metaopt::InputError(source_ + ":" + std::to_string(line) + ": " + cause);
  }

  void add(std::size_t line, double profit, double weight) {
    if (profit < 0 || weight < 0) fail(line, std::string(weight < 0 ? "a weight" : "a profit") + " cannot be negative");
    if (listing.weights.size() == most_items)
      fail(line, "there are more than " + std::to_string(most_items) + " items");
    total_profit += profit;
    total_weight += weight;
    if (std::max(total_profit, total_weight) > greatest_total) {
      fail(line, "the weights, and the profits, must add up to at most 9e15");
    }
    listing.profits.push_back(profit);
    listing.weights.push_back(weight);
  }

  Listing listing;
  double total_profit = 0;
  double total_weight = 0;

 private:
  const std::string& source_;
};

}  // namespace knapsack
