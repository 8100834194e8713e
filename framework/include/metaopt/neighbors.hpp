#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include <metaopt/slot.hpp>
#include <metaopt/walker.hpp>

namespace metaopt {

/// Where one move leads.
struct Neighbor {
  const abi::Neighborhood* neighborhood = nullptr;
  Move move;
  Score score;
};

/// Scores and counts every move of these neighbourhoods, and returns them with the best first and equals in random
/// order. Nothing if the run ended first: the iteration is then abandoned, so return from `step`.
inline std::optional<std::vector<Neighbor>> ranked_neighbors(Search& search, Walker& walker,
                                                             const Slot<abi::Neighborhood>& neighborhoods, Rng& rng) {
  std::vector<Neighbor> all;
  std::vector<Move> moves;
  bool whole = true;
  for (std::size_t member = 0; member < neighborhoods.size(); ++member) {
    const abi::Neighborhood& neighborhood = neighborhoods[member];
    for (std::size_t position = 0; position < search.length() && whole; ++position) {
      const std::uint64_t count = neighborhood.degree(position, walker.context()).own;
      const std::uint64_t allowed = search.stopping() ? 0 : std::min(count, search.evaluations_left() - all.size());
      require_memory(5.0 * sizeof(Neighbor) * static_cast<double>(all.size() + allowed), "a list of all neighbours");
      moves.resize(allowed);
      neighborhood.list(walker.genome(), position, 0, moves.data(), moves.size(), rng, walker.context());
      std::vector<Score> scores(moves.size());
      const std::size_t scored = walker.score(neighborhood, moves, scores.data());
      for (std::size_t i = 0; i < scored; ++i) all.push_back({&neighborhood, moves[i], scores[i]});
      whole = scored == count;
    }
  }
  rng.shuffle(all);
  std::multimap<Score, Neighbor> by_score;  // which keeps equals in their order
  for (const Neighbor& neighbor : all) by_score.emplace(neighbor.score, neighbor);
  std::ranges::transform(by_score, all.begin(), [](const auto& entry) { return entry.second; });
  if (!whole) search.abandon();
  search.count_evaluations(all.size());
  if (whole) return all;
  if (!all.empty()) walker.offer_neighbor(*all.front().neighborhood, all.front().move, all.front().score);
  return std::nullopt;
}

}  // namespace metaopt
