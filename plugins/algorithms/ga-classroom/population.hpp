#pragma once

#include <algorithm>
#include <cmath>
#include <metaopt/plugin.hpp>
#include <numeric>
#include <span>
#include <vector>

namespace classroom {

using namespace metaopt;

/// Individuals, named by their places in a population.
using Crowd = std::vector<std::size_t>;

class Population {
 public:
  void allocate(std::size_t size, std::size_t genome_size) {
    genes_.resize(size * genome_size);
    scores.resize(size);
    for (std::size_t i = 0; i < size; ++i) genomes.push_back(&genes_[i * genome_size]);
  }

  [[nodiscard]] std::size_t size() const { return scores.size(); }
  [[nodiscard]] abi::Population view() const { return {size(), genomes.data(), scores.data()}; }

  [[nodiscard]] Crowd everyone() const {
    Crowd crowd(size());
    std::iota(crowd.begin(), crowd.end(), 0);
    return crowd;
  }

  /// The crowd with its best first. Equals keep their order.
  [[nodiscard]] Crowd ranked(const Crowd& crowd) const {
    Crowd places(crowd.size());
    std::iota(places.begin(), places.end(), 0);
    std::ranges::sort(places, [&](std::size_t one, std::size_t other) {
      return scores[crowd[one]] == scores[crowd[other]] ? one < other : scores[crowd[one]] < scores[crowd[other]];
    });
    for (std::size_t& place : places) place = crowd[place];
    return places;
  }

  /// Each one's share of the total fitness. Fitness is the distance from the problem's worst possible objective, or
  /// else from the worst here; it is 0 for an individual that violates a constraint.
  [[nodiscard]] std::vector<double> fitness_shares(const abi::Problem& problem) const {
    const auto has_fitness = [](Score score) { return score.violation == 0 && std::isfinite(score.cost); };
    double worst = problem.traits().greatest_cost;
    if (!std::isfinite(worst)) {
      worst = -infinity;
      for (const Score score : scores) worst = has_fitness(score) ? std::max(worst, score.cost) : worst;
    }
    std::vector<double> shares(size());
    for (std::size_t i = 0; i < size(); ++i) shares[i] = has_fitness(scores[i]) ? worst - scores[i].cost : 0;
    const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (double& share : shares) share = total > 0 ? share / total : 1 / static_cast<double>(size());
    return shares;
  }

  void archive(Archive& archive) {
    archive.bytes(genes_.data(), genes_.size());
    for (Score& score : scores) archive(score);
  }

  std::vector<void*> genomes;
  std::vector<Score> scores;

 private:
  Genome genes_;
};

}  // namespace classroom
