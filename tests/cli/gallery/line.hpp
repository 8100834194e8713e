#pragma once

#include <optional>

#include "exhibit.hpp"

// A sound problem with a state, a tree and a counter. The gallery breaks one part at a time.

namespace gallery {

using Order = std::span<const std::uint32_t>;

inline double placing_cost(std::size_t position, std::uint32_t gene) {
  return 0.1 * static_cast<double>((position + 1) * (gene + 2) % 7);
}

struct LineState {
  [[nodiscard]] bool knows(MoveKind kind) const { return kind == moves::swap; }
  void reset(Order genes) { held.assign(genes.begin(), genes.end()); }
  [[nodiscard]] double delta(Order /*genes*/, const Move& move) const {
    return placing_cost(move.first, held[move.second]) + placing_cost(move.second, held[move.first]) -
           placing_cost(move.first, held[move.first]) - placing_cost(move.second, held[move.second]);
  }
  void apply(Order /*genes*/, const Move& move) { std::swap(held[move.first], held[move.second]); }

  std::vector<std::uint32_t> held;
};

struct LineTree {
  explicit LineTree(std::size_t length) : size(length) {}

  [[nodiscard]] bool complete() const { return placed.size() == size; }
  [[nodiscard]] std::size_t branch() const { return size - placed.size(); }
  [[nodiscard]] Choice choice(std::size_t index) const {
    return {static_cast<std::uint32_t>(placed.size()),
            static_cast<std::int32_t>(Permutation(size).choice(placed, index))};
  }
  void push(Choice next) {
    cost += placing_cost(next.position, next.value);
    placed.push_back(next.value);
  }
  void pop(Choice last) {
    cost -= placing_cost(last.position, last.value);
    placed.pop_back();
  }
  [[nodiscard]] double bound() const { return cost; }
  void write(std::span<std::uint32_t> genes) const { std::ranges::copy(placed, genes.begin()); }

  std::size_t size;
  std::vector<std::uint32_t> placed;
  double cost = 0;
};

struct LineCounter {
  [[nodiscard]] std::uint64_t tasks() const { return firsts; }
  [[nodiscard]] std::optional<Tally> count(std::uint64_t /*task*/, const StopFlag& /*stop*/) const {
    Tally tally{.solutions = 1};
    for (std::size_t left = 2; left < size; ++left) tally.solutions *= left;
    return tally;
  }

  std::size_t size;
  std::size_t firsts;
};

struct Line : Exhibit<Permutation> {
  static constexpr auto name = "line";

  void declare(Parameters& parameters) { parameters.number("n", size, {1, 8}, "The number of places"); }
  [[nodiscard]] Encoding encoding() const { return Encoding(size); }
  [[nodiscard]] double evaluate(Order genes) const {
    double cost = 0;
    for (std::size_t i = 0; i < genes.size(); ++i) cost += placing_cost(i, genes[i]);
    return cost;
  }

  std::size_t size = 5;
};

}  // namespace gallery
