#include "graph.hpp"

#include <algorithm>
#include <numeric>

#include <metaopt/rng.hpp>

namespace coloring {

Graph::Graph(std::size_t size, std::vector<Edge> edges) : edges_(std::move(edges)), starts_(size + 1) {
  std::erase_if(edges_, [](Edge edge) { return edge.first == edge.second; });
  for (auto& [one, other] : edges_) {
    if (one > other) std::swap(one, other);
  }
  std::sort(edges_.begin(), edges_.end());
  edges_.erase(std::unique(edges_.begin(), edges_.end()), edges_.end());

  for (const auto& [one, other] : edges_) {
    ++starts_[one];
    ++starts_[other];
  }
  // Each list is filled from its end, which leaves its start behind.
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  neighbors_.resize(2 * edges_.size());
  for (const auto& [one, other] : edges_) {
    neighbors_[--starts_[one]] = other;
    neighbors_[--starts_[other]] = one;
  }
}

std::size_t Graph::conflicts(Colors colors) const {
  return std::ranges::count_if(edges_, [&](Edge edge) { return colors[edge.first] == colors[edge.second]; });
}

Graph generate(std::size_t size, std::size_t degree, std::uint64_t seed) {
  metaopt::Rng rng(seed);
  std::vector<Edge> edges(size * degree / 2);
  for (Edge& edge : edges) edge = rng.two_below(size);
  return {size, std::move(edges)};
}

}  // namespace coloring
