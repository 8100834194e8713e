#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <metaopt/rng.hpp>

#include "graph.hpp"

namespace coloring {

/// A colouring under way, which knows the vertex that Brélaz's DSATUR (1979) takes next: the one with the most
/// different colours around it, and of those the one with the most neighbours.
class Partial {
 public:
  static constexpr std::int32_t blank = -1;

  /// Remaining ties go to the lowest vertex, or are broken by `rng` if there is one.
  Partial(const Graph& graph, std::size_t colors, metaopt::Rng* rng = nullptr);

  void paint(Vertex vertex, std::int32_t color);
  void erase(Vertex vertex);

  [[nodiscard]] Colors colors() const { return colors_; }
  /// How many neighbours have each colour.
  [[nodiscard]] std::span<const std::uint32_t> around(Vertex vertex) const {
    return std::span(counts_).subspan(vertex * palette_, palette_);
  }
  [[nodiscard]] bool cornered(Vertex vertex) const { return saturation_[vertex] == palette_; }
  /// While any is blank.
  [[nodiscard]] Vertex most_constrained() const { return by_rank_[static_cast<std::uint32_t>(urgency_[1])]; }

 private:
  void update(Vertex vertex);

  const Graph& graph_;
  std::size_t palette_;
  std::vector<std::int32_t> colors_;
  std::vector<std::uint32_t> counts_;
  std::vector<std::uint32_t> saturation_;
  std::vector<Vertex> by_rank_;  ///< the last wins a tie
  std::vector<std::uint32_t> ranks_;
  std::vector<std::uint64_t> urgency_;  ///< a binary tree of maxima, whose leaves are the vertices' (saturation, rank)
};

/// DSATUR. A vertex that has no free colour gets the one that the fewest neighbours have.
void color_greedily(const Graph& graph, std::size_t palette, std::span<std::int32_t> colors, metaopt::Rng* rng);

}  // namespace coloring
