#pragma once

#include <array>
#include <metaopt/plugin.hpp>
#include <span>
#include <vector>

#include "litter.hpp"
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
    parent_counts_.resize(crossed_.size());
    for (std::size_t i = 0; i < crossed_.size(); ++i) parent_counts_[i] = settings_.crossover[i].parents();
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

  /// Makes two children for each pair of neighbours in the pool from `begin` to `end`: the best first and second ones
  /// of their brood. `sample`, if not null, has four genomes, for the first litter after crossover and after mutation.
  void breed(std::size_t begin, std::size_t end, std::span<const std::uint32_t> pool, const Rng& rng, Genome* sample) {
    pool_ = pool;
    while (begin < end) {
      const std::span<Litter> litters = std::span(litters_).first(std::min(batch_, end - begin));
      for (Litter& litter : litters) {
        const std::size_t pair = begin++;
        const std::size_t first = population_.child(2 * pair);
        litter.parents = {pool[2 * pair], pool[2 * pair + 1]};
        litter.children = {population_.genome(first), population_.genome(first + 1)};
        litter.scores = {&population_.score(first), std::min<std::size_t>(2, population_.size() - 2 * pair)};
        litter.rng = rng.fork(pair);
      }
      raise(litters, std::exchange(sample, nullptr));
      if (settings_.brood > 2) try_younger(litters.front());
    }
  }

  /// Tells the slots how their operators did.
  void credit(Settings& settings) const {
    for (std::size_t i = 0; i < crossed_.size(); ++i)
      settings.crossover.credit(i, crossed_[i].uses, crossed_[i].improvements);
    for (std::size_t i = 0; i < mutated_.size(); ++i)
      settings.mutation.credit(i, mutated_[i].uses, mutated_[i].improvements);
  }

 private:
  /// Takes all litters through one stage before the next. Each has its own stream, so the batch changes no child.
  void raise(std::span<Litter> litters, Genome* sample) {
    const auto keep_sample = [&](std::size_t first, std::size_t twin) {
      if (sample != nullptr) search_.copy(sample[first + twin].data(), litters.front().children[twin]);
    };
    cross(litters);
    for (std::size_t twin = 0; twin < 2 && !cut_short_; ++twin) {
      const std::span<Litter> born = litters.first(litters.size() - (twin < litters.back().scores.size() ? 0 : 1));
      keep_sample(0, twin);
      mutate(born, twin);
      keep_sample(2, twin);
      if (repairs_) repair(born, twin);
    }
    score(litters);
  }

  /// The rest of the brood, each of whom takes the place of a worse elder.
  void try_younger(const Litter& eldest) {
    for (Genome& spare : spares_) spare.resize(search_.genome_size());
    std::array<Score, 2> scores;
    Litter younger = eldest;
    younger.children = {spares_[0].data(), spares_[1].data()};
    for (std::size_t tried = 2; tried < settings_.brood && may_go_on(); tried += 2) {
      younger.scores = std::span(scores).first(std::min(eldest.scores.size(), settings_.brood - tried));
      raise({&younger, 1}, nullptr);
      for (std::size_t twin = 0; twin < younger.scores.size(); ++twin) {
        if (!(scores[twin] < eldest.scores[twin])) continue;
        eldest.scores[twin] = scores[twin];
        search_.copy(eldest.children[twin], younger.children[twin]);
      }
    }
  }

  void cross(std::span<Litter> litters) {
    const Slot<abi::Crossover>& slot = settings_.crossover;
    Shortlist<Litter*, largest_batch> crossed;
    Shortlist<Litter*, largest_batch> copied;
    for (Litter& litter : litters) {
      const bool chosen = !slot.empty() && litter.rng.chance(settings_.crossover_rate);
      crossed.add_if(chosen, &litter);
      copied.add_if(!chosen, &litter);
    }
    for (Litter* litter : copied) {
      for (std::size_t i = 0; i < 2; ++i) search_.copy(litter->children[i], population_.genome(litter->parents[i]));
      litter->crossover = &nobody_;
    }
    for (Litter* litter : crossed) {
      if (!may_go_on()) return;
      const std::size_t member = slot.choose(litter->rng);
      std::array<const void*, abi::Crossover::most_parents> genomes;
      for (std::size_t i = 0; i < 2; ++i) genomes[i] = population_.genome(litter->parents[i]);
      for (std::size_t i = 2; i < parent_counts_[member]; ++i)
        genomes[i] = population_.genome(pool_[litter->rng.below(pool_.size())]);
      slot[member].cross(genomes.data(), litter->children[0], litter->children[1], litter->rng, context());
      if (orders_.validate) {
        for (const void* child : litter->children) search_.require_valid(child, slot.name(member));
      }
      litter->crossover = &crossed_[member];
      litter->crossover->uses += litter->scores.size();
    }
  }

  void mutate(std::span<Litter> litters, std::size_t twin) {
    const Slot<abi::Mutation>& slot = settings_.mutation;
    Shortlist<Litter*, largest_batch> mutated;
    for (Litter& litter : litters) {
      mutated.add_if(!slot.empty() && litter.rng.chance(settings_.mutation_rate), &litter);
      litter.mutations[twin] = &nobody_;
    }
    for (Litter* litter : mutated) {
      if (!may_go_on()) return;
      const std::size_t member = slot.choose(litter->rng);
      slot[member].mutate(litter->children[twin], litter->rng, context());
      if (orders_.validate) search_.require_valid(litter->children[twin], slot.name(member));
      litter->mutations[twin] = &mutated_[member];
      ++litter->mutations[twin]->uses;
    }
  }

  void repair(std::span<Litter> litters, std::size_t twin) {
    for (Litter& litter : litters) {
      if (may_go_on()) search_.problem().repair(litter.children[twin], litter.rng);
    }
  }

  /// A child that equals a parent, as most do in a settled population, inherits its score. Returns the others.
  Children inherit(std::span<Litter> litters) {
    const auto differs = [&, size = search_.genome_size()](Child child, std::size_t side) {
      const std::uint32_t parent = child.litter->parents[side];
      child.litter->scores[child.twin] = population_.score(parent);
      return !same_bytes(child.litter->children[child.twin], population_.genome(parent), size);
    };
    Children changed;
    Children novel;
    for_each_child(litters, [&](Child child) { changed.add_if(differs(child, child.twin), child); });
    for (const Child child : changed) novel.add_if(differs(child, 1 - child.twin), child);
    return novel;
  }

  void score(std::span<Litter> litters) {
    // After a stop, the genomes may be unwritten.
    for (const auto [litter, twin] : orders_.evaluate_copies || cut_short_ ? all_children(litters) : inherit(litters)) {
      Score& score = litter->scores[twin];
      score = Score::worst();
      if (!may_evaluate()) continue;
      score = assess(litter->children[twin], litter->rng, settings_.improves_children());
      const bool improved =
          score < population_.score(litter->parents[0]) && score < population_.score(litter->parents[1]);
      litter->crossover->improvements += improved ? 1 : 0;
      litter->mutations[twin]->improvements += improved ? 1 : 0;
    }
  }

  bool may_go_on() {
    if (search_.stopping()) cut_short_ = true;
    return !cut_short_;
  }

  bool may_evaluate() {
    if (evaluations_ == orders_.allowance) cut_short_ = true;
    return may_go_on();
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
  std::vector<std::size_t> parent_counts_;
  std::span<const std::uint32_t> pool_;
  /// Its children stay in the nearest cache from stage to stage. A brood is a batch of its own.
  std::size_t batch_ = settings_.brood > 2 ? 1
                                           : std::clamp<std::size_t>(4096 / search_.genome_size(), 1, largest_batch);
  std::array<Litter, largest_batch> litters_;
  std::array<Genome, 2> spares_;
};

}  // namespace ga
