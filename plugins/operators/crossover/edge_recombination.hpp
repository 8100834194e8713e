#pragma once

#include <algorithm>

#include <metaopt/plugin.hpp>

#include "shared.hpp"

namespace metaopt::crossover {

/// Whitley, Starkweather and Fuquay (1989). The parents are read as closed tours.
struct EdgeRecombination {
  static constexpr auto name = "edge-recombination";
  static constexpr auto summary = "Builds a tour from the parents' edges, going first where the fewest are left";
  using Encoding = Permutation;

  void cross(Parent first, Parent second, Child child, Rng& rng, const Context<Encoding>& context) const {
    const std::size_t length = first.size();
    const auto nodes = context.scratch<Node>(length);
    for (std::uint32_t i = 0; i < length; ++i) nodes[first[i]] = {.place = i};
    for (const Parent parent : {first, second}) {
      for (std::size_t i = 0, before = length - 1; i < length; before = i++) {
        nodes[parent[i]].link(parent[before]);
        nodes[parent[before]].link(parent[i]);
      }
    }
    // The child's tail holds the genes not yet visited, for a dead end to choose from.
    std::ranges::copy(first, child.begin());
    for (std::size_t i = 1; i < length; ++i) {
      std::size_t next = 0;
      std::uint32_t fewest = UINT32_MAX;
      std::size_t ties = 0;
      for (const Encoding::Gene neighbor : nodes[child[i - 1]].neighbors()) {
        Node& node = nodes[neighbor];
        node.unlink(child[i - 1]);
        if (node.count < fewest) ties = 0;
        if (node.count <= fewest && rng.below(++ties) == 0) next = node.place;
        fewest = std::min(fewest, node.count);
      }
      if (ties == 0) next = i + rng.below(length - i);
      nodes[child[i]].place = static_cast<std::uint32_t>(next);
      std::swap(child[i], child[next]);
    }
  }

 private:
  struct Node {
    std::uint32_t place = 0;  ///< in the child
    std::uint32_t count = 0;
    Encoding::Gene linked[4] = {};

    std::span<Encoding::Gene> neighbors() { return {linked, count}; }
    void link(Encoding::Gene gene) {
      if (std::ranges::count(neighbors(), gene) == 0) linked[count++] = gene;
    }
    void unlink(Encoding::Gene gene) {
      *std::ranges::find(neighbors(), gene) = linked[count - 1];
      --count;
    }
  };
};

}  // namespace metaopt::crossover
