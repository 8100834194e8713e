#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

#include <metaopt/detail/standard.hpp>

namespace metaopt {

using MoveKind = std::uint32_t;

/// The id of a kind of move: a hash (FNV-1a) of its name, so that plugins agree without a registry.
constexpr MoveKind move_kind(std::string_view name) {
  MoveKind hash = 2166136261U;
  for (const char letter : name) hash = (hash ^ static_cast<unsigned char>(letter)) * 16777619U;
  return hash;
}

namespace moves {
inline constexpr MoveKind assign = move_kind("assign");
inline constexpr MoveKind swap = move_kind("swap");
inline constexpr MoveKind reverse = move_kind("reverse");
inline constexpr MoveKind shift = move_kind("shift");
}  // namespace moves

/// A small change to a genome. Any move may change nothing, such as swapping a position with itself.
struct Move {
  MoveKind kind = 0;
  std::uint32_t first = 0;
  std::uint32_t second = 0;
  std::uint32_t third = 0;
  double value = 0;

  /// Sets genes[first] to `value`.
  static constexpr Move assign(std::size_t position, double gene) {
    return {moves::assign, narrow(position), 0, 0, gene};
  }
  /// Exchanges genes[first] and genes[second], which come in either order.
  static constexpr Move swap(std::size_t one, std::size_t other) { return {moves::swap, narrow(one), narrow(other)}; }
  /// Reverses the positions from `first` up to, but without, `second`.
  static constexpr Move reverse(std::size_t begin, std::size_t end) {
    return {moves::reverse, narrow(begin), narrow(end)};
  }
  /// Exchanges the adjacent blocks [first, second) and [second, third), as std::rotate does.
  static constexpr Move shift(std::size_t begin, std::size_t middle, std::size_t end) {
    return {moves::shift, narrow(begin), narrow(middle), narrow(end)};
  }

  friend constexpr bool operator==(const Move&, const Move&) = default;

 private:
  static constexpr std::uint32_t narrow(std::size_t position) { return static_cast<std::uint32_t>(position); }
};

/// Makes a move of one of the four kinds above. False for any other kind.
template <class Gene>
constexpr bool apply_move(std::span<Gene> genes, const Move& move) {
  const auto begin = genes.begin();
  switch (move.kind) {
    case moves::assign:
      if constexpr (std::is_arithmetic_v<Gene>) genes[move.first] = static_cast<Gene>(move.value);
      return std::is_arithmetic_v<Gene>;
    case moves::swap:
      std::swap(genes[move.first], genes[move.second]);
      return true;
    case moves::reverse:
      std::reverse(begin + move.first, begin + move.second);
      return true;
    case moves::shift:
      std::rotate(begin + move.first, begin + move.second, begin + move.third);
      return true;
    default:
      return false;
  }
}

/// What a move touches, as two features of a genome that it destroys and two that it creates; a move with only one
/// names it twice. Tabu search forbids creating what was lately destroyed.
struct Touched {
  std::uint64_t destroyed[2] = {};
  std::uint64_t created[2] = {};
};

/// For the four kinds above. Assign and swap touch (position, gene) pairs; reverse and shift, pairs of adjacent genes.
template <class Gene>
constexpr Touched touched_by(std::span<const Gene> genes, const Move& move) {
  const std::size_t size = genes.size();
  const auto code = []([[maybe_unused]] auto gene) -> std::uint64_t {
    if constexpr (std::is_integral_v<Gene>) {
      return static_cast<std::uint32_t>(static_cast<std::int64_t>(gene));
    } else {
      return 0;  // other genes hardly ever repeat, so the position stands for them
    }
  };
  const auto placed = [&](std::uint64_t position, auto gene) { return position << 32 | code(gene); };
  const auto joined = [&](std::size_t left, std::size_t right) {
    const std::uint64_t one = code(genes[left % size]);
    const std::uint64_t other = code(genes[right % size]);
    return std::uint64_t{1} << 63 | std::min(one, other) << 32 | std::max(one, other);
  };
  const std::size_t first = move.first;
  const std::size_t second = move.second;
  const std::size_t before = size - 1;  // added to a position, modulo the size
  switch (move.kind) {
    case moves::assign: {
      const std::uint64_t old_gene = placed(first, genes[first]);
      const std::uint64_t new_gene = placed(first, move.value);
      return {{old_gene, old_gene}, {new_gene, new_gene}};
    }
    case moves::swap:
      return {{placed(first, genes[first]), placed(second, genes[second])},
              {placed(first, genes[second]), placed(second, genes[first])}};
    case moves::reverse:
      return {{joined(first + before, first), joined(second + before, second)},
              {joined(first + before, second + before), joined(first, second)}};
    case moves::shift:
      return {{joined(first + before, first), joined(move.third + before, move.third)},
              {joined(first + before, second), joined(second + before, move.third)}};
    default:
      return {{first, second}, {first, second}};
  }
}

}  // namespace metaopt
