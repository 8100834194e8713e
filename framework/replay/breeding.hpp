#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <metaopt/abi/narration.hpp>
#include <metaopt/genome.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace metaopt::replay {

struct Individual {
  Score score;
  Genome genome = {};  ///< empty if there is no room for it
};

/// Some of a population's individuals, by their index.
using Individuals = std::map<std::uint32_t, Individual>;

/// How a child's score compares with those of its parents.
enum class Comparison : std::uint8_t { better, level, between, worse };

/// How a generation came from the one before, as far as the algorithm has told and a page has room.
struct Breeding {
  /// One of a pair, and the child that takes after it.
  struct Side {
    std::uint32_t parent = 0;
    std::vector<std::uint32_t> contestants = {};
    Genome crossed = {};  ///< empty if the parent was copied
    std::string mutation = {};
    Genome mutated = {};
    std::optional<Individual> child = {};
    Comparison comparison = Comparison::level;
    bool is_lost = false;  ///< the child does not survive
  };

  struct Mating {
    std::size_t pair = 0;
    std::vector<Side> sides = {};  ///< one only, for an odd one out
    std::string crossover = {};
    std::vector<std::size_t> cuts = {};
  };

  std::size_t size = 0;  ///< of the parents' population; 0 if only a sample mating is known
  Individuals parents;
  std::string selection;
  std::vector<std::uint32_t> picks;  ///< each listed parent's places in the mating pool
  std::vector<std::uint32_t> culled;
  std::vector<std::uint32_t> refills;  ///< each listed parent's copies in place of the culled; empty if there are none
  std::vector<std::uint32_t> elite;
  std::size_t pairs = 0;
  std::vector<Mating> matings;                    ///< the first ones, and the one with the best child
  std::size_t opening = 0;                        ///< of those, the one to show first
  std::array<std::uint64_t, 4> comparisons = {};  ///< of all children

  /// Of each listed individual of the new population: the parent that it is, or `size` plus the child's index.
  std::vector<std::uint32_t> origins;
};

/// Gathers what an algorithm tells of the making of a generation.
class BreedingRecorder {
 public:
  static constexpr std::size_t most_listed = 200;  ///< individuals

  BreedingRecorder(const abi::Encoding& encoding, bool keeps_genomes)
      : encoding_(encoding), keeps_genomes_(keeps_genomes) {}

  [[nodiscard]] std::size_t matings_wanted() const;
  /// The first individuals of a population.
  [[nodiscard]] Individuals list(const abi::Population& population) const;
  /// About what the record of one such generation takes.
  [[nodiscard]] std::size_t bytes_for(const abi::Population& population) const;

  // As in abi::Narration.
  void selecting(const abi::Portfolio& selections, std::size_t member, std::span<const double> fitness,
                 std::size_t pool_size, const Rng& rng);
  void culled(std::span<const std::uint32_t> individuals);
  void refilled(std::span<const std::uint32_t> individuals);
  void elite(std::span<const std::uint32_t> individuals);
  void bred(const abi::Narration::Breeding& told);
  void survivors(std::span<const std::uint32_t> survivors);
  /// All that an algorithm without a Narration tells.
  void mated(const Event::Mating& sample);

  /// What was gathered since `clear`, if that includes a mating.
  [[nodiscard]] const Breeding* record() const { return complete_ ? &record_ : nullptr; }
  void clear();

 private:
  [[nodiscard]] std::size_t matings_kept() const;
  [[nodiscard]] bool lists_genes(const abi::Population& population) const;
  [[nodiscard]] Genome copy_of(const void* genome) const;
  [[nodiscard]] Breeding::Mating mating_of(const abi::Narration::Breeding& told, std::size_t pair);

  const abi::Encoding& encoding_;
  bool keeps_genomes_;
  Breeding record_;
  std::vector<std::vector<std::uint32_t>> contests_;  ///< for the first places of the pool
  bool complete_ = false;
};

}  // namespace metaopt::replay
