#pragma once

#include <algorithm>
#include <metaopt/variation.hpp>
#include <optional>
#include <vector>

#include "equalities.hpp"
#include "settings.hpp"
#include "survival.hpp"

namespace pareto {

/// What the algorithms for several objectives share. They differ only in the Rule by which a layer is thinned.
template <class Rule>
class Evolution {
 public:
  void start(Search& search) {
    Population first(search, settings_.population);
    first.initialize(search.start_rng());
    if (!first.evaluate()) return;
    Rng rng = search.start_rng().fork(unlimited);
    keep(first, {}, survivors_of<Rule>(Ranking(first, {}), first.size(), rng));
    variation_->restart();
    immigrants_.clear();
  }

  /// One generation. Parents and children compete, so nothing good is lost.
  void step(Search& search) {
    Rng rng = search.rng();
    const std::size_t selection = select_mates(rng);
    variation_->begin(pool_, Rng(rng.bits()), settings_.selection.observes());
    variation_->cross(children_, settings_.crossover_rate);
    variation_->mutate(children_, settings_.mutation_rate);
    admit_immigrants(search);
    if (!equalities_->meet(children_, rng) || !variation_->evaluate(children_)) return;

    const Survivors survivors = survivors_of<Rule>(Ranking(parents_, children_), parents_.size(), rng);
    if (!parents_.resample(survivors.individuals)) return;  // only if the problem is noisy
    variation_->finish();
    settings_.selection.show(variation_->children());
    keep(parents_, children_, survivors);
    immigrants_.clear();

    settings_.selection.credit(selection, 1, search.run().ledger.just_improved);
    settings_.selection.learn();
    search.count_iterations();
  }

  // What the host needs to know of it.

  static constexpr auto name = Rule::name;
  static constexpr auto summary = Rule::summary;
  static constexpr bool finds_fronts = true;

  void declare(Parameters& parameters) { settings_.declare(parameters); }

  void choose_defaults(const abi::Problem& problem, Recommendations& defaults) const {
    Rule::choose_defaults(defaults);
    Settings::choose_defaults(problem, Rule::mutations_for_reals, defaults);
  }

  void prepare(Search& search) {
    const std::size_t offspring = *(settings_.offspring = settings_.offspring.value_or(settings_.population));
    Rule::check(search.objective_count(), settings_.population + offspring);
    settings_.islands.check(search, settings_.population, 4);
    Population::require_memory(search, offspring, settings_.islands.islands);
    parents_ = Population(search, settings_.population);
    next_ = Population(search, settings_.population);
    children_ = Population(search, offspring);
    pool_.resize(offspring + offspring % 2);
    equalities_.emplace(search);
    variation_.emplace(search, settings_.crossover, settings_.mutation, parents_);
  }

  [[nodiscard]] Plan plan(const Search& search) const {
    const std::uint64_t rounds = (settings_.population + *settings_.offspring - 1) / *settings_.offspring;
    return {.default_budget = {.iterations = (search.run().nested ? 50 : 1000) * rounds, .stall = 500 * rounds}};
  }

  void archive(Archive& archive) {
    archive(parents_, fitness_, immigrants_, *variation_);
    if (fitness_.size() != parents_.size()) throw InputError("the saved population has another size");
  }

  [[nodiscard]] Islands islands() const { return settings_.islands; }

  /// Members of the best layer, drawn at random, since its fittest are always the same extremes.
  void emigrate(Search& search, std::span<Score> scores, void* genomes) {
    const auto is_in_best_layer = [&](double fitness) { return std::floor(fitness) == std::floor(fitness_.front()); };
    Indices leaving(std::max<std::size_t>(std::ranges::count_if(fitness_, is_in_best_layer), scores.size()));
    std::iota(leaving.begin(), leaving.end(), 0);
    search.rng().fork(unlimited).shuffle(leaving);
    for (std::size_t i = 0; i < scores.size(); ++i) {
      search.copy(static_cast<std::byte*>(genomes) + i * search.genome_size(), parents_.genome(leaving[i]));
      scores[i] = parents_.score(leaving[i]);
    }
  }

  /// Their scores tell only one objective, so they wait to be evaluated with the next children.
  void immigrate(Search& search, std::span<const Score> scores, const void* genomes) {
    const std::size_t room = children_.size() * search.genome_size() - immigrants_.size();
    const auto* bytes = static_cast<const std::byte*>(genomes);
    immigrants_.insert(immigrants_.end(), bytes, bytes + std::min(room, scores.size() * search.genome_size()));
  }

 private:
  /// Returns the member of the slot that has chosen them.
  std::size_t select_mates(Rng& rng) {
    const std::size_t member = settings_.selection.choose(rng);
    settings_.selection[member].select(fitness_.data(), fitness_.size(), pool_.data(), pool_.size(), rng,
                                       variation_->context());
    metaopt::detail::require_individuals(pool_, parents_.size(), settings_.selection.name(member));
    return member;
  }

  void admit_immigrants(const Search& search) {
    for (std::size_t child = 0; child * search.genome_size() < immigrants_.size(); ++child) {
      search.copy(children_.genome(child), &immigrants_[child * search.genome_size()]);
      children_.set_score(child, Score::worst());
    }
  }

  void keep(const Population& parents, const Population& children, const Survivors& survivors) {
    for (std::size_t place = 0; place < next_.size(); ++place) {
      const std::uint32_t number = survivors.individuals[place];
      const bool is_parent = number < parents.size();
      next_.replace(place, is_parent ? parents : children, is_parent ? number : number - parents.size());
    }
    parents_.swap(next_);
    fitness_ = survivors.fitness;
    parents_.trace();
  }

  Settings settings_;
  Population parents_;  ///< the better layers first
  std::vector<double> fitness_;
  Genome immigrants_;
  Population children_;
  Population next_;
  Indices pool_;
  std::optional<Variation> variation_;
  std::optional<Equalities> equalities_;
};

}  // namespace pareto
