#pragma once

#include <algorithm>
#include <span>

#include <metaopt/move.hpp>
#include <metaopt/rng.hpp>
#include <metaopt/score.hpp>

#include "instance.hpp"

// What the heuristics do with a packing: fill it, repair it and change it by moves.

namespace knapsack {

/// Adds the items that still fit, by falling profit per weight. With `whims`, it may pass over that many.
inline void fill(const Instance& instance, std::span<std::uint8_t> packing, Units& room, int whims, metaopt::Rng& rng) {
  for (const std::uint32_t index : instance.ranking()) {
    if (instance.item(index).weight > room || packing[index] != 0) continue;
    if (whims > 0 && rng.chance(0.5)) {
      --whims;
    } else {
      packing[index] = 1;
      room -= instance.item(index).weight;
    }
  }
}

/// Removes items, by rising profit per weight, until the rest fit. With `whims`, it may spare that many.
inline void unload(const Instance& instance, std::span<std::uint8_t> packing, Units& room, int whims,
                   metaopt::Rng& rng) {
  for (std::size_t rank = instance.size(); room < 0 && rank-- > 0;) {
    const std::uint32_t index = instance.ranking()[rank];
    if (packing[index] == 0) continue;
    if (whims > 0 && rng.chance(0.5)) {
      --whims;
    } else {
      packing[index] = 0;
      room += instance.item(index).weight;
    }
  }
}

/// Leaves a packing that fits, and to which nothing can be added. A strictly greedy repair would undo nearly every
/// mutation, so each first pass departs from the ranking a few times.
inline void repair(const Instance& instance, std::span<std::uint8_t> packing, metaopt::Rng& rng) {
  Units room = instance.capacity() - instance.total(packing).weight;
  unload(instance, packing, room, static_cast<int>(rng.below(3)), rng);
  unload(instance, packing, room, 0, rng);
  fill(instance, packing, room, static_cast<int>(rng.below(3)), rng);
  fill(instance, packing, room, 0, rng);
}

class State {
 public:
  explicit State(const Instance& instance) : instance_(instance) {}

  [[nodiscard]] bool knows(metaopt::MoveKind kind) const {
    return kind == metaopt::moves::assign || kind == metaopt::moves::swap;
  }

  void reset(Packing packing) { weight_ = instance_.total(packing).weight; }

  [[nodiscard]] metaopt::Change delta(Packing packing, const metaopt::Move& move) const {
    const Item change = added(packing, move);
    return {instance_.overweight(weight_ + change.weight) - instance_.overweight(weight_),
            instance_.as_profit(change.profit)};
  }

  void apply(Packing packing, const metaopt::Move& move) { weight_ += added(packing, move).weight; }

 private:
  [[nodiscard]] Item added(Packing packing, const metaopt::Move& move) const {
    const bool swaps = move.kind == metaopt::moves::swap;
    const Units sign = (swaps ? packing[move.second] : static_cast<Units>(move.value)) - packing[move.first];
    const Item& item = instance_.item(move.first);
    const Item traded = swaps ? instance_.item(move.second) : Item{};
    return {sign * (item.profit - traded.profit), sign * (item.weight - traded.weight)};
  }

  const Instance& instance_;
  Units weight_ = 0;
};

}  // namespace knapsack
