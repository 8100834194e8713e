#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <metaopt/detail/branchless.hpp>
#include <metaopt/population.hpp>

namespace metaopt::detail {

/// The scores of the genomes that a generation's mutations have changed. A copy of a parent has that parent's. The
/// child of a crossover has none, so its mutation's success is unknown, unless it is among a sample that is scored for
/// this.
class MutationOrigins {
 public:
  enum class Effort {
    none,
    compares,  ///< the children that equal a parent, whether or not they were crossed
    samples,   ///< also a tenth of the others
  };

  struct Origin {
    const Population* population = nullptr;  ///< null if unknown
    std::uint32_t individual = 0;
  };

  MutationOrigins(Search& search, const Population& parents) : search_(search), parents_(parents) {}

  void begin(std::size_t children, Effort effort) {
    effort_ = effort;
    origins_.resize(children);
    const std::size_t sampled = effort == Effort::samples ? (children + 9) / 10 : 0;
    if (sample_.size() != sampled) sample_ = Population(search_, sampled);
    drop_sample();
  }

  [[nodiscard]] bool is_in_use() const { return effort_ != Effort::none; }

  /// Just before a child is mutated.
  void note(std::size_t child, const void* genome, std::array<std::uint32_t, 2> parents, const Rng& rng) {
    Origin& origin = origins_[child] = {};
    for (const std::uint32_t parent : parents) {
      if (same_bytes(genome, parents_.genome(parent), search_.genome_size())) origin = {&parents_, parent};
    }
    if (origin.population != nullptr || child >= sample_.size()) return;
    search_.copy(sample_.genome(child), genome);
    Rng own = rng.fork(child);
    if (search_.problem().traits().repair) search_.problem().repair(sample_.genome(child), own);
    sample_.set_score(child, Score::worst());
    origin = {&sample_, static_cast<std::uint32_t>(child)};
  }

  /// False if the run ended first.
  bool score_sample() { return sample_.size() == 0 || sample_.evaluate(); }
  void drop_sample() {
    for (std::size_t child = 0; child < sample_.size(); ++child) {
      sample_.keep_score(child, Score::worst());
      if (origins_[child].population == &sample_) origins_[child] = {};
    }
  }

  /// Once for each child that is scored.
  Origin take(std::size_t child) { return std::exchange(origins_[child], {}); }

 private:
  Search& search_;
  const Population& parents_;
  Effort effort_ = Effort::none;
  std::vector<Origin> origins_;
  Population sample_;  ///< the first children of the generation, before their mutation
};

}  // namespace metaopt::detail
