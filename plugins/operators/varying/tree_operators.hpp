#pragma once

#include <algorithm>
#include <cmath>

#include <metaopt/tree_encoding.hpp>

namespace metaopt::varying {

using Nodes = std::span<Trees::Gene>;
using ConstNodes = std::span<const Trees::Gene>;

/// The place of a random node that meets a condition; the tree's size if none does.
template <class Condition>
std::size_t draw_node(ConstNodes tree, Rng& rng, const Condition& holds) {
  std::size_t skipped = rng.below(static_cast<std::size_t>(std::ranges::count_if(tree, holds)));
  const auto is_drawn = [&](Trees::Gene node) { return holds(node) && skipped-- == 0; };
  return static_cast<std::size_t>(std::ranges::find_if(tree, is_drawn) - tree.begin());
}

/// Koza (1992). Most nodes are leaves, so an even draw would mostly exchange those.
struct SubtreeCrossover {
  static constexpr auto name = "subtree";
  static constexpr auto summary = "Puts a part of the other parent in place of a part of its own";
  static constexpr bool is_default = true;
  using Encoding = Trees;

  double leaf_chance = 0.1;

  void declare(Parameters& parameters) {
    parameters.number("leaves", leaf_chance, {0, 1}, "The chance that a part is a single leaf");
  }

  void cross(ConstNodes own, ConstNodes other, Nodes child, Rng& rng, const Context<Trees>& context) const {
    const Trees& trees = context.encoding();
    std::ranges::copy(own, child.begin());
    for (int tries = 0; tries < 8; ++tries) {
      const std::size_t root = draw_root(trees, own, rng);
      if (trees.replace(child, root, trees.nodes(other, draw_root(trees, other, rng)))) return;
    }
  }

  std::size_t draw_root(const Trees& trees, ConstNodes genes, Rng& rng) const {
    const ConstNodes tree = trees.nodes(genes);
    const bool is_leaf = rng.chance(leaf_chance) || tree.size() == 1;
    return draw_node(tree, rng, [&](Trees::Gene node) { return (trees.arity(node) == 0) == is_leaf; });
  }
};

struct SubtreeMutation {
  static constexpr auto name = "subtree";
  static constexpr auto summary = "Grows a random part anew";
  static constexpr bool is_default = true;
  using Encoding = Trees;

  std::size_t depth = 2;

  void declare(Parameters& parameters) {
    parameters.number("depth", depth, {0, 100}, "The most levels below the new root");
  }

  void mutate(Nodes genes, Rng& rng, const Context<Trees>& context) const {
    const Trees& trees = context.encoding();
    const std::size_t used = trees.nodes(genes).size();
    const std::size_t root = rng.below(used);
    const Nodes room = context.scratch<Trees::Gene>(genes.size() - used + trees.nodes(genes, root).size());
    trees.replace(genes, root, trees.grow(room, depth, false, rng));
  }
};

struct PointMutation {
  static constexpr auto name = "point";
  static constexpr auto summary = "Gives one node another symbol with as many operands";
  using Encoding = Trees;

  void mutate(Nodes genes, Rng& rng, const Context<Trees>& context) const {
    const Trees& trees = context.encoding();
    Trees::Gene& node = genes[rng.below(trees.nodes(genes).size())];
    if (trees.arity(node) == 0) {
      node = trees.random_leaf(rng);
      return;
    }
    const Trees::Gene old = node;
    std::size_t others = 0;
    for (std::uint32_t symbol = 0; symbol < trees.symbols().size(); ++symbol) {
      const bool fits = symbol != old.symbol && trees.symbols()[symbol].arity == trees.arity(old);
      if (fits && rng.below(++others) == 0) node.symbol = symbol;
    }
  }
};

/// After Kinnear (1994).
struct Hoist {
  static constexpr auto name = "hoist";
  static constexpr auto summary = "Puts a piece of a part in place of that part, which shrinks the tree";
  using Encoding = Trees;

  void mutate(Nodes genes, Rng& rng, const Context<Trees>& context) const {
    const Trees& trees = context.encoding();
    const ConstNodes tree = trees.nodes(genes);
    if (tree.size() == 1) return;
    const std::size_t root = draw_node(tree, rng, [&](Trees::Gene node) { return trees.arity(node) > 0; });
    const ConstNodes piece = trees.nodes(genes, root + 1 + rng.below(trees.nodes(genes, root).size() - 1));
    const Nodes copy = context.scratch<Trees::Gene>(piece.size());
    std::ranges::copy(piece, copy.begin());
    trees.replace(genes, root, copy);
  }
};

struct ConstantMutation {
  static constexpr auto name = "constant";
  static constexpr auto summary = "Moves one constant, by a step of any size up to its range";
  using Encoding = Trees;

  void mutate(Nodes genes, Rng& rng, const Context<Trees>& context) const {
    const Trees& trees = context.encoding();
    const ConstNodes tree = trees.nodes(genes);
    const std::size_t place = draw_node(tree, rng, [](Trees::Gene node) { return node.symbol == Trees::constant; });
    if (place == tree.size()) return;
    const auto [lower, upper, whole] = trees.constants().value_or(Trees::Constants());
    const double size = std::ldexp(static_cast<double>(upper) - lower, -2 - static_cast<int>(rng.below(12)));
    const double step = size * rng.normal();
    genes[place] =
        trees.constant_near(genes[place].value + (whole && std::abs(step) < 1 ? std::copysign(1, step) : step));
  }
};

}  // namespace metaopt::varying
