#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "forecast.hpp"

namespace surrogate {

/// Looks for the genome with the most promise, by the forecast alone.
class Proposer {
 public:
  Proposer(const Search& search, const Space& space, const Observations& observations, Slot<abi::Mutation>& mutation)
      : search_(search),
        space_(space),
        observations_(observations),
        mutation_(mutation),
        workspace_(search.problem()) {}

  void begin_batch() { uses_.assign(mutation_.size(), 0); }

  /// Once the batch is evaluated. A candidate is many steps from an evaluation, so no mutation is credited with one.
  void end_batch() {
    for (std::size_t member = 0; member < uses_.size(); ++member) mutation_.credit(member, uses_[member], 0);
  }

  /// Nothing if it meets no genome that is neither evaluated nor in the batch.
  std::optional<Genome> best(const Forecast& forecast, double curiosity, const std::vector<Genome>& batch, Rng& rng) {
    constexpr std::size_t near_leaders = 150;
    constexpr std::size_t anywhere = 30;
    constexpr std::size_t in_a_round = 40;
    constexpr int rounds = 8;
    std::vector<Genome> candidates;
    const std::vector<const Observation*>& leaders = forecast.leaders();
    for (std::size_t i = 0; i < near_leaders; ++i) {
      const std::size_t rank = rng.chance(0.6) ? 0 : rng.below(std::min<std::size_t>(leaders.size(), 6));
      candidates.push_back(varied(leaders[rank]->genome, 0.4, rng));
    }
    for (std::size_t i = 0; i < anywhere; ++i) candidates.push_back(drawn(rng));

    std::optional<Genome> chosen;
    double most = -infinity;
    for (int round = 0; round <= rounds; ++round) {
      std::erase_if(candidates, [&](const Genome& genome) { return !is_new(genome, batch); });
      std::vector<Point> points(candidates.size());
      std::ranges::transform(candidates, points.begin(),
                             [&](const Genome& one) { return space_.point_of(one.data()); });
      const std::vector<double> promise = forecast.promise(points, curiosity);
      for (std::size_t i = 0; i < candidates.size(); ++i) {
        if (chosen && promise[i] <= most) continue;
        chosen = candidates[i];
        most = promise[i];
      }
      if (!chosen) return any(batch, rng);
      candidates.resize(in_a_round);
      for (Genome& candidate : candidates) candidate = varied(*chosen, 0.2 * std::pow(0.7, round), rng);
    }
    return chosen;
  }

  /// The same at random.
  std::optional<Genome> any(const std::vector<Genome>& batch, Rng& rng) const {
    constexpr int tries = 20'000;
    for (int i = 0; i < tries; ++i) {
      if (Genome genome = drawn(rng); is_new(genome, batch)) return genome;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool is_new(const Genome& genome, const std::vector<Genome>& batch) const {
    return search_.is_noisy() || (!observations_.has(genome) && std::ranges::count(batch, genome) == 0);
  }

 private:
  Genome drawn(Rng& rng) const {
    Genome genome = search_.new_genome();
    search_.problem().encoding().randomize(genome.data(), rng);
    if (search_.problem().traits().repair) search_.problem().repair(genome.data(), rng);
    space_.settle(genome);
    return genome;
  }

  /// By a mutation, or by a step of any size up to `reach`.
  Genome varied(Genome genome, double reach, Rng& rng) {
    const double mutation_share = space_.coordinates() == 0 ? 1 : space_.has_permutations() ? 0.5 : 0.1;
    if (rng.chance(mutation_share)) {
      const std::size_t member = mutation_.choose(rng);
      ++uses_[member];
      mutation_[member].mutate(genome.data(), rng, workspace_.context);
      search_.require_valid(genome.data(), mutation_.name(member));
    } else {
      space_.perturb(genome.data(), reach * std::pow(0.01, rng.uniform()), rng);
    }
    if (search_.problem().traits().repair) search_.problem().repair(genome.data(), rng);
    space_.settle(genome);
    return genome;
  }

  const Search& search_;
  const Space& space_;
  const Observations& observations_;
  Slot<abi::Mutation>& mutation_;
  Workspace workspace_;
  std::vector<std::uint64_t> uses_;  ///< of each mutation, in this batch
};

}  // namespace surrogate
