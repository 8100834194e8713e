#include "partial.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace coloring {

Partial::Partial(const Graph& graph, std::size_t colors, metaopt::Rng* rng)
    : graph_(graph),
      palette_(colors),
      colors_(graph.size(), blank),
      counts_(graph.size() * colors),
      saturation_(graph.size()),
      by_rank_(graph.size()),
      ranks_(graph.size()),
      urgency_(2 * graph.size()) {
  std::iota(ranks_.rbegin(), ranks_.rend(), 0);
  if (rng != nullptr) rng->shuffle(ranks_);
  std::iota(by_rank_.begin(), by_rank_.end(), 0);
  std::ranges::sort(by_rank_, std::less(),
                    [&](Vertex vertex) { return std::pair(graph.neighbors(vertex).size(), ranks_[vertex]); });
  for (auto rank = static_cast<std::uint32_t>(graph.size()); rank-- > 0;) {
    ranks_[by_rank_[rank]] = rank;
    update(by_rank_[rank]);
  }
}

void Partial::paint(Vertex vertex, std::int32_t color) {
  colors_[vertex] = color;
  update(vertex);
  for (const Vertex neighbor : graph_.neighbors(vertex)) {
    if (++counts_[neighbor * palette_ + color] > 1) continue;
    ++saturation_[neighbor];
    update(neighbor);
  }
}

void Partial::erase(Vertex vertex) {
  for (const Vertex neighbor : graph_.neighbors(vertex)) {
    if (--counts_[neighbor * palette_ + colors_[vertex]] > 0) continue;
    --saturation_[neighbor];
    update(neighbor);
  }
  colors_[vertex] = blank;
  update(vertex);
}

void Partial::update(Vertex vertex) {
  std::uint64_t urgency =
      colors_[vertex] == blank ? (saturation_[vertex] + std::uint64_t{1}) << 32 | ranks_[vertex] : 0;
  for (std::size_t node = graph_.size() + vertex; node > 0 && urgency_[node] != urgency; node /= 2) {
    urgency_[node] = urgency;
    urgency = std::max(urgency, urgency_[node ^ 1]);
  }
}

void color_greedily(const Graph& graph, std::size_t palette, std::span<std::int32_t> colors, metaopt::Rng* rng) {
  // Taking the first free colour, any two colours meet at some edge, which limits how many can be used.
  const auto enough = static_cast<std::size_t>(std::sqrt(2 * static_cast<double>(graph.edges().size()))) + 1;
  std::size_t degree = 0;
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) degree = std::max(degree, graph.neighbors(vertex).size());
  Partial partial(graph, std::min({palette, enough, degree + 1}), rng);
  for (std::size_t painted = 0; painted < graph.size(); ++painted) {
    const Vertex vertex = partial.most_constrained();
    const auto around = partial.around(vertex);
    partial.paint(vertex, static_cast<std::int32_t>(std::ranges::min_element(around) - around.begin()));
  }
  std::ranges::copy(partial.colors(), colors.begin());
}

}  // namespace coloring
