#pragma once

#include <array>
#include <metaopt/plugin.hpp>
#include <vector>

#include "population.hpp"
#include "settings.hpp"

namespace classroom {

/// Calls the crossover and mutation plugins, and keeps the books that a portfolio and a replay need.
class Operators {
 public:
  Operators(Search& search, Settings& settings, const Population& parents, Population& children)
      : workspace_(search.problem()), search_(search), settings_(settings), parents_(parents), children_(children) {}

  /// `pool[i]` is the parent that child i takes after.
  void begin(const Crowd& pool) {
    pool_ = pool;
    crossings_.clear();
    mutations_.clear();
    workspace_.context.iteration = search_.iterations();
    workspace_.context.population = parents_.view();
  }

  /// Makes children `first` and `first + 1` from their parents.
  void cross(std::size_t first, Rng& rng) {
    const Slot<abi::Crossover>& slot = settings_.crossover;
    if (slot.empty()) return;
    const std::size_t member = slot.choose(rng);
    std::array<const void*, abi::Crossover::most_parents> mates{};
    for (std::size_t i = 0; i < slot[member].parents(); ++i) {
      mates[i] = parents_.genomes[pool_[i < 2 ? first + i : rng.below(pool_.size())]];
    }
    slot[member].cross(mates.data(), children_.genomes[first], children_.genomes[first + 1], rng, workspace_.context);
    for (const std::size_t child : {first, first + 1}) {
      search_.require_valid(children_.genomes[child], slot.name(member));
      crossings_.push_back({member, child});
    }
  }

  void mutate(std::size_t child, Rng& rng) {
    const Slot<abi::Mutation>& slot = settings_.mutation;
    if (slot.empty()) return;
    const std::size_t member = slot.choose(rng);
    slot[member].mutate(children_.genomes[child], rng, workspace_.context);
    search_.require_valid(children_.genomes[child], slot.name(member));
    mutations_.push_back({member, child});
  }

  /// Between crossover and mutation: a replay will show the mating that made this child, or else the last one.
  void watch(std::size_t child) {
    if (!search_.tracing() || pool_.size() < 2) return;
    watched_ = 2 * std::min(child / 2, pool_.size() / 2 - 1);
    for (std::size_t twin = 0; twin < 2; ++twin) {
      crossed_[twin].resize(search_.genome_size());
      search_.copy(crossed_[twin].data(), children_.genomes[watched_ + twin]);
    }
  }

  /// Once the children have their scores.
  void report() {
    credit(settings_.crossover, crossings_);
    credit(settings_.mutation, mutations_);
    if (!search_.tracing() || pool_.size() < 2) return;
    search_.trace({.kind = Event::Kind::mated,
                   .mating = {{parents_.genomes[pool_[watched_]], parents_.genomes[pool_[watched_ + 1]]},
                              {crossed_[0].data(), crossed_[1].data()},
                              {children_.genomes[watched_], children_.genomes[watched_ + 1]}}});
  }

 private:
  struct Use {
    std::size_t member;
    std::size_t child;
  };

  /// An improvement is a child that is better than both its parents.
  template <class Interface>
  void credit(Slot<Interface>& slot, const std::vector<Use>& uses) const {
    for (const auto [member, child] : uses) {
      const std::size_t twin = std::min(child ^ 1, pool_.size() - 1);
      const Score to_beat = std::min(parents_.scores[pool_[child]], parents_.scores[pool_[twin]]);
      slot.credit(member, 1, children_.scores[child] < to_beat ? 1 : 0);
    }
    slot.learn();
  }

  Workspace workspace_;
  Search& search_;
  Settings& settings_;
  const Population& parents_;
  Population& children_;
  Crowd pool_;
  std::vector<Use> crossings_;
  std::vector<Use> mutations_;
  std::size_t watched_ = 0;
  std::array<Genome, 2> crossed_;
};

}  // namespace classroom
