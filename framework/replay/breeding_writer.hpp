#pragma once

#include "replay/breeding.hpp"
#include "replay/json.hpp"

namespace metaopt::replay {

/// Turns populations and their making into what page/generation.js reads. Individuals count from 1 there.
class BreedingWriter {
 public:
  BreedingWriter(const abi::Problem& problem, const Terms& terms) : problem_(problem), terms_(terms) {}

  /// Fitness is the distance from the worst possible objective. Without one, the objective stands in its place.
  [[nodiscard]] const char* merit_name() const { return has_fitness() ? "fitness" : "objective"; }
  /// Each one's number to its merit and perhaps its genes.
  [[nodiscard]] Json json(const Individuals& individuals) const;
  [[nodiscard]] Json json(const Breeding& breeding) const;

 private:
  [[nodiscard]] bool has_fitness() const { return std::isfinite(problem_.traits().greatest_cost); }
  [[nodiscard]] std::string merit_text(Score score) const;
  [[nodiscard]] Json side_json(const Breeding& breeding, const Breeding::Side& side) const;

  const abi::Problem& problem_;
  const Terms& terms_;
};

}  // namespace metaopt::replay
