#include <metaopt/plugin.hpp>
#include <optional>

#include "operators.hpp"

namespace classroom {

/// The lab exercise, box by box of its flow chart. It is weak on purpose: `ga` is the one to solve problems with.
class Classroom {
 public:
  static constexpr auto name = "ga-classroom";
  static constexpr auto summary =
      "The genetic algorithm of the N-Queens lab exercise: cull, keep the best, cross, mutate";

  void declare(Parameters& parameters) { settings_.declare(parameters); }

  void prepare(Search& search) {
    settings_.settle(search.length(), search.start_rng().fork(0));
    const std::size_t size = *settings_.population;
    require_memory(static_cast<double>(size) * (2.0 * static_cast<double>(search.genome_size()) + 128),
                   "--population " + std::to_string(size) + " with " + std::to_string(search.length()) + " genes each");
    now_.allocate(size, search.genome_size());
    next_.allocate(size, search.genome_size());
    operators_.emplace(search, settings_, now_, next_);
  }

  [[nodiscard]] Plan plan(const Search& /*search*/) const { return {.default_budget = {.iterations = 1000}}; }

  void start(Search& search) {
    Rng rng = search.start_rng().fork(1);
    const auto create = [&](std::size_t i) { search.initialize(next_.genomes[i], rng, Start::random, i == 0); };
    if (evaluate(search, next_.size(), create)) advance(search);
  }

  /// One generation. The host stops the run at the best possible fitness, or when a budget ends.
  void step(Search& search) {
    Rng rng = search.rng();
    Crowd crowd = cull(search, rng);
    refill(crowd, rng);
    const Crowd parents = set_elite_aside(search, crowd, rng);
    cross(search, parents, rng);
    mutate(parents.size(), rng);
    const auto repair = [&](std::size_t child) { search.problem().repair(next_.genomes[child], rng); };
    if (!evaluate(search, parents.size(), repair)) return;
    operators_->report();
    advance(search);
    search.count_iterations();
  }

  void archive(Archive& archive) { archive(now_); }

 private:
  /// Returns the survivors.
  Crowd cull(const Search& search, Rng& rng) const {
    const double threshold = settings_.threshold.draw(rng);
    std::size_t removed = std::ranges::count_if(now_.fitness_shares(search.problem()),
                                                [&](double share) { return share * settings_.cull_scale < threshold; });
    if (removed > Settings::rounded_down(settings_.cull_limit, now_.size())) {
      removed = Settings::rounded_down(settings_.cull_fallback, now_.size());
    }
    Crowd survivors = now_.ranked(now_.everyone());
    survivors.resize(now_.size() - removed);
    return survivors;
  }

  void refill(Crowd& crowd, Rng& rng) const {
    const std::size_t survivors = crowd.size();
    while (crowd.size() < now_.size()) crowd.push_back(crowd[rng.below(survivors)]);
    rng.shuffle(crowd);
  }

  /// The elite go to the end of the next population, unchanged. Returns the others, shuffled.
  Crowd set_elite_aside(const Search& search, const Crowd& crowd, Rng& rng) {
    const Crowd ranked = now_.ranked(crowd);
    for (std::size_t rank = 0; rank < *settings_.elite; ++rank) {
      const std::size_t place = next_.size() - 1 - rank;
      search.copy(next_.genomes[place], now_.genomes[ranked[rank]]);
      next_.scores[place] = now_.scores[ranked[rank]];
    }
    Crowd others(ranked.begin() + static_cast<std::ptrdiff_t>(*settings_.elite), ranked.end());
    rng.shuffle(others);
    return others;
  }

  /// Neighbours mate. A pair that is not crossed is copied, and so is an odd one out.
  void cross(const Search& search, const Crowd& parents, Rng& rng) {
    operators_->begin(parents);
    for (std::size_t i = 0; i < parents.size(); ++i) search.copy(next_.genomes[i], now_.genomes[parents[i]]);
    for (std::size_t first = 0; first + 1 < parents.size(); first += 2) {
      if (rng.chance(settings_.crossover_rate)) operators_->cross(first, rng);
    }
  }

  void mutate(std::size_t children, Rng& rng) {
    const double rate = settings_.mutation_rate ? *settings_.mutation_rate : settings_.mutated_share.draw(rng);
    Crowd order = next_.everyone();
    order.resize(children);
    rng.shuffle(order);
    operators_->watch(order.front());
    for (std::size_t i = 0; i < Settings::rounded_up(rate, children); ++i) operators_->mutate(order[i], rng);
  }

  /// Completes and scores the first `count` of the next population. Returns false if the run ended before the last.
  template <class Complete>
  bool evaluate(Search& search, std::size_t count, const Complete& complete) {
    std::size_t scored = 0;
    for (; scored < count && scored < search.evaluations_left() && (scored == 0 || !search.stopping()); ++scored) {
      complete(scored);
      next_.scores[scored] = search.problem().evaluate(next_.genomes[scored]);
    }
    if (scored < count) search.abandon();
    search.count_evaluations(scored);
    for (std::size_t i = 0; i < scored; ++i) search.offer(next_.genomes[i], next_.scores[i]);
    return scored == count;
  }

  void advance(Search& search) {
    std::swap(now_, next_);
    search.trace({.kind = Event::Kind::generation, .population = now_.view()});
  }

  Settings settings_;
  Population now_;
  Population next_;
  std::optional<Operators> operators_;
};

}  // namespace classroom

METAOPT_PLUGIN(classroom::Classroom)
