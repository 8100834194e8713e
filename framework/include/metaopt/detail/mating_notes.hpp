#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <metaopt/search.hpp>

namespace metaopt::detail {

/// What the operators did to the first pairs of a generation, for a replay. Threads may note different pairs at once.
class MatingNotes {
 public:
  using Mating = abi::Narration::Mating;

  explicit MatingNotes(const Search& search) : search_(search) {}

  /// Forgets the last generation, and follows so many pairs of the next.
  void begin(std::size_t pairs) {
    followed_ = pairs;
    matings_.assign(pairs, Mating());
    genomes_.resize(pairs);
  }
  /// What the pairs do from now on is not noted.
  void close() { followed_ = 0; }
  [[nodiscard]] bool follows(std::size_t pair) const { return pair < followed_; }

  void note_crossover(std::size_t pair, std::size_t member, const Rng& rng) {
    matings_[pair].crossover = static_cast<std::int64_t>(member);
    matings_[pair].rng = rng;
  }
  void note_crossed(std::size_t child, const void* genome) {
    matings_[child / 2].crossed[child % 2] = keep(genomes_[child / 2].crossed[child % 2], genome);
  }
  void note_mutated(std::size_t child, std::size_t member, const void* genome) {
    matings_[child / 2].mutations[child % 2] = static_cast<std::int64_t>(member);
    matings_[child / 2].mutated[child % 2] = keep(genomes_[child / 2].mutated[child % 2], genome);
  }

  [[nodiscard]] const std::vector<Mating>& matings() const { return matings_; }

 private:
  struct Genomes {
    std::array<Genome, 2> crossed;
    std::array<Genome, 2> mutated;
  };

  const void* keep(Genome& copy, const void* genome) const {
    copy.resize(search_.genome_size());
    search_.copy(copy.data(), genome);
    return copy.data();
  }

  const Search& search_;
  std::size_t followed_ = 0;
  std::vector<Mating> matings_;
  std::vector<Genomes> genomes_;
};

}  // namespace metaopt::detail
