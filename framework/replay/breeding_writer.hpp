#pragma once

#include "replay/breeding.hpp"
#include "replay/pictures.hpp"

namespace metaopt::replay {

/// Turns populations and their making into what page/generation.js reads. Individuals count from 1 there.
class BreedingWriter {
 public:
  BreedingWriter(const abi::Problem& problem, const Terms& terms, Pictures& pictures)
      : problem_(problem), terms_(terms), pictures_(pictures) {}

  /// Each one's number to its merit and perhaps its genes.
  [[nodiscard]] Json json(const Individuals& individuals) const;
  [[nodiscard]] Json json(const Breeding& breeding) const;

 private:
  [[nodiscard]] std::string merit_text(Score score) const;
  [[nodiscard]] Json side_json(const Breeding& breeding, const Breeding::Side& side, bool is_drawn) const;
  void draw(const Genome& genome, const char* member, Json& json) const;

  const abi::Problem& problem_;
  const Terms& terms_;
  Pictures& pictures_;
};

}  // namespace metaopt::replay
