#include <metaopt/plugin.hpp>
#include <metaopt/variation.hpp>
#include <optional>

#include "ranking.hpp"
#include "settings.hpp"

namespace classroom {

/// The lab exercise, box by box of its flow chart. It is weak on purpose: `ga` is the one to solve problems with.
class Classroom {
 public:
  /// Generation 0: random individuals, and their fitness.
  void start(Search& search) {
    Rng rng = search.start_rng().fork(1);
    if (search.initializes_together()) {
      next_.initialize(rng);
    } else {
      for (std::size_t i = 0; i < next_.size() && (i == 0 || !search.stopping()); ++i)
        search.initialize(next_.genome(i), rng, Start::random, i == 0);
    }
    if (next_.evaluate()) advance();
  }

  /// One generation. The host stops the run at the best possible fitness, or when a budget ends.
  void step(Search& search) {
    Rng rng = search.rng();
    Crowd crowd = cull(search, rng);
    refill(search, crowd, rng);
    const Crowd parents = set_elite_aside(crowd, rng);
    cross(parents, rng);
    mutate(parents.size(), rng);
    repair(search, parents.size(), rng);
    if (!variation_->evaluate(next_)) return;
    variation_->finish();
    show_survivors(search, parents.size());
    advance();
    search.count_iterations();
  }

  // What the host needs to know of it.

  static constexpr auto name = "ga-classroom";
  static constexpr auto summary =
      "The genetic algorithm of the N-Queens lab exercise: cull, keep the best, cross, mutate";

  void declare(Parameters& parameters) { settings_.declare(parameters); }

  void prepare(Search& search) {
    settings_.settle(search.length(), search.start_rng().fork(0));
    Population::require_memory(search, *settings_.population, 2);
    now_ = Population(search, *settings_.population);
    next_ = Population(search, *settings_.population);
    variation_.emplace(search, settings_.crossover, settings_.mutation, now_);
    genome_size_ = search.genome_size();
  }

  [[nodiscard]] Plan plan(const Search& /*search*/) const {
    return {.default_budget = {.iterations = 1000}, .counts_generations = true};
  }

  void archive(Archive& archive) { archive(now_); }

  static constexpr std::uint32_t state_version = 2;
  /// Version 1 has all the genomes before all the scores.
  void load_older(Archive& archive, std::uint32_t /*version*/) {
    for (std::size_t i = 0; i < now_.size(); ++i) archive.bytes(now_.genome(i), genome_size_);
    for (std::size_t i = 0; i < now_.size(); ++i) {
      Score score;
      archive(score);
      now_.set_score(i, score);
    }
  }

 private:
  /// Returns the survivors.
  Crowd cull(const Search& search, Rng& rng) const {
    const double threshold = settings_.threshold.draw(rng);
    std::size_t removed = std::ranges::count_if(fitness_shares(now_, search.problem()),
                                                [&](double share) { return share * settings_.cull_scale < threshold; });
    if (removed > Settings::rounded_down(settings_.cull_limit, now_.size())) {
      removed = Settings::rounded_down(settings_.cull_fallback, now_.size());
    }
    Crowd survivors = ranked(now_, first(now_.size()));
    if (abi::Narration* narration = search.narration())
      narration->culled(survivors.data() + now_.size() - removed, removed);
    survivors.resize(now_.size() - removed);
    return survivors;
  }

  void refill(const Search& search, Crowd& crowd, Rng& rng) const {
    const std::size_t survivors = crowd.size();
    while (crowd.size() < now_.size()) crowd.push_back(crowd[rng.below(survivors)]);
    if (abi::Narration* narration = search.narration())
      narration->refilled(crowd.data() + survivors, crowd.size() - survivors);
    rng.shuffle(crowd);
  }

  /// The elite go to the end of the next population, unchanged. Returns the others, shuffled.
  Crowd set_elite_aside(const Crowd& crowd, Rng& rng) {
    const Crowd best_first = ranked(now_, crowd);
    elite_.assign(best_first.begin(), best_first.begin() + static_cast<std::ptrdiff_t>(*settings_.elite));
    for (std::size_t rank = 0; rank < *settings_.elite; ++rank) {
      const std::size_t place = next_.size() - 1 - rank;
      next_.replace(place, now_, best_first[rank]);
      next_.keep_score(place, next_.score(place));
    }
    Crowd others(best_first.begin() + static_cast<std::ptrdiff_t>(*settings_.elite), best_first.end());
    rng.shuffle(others);
    return others;
  }

  /// Neighbours mate. A pair that is not crossed is copied, and so is an odd one out.
  void cross(const Crowd& parents, Rng& rng) {
    variation_->begin(parents, rng);
    for (std::size_t i = 0; i < parents.size(); ++i) next_.replace(i, now_, parents[i]);
    for (std::size_t pair = 0; pair < parents.size() / 2; ++pair) {
      if (rng.chance(settings_.crossover_rate)) variation_->cross_pair(next_, pair, rng);
    }
  }

  void mutate(std::size_t children, Rng& rng) {
    const double rate = settings_.mutation_rate ? *settings_.mutation_rate : settings_.mutated_share.draw(rng);
    Crowd order = first(children);
    rng.shuffle(order);
    for (std::size_t i = 0; i < Settings::rounded_up(rate, children); ++i)
      variation_->mutate_child(next_, order[i], rng);
  }

  void repair(const Search& search, std::size_t children, Rng& rng) {
    for (std::size_t i = 0; i < children && !search.stopping(); ++i) search.problem().repair(next_.genome(i), rng);
  }

  /// Tells a replay that the next population is the children, and then the elite.
  void show_survivors(const Search& search, std::size_t children) const {
    abi::Narration* narration = search.narration();
    if (narration == nullptr) return;
    Crowd survivors(children);
    std::iota(survivors.begin(), survivors.end(), now_.size());
    survivors.insert(survivors.end(), elite_.rbegin(), elite_.rend());
    narration->elite(elite_.data(), elite_.size());
    narration->survivors(survivors.data(), survivors.size());
  }

  void advance() {
    now_.swap(next_);
    now_.trace();
  }

  Settings settings_;
  Population now_;
  Population next_;
  Crowd elite_;  ///< of the generation under way
  std::optional<Variation> variation_;
  std::size_t genome_size_ = 0;
};

}  // namespace classroom

METAOPT_PLUGIN(classroom::Classroom)
