#include <metaopt/plugin.hpp>

struct ProvenEdges {
  static constexpr auto name = "proven-edges";
  static constexpr auto summary = "Takes over the other parent's edges that good children have had more often";
  using Encoding = metaopt::Permutation;
  using Tour = std::span<const Encoding::Gene>;
  std::size_t n = 0;
  std::vector<double> wins;  // of each edge

  [[nodiscard]] std::size_t edge(std::size_t a, std::size_t b) const { return std::min(a, b) * n + std::max(a, b); }
  void prepare(const metaopt::abi::Problem& problem) {
    n = problem.encoding().length();
    wins.assign(n * n, 1);
  }
  void cross(Tour own, Tour other, std::span<Encoding::Gene> child, metaopt::Rng& rng) const {
    std::ranges::copy(own, child.begin());
    for (std::size_t i = rng.below(n), end = std::min(n, i + 10); i + 1 < end; ++i) {
      const auto next = std::ranges::find(child, other[(std::ranges::find(other, child[i]) - other.begin() + 1) % n]);
      const double ours = wins[edge(child[i], child[i + 1])], theirs = wins[edge(child[i], *next)];
      if (next > child.begin() + i && rng.chance(theirs / (ours + theirs))) std::reverse(&child[i + 1], &*next + 1);
    }
  }
  void observe(std::span<const metaopt::ScoredChild<Encoding>> children) {
    for (const auto& [tour, score, parents, parent_scores, is_own] : children) {
      for (std::size_t i = 0; i < n && score < parent_scores[0]; ++i) ++wins[edge(tour[i], tour[(i + 1) % n])];
    }
  }
  void archive(metaopt::Archive& archive) { archive(wins); }
};

METAOPT_PLUGIN(ProvenEdges)
