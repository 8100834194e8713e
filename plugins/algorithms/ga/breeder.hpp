#pragma once

#include <array>
#include <cstring>
#include <metaopt/plugin.hpp>
#include <span>
#include <vector>

#include "population.hpp"
#include "settings.hpp"

namespace ga {

/// One thread's part of a generation: it makes and scores children, and keeps count of what that took.
class Breeder {
 public:
  struct Orders {
    std::uint64_t allowance = unlimited;  ///< of evaluations
    bool validate = false;                ///< every operator's output
    bool evaluate_copies = false;
  };

  Breeder(const Search& search, const Settings& settings, Population& population, std::size_t worker)
      : workspace_(search.problem()), search_(search), settings_(settings), population_(population), worker_(worker) {}

  void begin(Orders orders) {
    orders_ = orders;
    evaluations_ = 0;
    cut_short_ = false;
    workspace_.context.iteration = search_.iterations();
    workspace_.context.population = population_.parents();
    crossed_.assign(settings_.crossover.size(), {});
    mutated_.assign(settings_.mutation.size(), {});
  }

  [[nodiscard]] const abi::Context& context() const { return workspace_.context; }
  [[nodiscard]] std::uint64_t evaluations() const { return evaluations_; }
  /// By a stop or by the budget. The children that it did not reach have the worst score.
  [[nodiscard]] bool cut_short() const { return cut_short_; }

  /// Makes child `index` a new individual. Returns whether it has a score.
  bool create(std::size_t index, Rng rng, bool from_file) {
    if (!may_evaluate()) return false;
    void* genome = population_.genome(population_.child(index));
    search_.initialize(genome, rng, Start::random, from_file);
    const std::uint64_t before = evaluations_;
    population_.score(population_.child(index)) = assess(genome, rng, static_cast<bool>(settings_.local_search));
    return evaluations_ > before;
  }

  /// Makes the two children of a pair of neighbours in the pool: the best first and second ones of their brood.
  /// `sample`, if not null, has four genomes, for the first litter after crossover and after mutation.
  void breed(std::size_t pair, std::span<const std::uint32_t> pool, Rng rng, Genome* sample) {
    const std::size_t first = population_.child(2 * pair);
    const std::size_t twins = 2 * pair + 1 < population_.size() ? 2 : 1;
    const std::array<std::uint32_t, 2> parents{pool[2 * pair], pool[2 * pair + 1]};
    const Litter eldest{population_.genome(first), population_.genome(first + 1)};
    Score* const kept = &population_.score(first);
    litter(parents, pool, eldest, {kept, twins}, rng, sample);
    if (settings_.brood > 2) try_younger(parents, pool, eldest, {kept, twins}, rng);
  }

  /// Tells the slots how their operators did.
  void credit(Settings& settings) const {
    for (std::size_t i = 0; i < crossed_.size(); ++i)
      settings.crossover.credit(i, crossed_[i].uses, crossed_[i].improvements);
    for (std::size_t i = 0; i < mutated_.size(); ++i)
      settings.mutation.credit(i, mutated_[i].uses, mutated_[i].improvements);
  }

 private:
  using Litter = std::array<void*, 2>;

  /// An improvement is a child that is better than both its parents.
  struct alignas(64) Credit {
    std::uint64_t uses = 0;
    std::uint64_t improvements = 0;
  };

  /// Makes a child for each of the `scores`.
  [[gnu::always_inline]] void litter(std::array<std::uint32_t, 2> parents, std::span<const std::uint32_t> pool,
                                     Litter children, std::span<Score> scores, Rng& rng, Genome* sample) {
    if (cut_short_) return std::fill(scores.begin(), scores.end(), Score::worst());
    Credit* const crossover = cross(parents, pool, children, rng);
    for (std::size_t twin = 0; twin < scores.size(); ++twin) {
      void* const child = children[twin];
      if (sample != nullptr) search_.copy(sample[twin].data(), child);
      Credit* const mutation = mutate(child, rng);
      if (sample != nullptr) search_.copy(sample[2 + twin].data(), child);
      if (repairs_) search_.problem().repair(child, rng);
      ++crossover->uses;
      ++mutation->uses;
      if (inherit(child, parents[twin], scores[twin]) || inherit(child, parents[1 - twin], scores[twin])) continue;
      const Score score = may_evaluate() ? assess(child, rng, settings_.improves_children()) : Score::worst();
      scores[twin] = score;
      const bool improved = score < population_.score(parents[0]) && score < population_.score(parents[1]);
      crossover->improvements += improved ? 1 : 0;
      mutation->improvements += improved ? 1 : 0;
    }
  }

