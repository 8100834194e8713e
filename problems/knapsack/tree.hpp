#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include <metaopt/score.hpp>
#include <metaopt/tree.hpp>

#include "close_bound.hpp"
#include "instance.hpp"

namespace knapsack {

/// Decides on the items by falling profit per weight, taking each before leaving it. When it looks forward, the items
/// that no longer fit are left without a node of their own.
class Tree {
 public:
  /// `close_bound` may be null.
  Tree(const Instance& instance, const CloseBound* close_bound, metaopt::TreeOptions options)
      : instance_(instance),
        close_bound_(close_bound),
        looks_forward_(options.pruning == metaopt::Pruning::automatic || options.pruning == metaopt::Pruning::forward),
        skips_twins_(looks_forward_ && !options.exhaustive),
        next_lighter_(instance.size()),
        next_different_(instance.size()),
        packing_(instance.size()) {
    const std::size_t size = instance.size();
    for (std::size_t rank = size; rank-- > 0;) {
      std::size_t lighter = rank + 1;
      while (lighter < size && item(lighter).weight >= item(rank).weight) lighter = next_lighter_[lighter];
      next_lighter_[rank] = lighter;
      next_different_[rank] = rank + 1 < size && item(rank + 1) == item(rank) ? next_different_[rank + 1] : rank + 1;
    }
    arrive({0, instance.capacity(), 0});
  }

  [[nodiscard]] bool looks_ahead() const { return looks_forward_; }
  [[nodiscard]] bool complete() const { return path_.back().rank == instance_.size(); }
  [[nodiscard]] std::size_t branch() const { return 2; }

  [[nodiscard]] metaopt::Choice choice(std::size_t index) const {
    return {instance_.ranking()[path_.back().rank], index == 0 ? 1 : 0};
  }

  [[nodiscard]] bool allows(metaopt::Choice choice) const {
    if (skips_twins_ && close_bound_ != nullptr && !close_bound_->is_worth_trying(choice.position, choice.value != 0))
      return false;
    return choice.value == 0 || instance_.item(choice.position).weight <= path_.back().room;
  }

  void push(metaopt::Choice choice) {
    const Node node = path_.back();
    if (choice.value == 0) {
      // Taking an equal item in its place would only repeat the branch that took this one.
      return arrive({skips_twins_ ? next_different_[node.rank] : node.rank + 1, node.room, node.profit});
    }
    packing_[choice.position] = 1;
    arrive(
        {node.rank + 1, std::max<Units>(node.room - item(node.rank).weight, -1), node.profit + item(node.rank).profit});
  }

  void pop(metaopt::Choice choice) {
    packing_[choice.position] = 0;
    path_.pop_back();
  }

  void write(std::span<std::uint8_t> packing) const { std::ranges::copy(packing_, packing.begin()); }

  [[nodiscard]] double bound() const {
    const Node& node = path_.back();
    if (node.room < 0) return -metaopt::infinity;
    const Units rest =
        close_bound_ != nullptr ? (*close_bound_)(node.rank, node.room) : instance_.bound(node.rank, node.room);
    return instance_.as_profit(node.profit + rest);
  }

 private:
  struct Node {
    std::size_t rank;  ///< of the item to decide on
    Units room;
    Units profit;
  };

  [[nodiscard]] const Item& item(std::size_t rank) const { return instance_.item(instance_.ranking()[rank]); }

  void arrive(Node node) {
    while (looks_forward_ && node.rank < instance_.size() && item(node.rank).weight > node.room) {
      node.rank = next_lighter_[node.rank];
    }
    path_.push_back(node);
  }

  const Instance& instance_;
  const CloseBound* close_bound_;
  bool looks_forward_;
  bool skips_twins_;
  std::vector<std::size_t> next_lighter_;    ///< by rank
  std::vector<std::size_t> next_different_;  ///< by rank
  std::vector<std::uint8_t> packing_;
  std::vector<Node> path_;
};

}  // namespace knapsack