  /// The rest of the brood, each of whom takes the place of a worse elder.
  void try_younger(std::array<std::uint32_t, 2> parents, std::span<const std::uint32_t> pool, Litter eldest,
                   std::span<Score> kept, Rng& rng) {
    for (Genome& spare : spares_) spare.resize(search_.genome_size());
    const Litter younger{spares_[0].data(), spares_[1].data()};
    for (std::size_t tried = 2; tried < settings_.brood && !cut_short_; tried += 2) {
      std::array<Score, 2> scores;
      const std::size_t count = std::min(kept.size(), settings_.brood - tried);
      litter(parents, pool, younger, std::span(scores).first(count), rng, nullptr);
      for (std::size_t twin = 0; twin < count; ++twin) {
        if (!(scores[twin] < kept[twin])) continue;
        kept[twin] = scores[twin];
        search_.copy(eldest[twin], younger[twin]);
      }
    }
  }

  [[gnu::always_inline]] Credit* cross(std::array<std::uint32_t, 2> parents, std::span<const std::uint32_t> pool,
                                       Litter children, Rng& rng) {
    const Slot<abi::Crossover>& slot = settings_.crossover;
    std::array<const void*, abi::Crossover::most_parents> genomes;
    for (std::size_t i = 0; i < 2; ++i) genomes[i] = population_.genome(parents[i]);
    if (slot.empty() || !rng.chance(settings_.crossover_rate)) {
      for (std::size_t i = 0; i < 2; ++i) search_.copy(children[i], genomes[i]);
      return &nobody_;
    }
    const std::size_t member = slot.choose(rng);
    const std::size_t needed = slot[member].parents();
    for (std::size_t i = 2; i < needed; ++i) genomes[i] = population_.genome(pool[rng.below(pool.size())]);
    slot[member].cross(genomes.data(), children[0], children[1], rng, context());
    if (orders_.validate) {
      for (const void* child : children) search_.require_valid(child, slot.name(member));
    }
    return &crossed_[member];
  }

  [[gnu::always_inline]] Credit* mutate(void* child, Rng& rng) {
    const Slot<abi::Mutation>& slot = settings_.mutation;
    if (slot.empty() || !rng.chance(settings_.mutation_rate)) return &nobody_;
    const std::size_t member = slot.choose(rng);
    slot[member].mutate(child, rng, context());
    if (orders_.validate) search_.require_valid(child, slot.name(member));
    return &mutated_[member];
  }

  /// A child that equals a parent, as most do in a settled population, inherits its score.
  bool inherit(const void* child, std::uint32_t parent, Score& score) {
    if (orders_.evaluate_copies || std::memcmp(child, population_.genome(parent), search_.genome_size()) != 0)
      return false;
    score = population_.score(parent);
    return true;
  }

  bool may_evaluate() {
    cut_short_ = cut_short_ || evaluations_ == orders_.allowance || search_.stopping();
    return !cut_short_;
  }

  Score assess(void* genome, Rng& rng, bool improve) {
    if (!improve) {
      ++evaluations_;
      return search_.problem().evaluate(genome);
    }
    const abi::Subsearch::Outcome outcome =
        settings_.local_search->improve(worker_, genome, nullptr, Rng(rng.bits()), orders_.allowance - evaluations_);
    evaluations_ += outcome.evaluations;
    cut_short_ = !outcome.whole;
    return outcome.score;
  }

  Workspace workspace_;
  Credit nobody_;
  const Search& search_;
  const Settings& settings_;
  Population& population_;
  std::size_t worker_;
  bool repairs_ = search_.problem().traits().repair;
  Orders orders_;
  std::uint64_t evaluations_ = 0;
  bool cut_short_ = false;
  std::vector<Credit> crossed_;
  std::vector<Credit> mutated_;
  std::array<Genome, 2> spares_;
};

}  // namespace ga
