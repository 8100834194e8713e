#include <metaopt/plugin.hpp>
#include <numeric>
#include <optional>

#include "fitness.hpp"
#include "nursery.hpp"

namespace ga {

/// Select, breed, replace, and keep the elite.
class Genetic {
 public:
  static constexpr auto name = "ga";
  static constexpr auto summary =
      "Genetic algorithm with elitism; selection, crossover, mutation and replacement are plugins";

  void declare(Parameters& parameters) { settings_.declare(parameters); }

  void prepare(Search& search) {
    settings_.check();
    const std::size_t size = settings_.population;
    require_memory(
        Population::bytes(size, search.genome_size()) * static_cast<double>(settings_.layout.islands),
        "--population " + std::to_string(size) + " with genomes of " + std::to_string(search.length()) + " genes");
    nursery_.emplace(search, settings_, population_.emplace(size, search.genome_size()));
    fitness_.resize(size);
    pool_.resize(size + size % 2);
    survivors_.resize(size);
  }

  [[nodiscard]] Plan plan(const Search& search) const {
    // A population that is improved by local search, or that is expected to need restarts, converges in few, dear
    // steps.
    const std::uint64_t stall = settings_.restart > 0 ? 2 * settings_.restart : settings_.local_search ? 100 : 5000;
    return {.default_budget = {.iterations = search.run().nested ? 50U : 10'000U, .stall = stall}};
  }

  void start(Search& search) { new_population(search, search.start_rng(), true); }

  void step(Search& search) {
    Rng rng = search.rng();
    const bool stale = settings_.restart > 0 && stalled_ >= settings_.restart;
    if (stale ? new_population(search, rng, false) : next_generation(search, rng)) search.count_iterations();
  }

  void archive(Archive& archive) { archive(*population_, *nursery_, record_, stalled_); }

  [[nodiscard]] abi::Islands::Layout islands() const { return settings_.layout; }

  void emigrate(const Search& search, std::span<Score> scores, void* genomes) {
    const std::span<const std::uint32_t> best = population_->best(scores.size());
    for (std::size_t i = 0; i < scores.size(); ++i) {
      search.copy(static_cast<std::byte*>(genomes) + i * search.genome_size(), population_->genome(best[i]));
      scores[i] = population_->score(best[i]);
    }
  }

  /// The best immigrant challenges the worst native, and so on.
  void immigrate(const Search& search, std::span<const Score> scores, const void* genomes) {
    const std::span<const std::uint32_t> worst = population_->worst(scores.size());
    for (std::size_t i = 0; i < scores.size() && scores[i] < population_->score(worst[i]); ++i) {
      search.copy(population_->genome(worst[i]), static_cast<const std::byte*>(genomes) + i * search.genome_size());
      population_->score(worst[i]) = scores[i];
    }
  }

 private:
  bool new_population(Search& search, const Rng& rng, bool is_first) {
    if (!nursery_->create(rng, is_first)) return false;
    std::iota(survivors_.begin(), survivors_.end(), static_cast<std::uint32_t>(population_->child(0)));
    record_ = Score::worst();
    stalled_ = 0;
    adopt_survivors(search);
    return true;
  }

  bool next_generation(Search& search, Rng& rng) {
    const std::size_t size = population_->size();
    const std::size_t selection = settings_.selection.choose(rng);
    const std::size_t replacement = settings_.replacement.choose(rng);

    measure_fitness(search.problem(), *population_, fitness_);
    settings_.selection[selection].select(fitness_.data(), size, pool_.data(), pool_.size(), rng, nursery_->context());
    require_below(pool_, size, settings_.selection.name(selection));

    if (!nursery_->breed(pool_, Rng(rng.bits()))) return false;

    settings_.replacement[replacement].replace(population_->scores(), pool_.data(), size, survivors_.data(), rng,
                                               nursery_->context());
    require_below(survivors_, 2 * size, settings_.replacement.name(replacement));
    population_->keep_elite(settings_.elite, survivors_);
    const bool improved = adopt_survivors(search);

    settings_.selection.credit(selection, 1, improved ? 1 : 0);
    settings_.replacement.credit(replacement, 1, improved ? 1 : 0);
    settings_.selection.learn();
    settings_.crossover.learn();
    settings_.mutation.learn();
    settings_.replacement.learn();
    return true;
  }

  /// Returns whether this population's best has improved.
  bool adopt_survivors(Search& search) {
    population_->advance(survivors_);
    search.trace({.kind = Event::Kind::generation, .population = population_->parents()});
    const Score best = population_->score(population_->best_from(0));
    const bool improved = best < record_;
    record_ = std::min(record_, best);
    stalled_ = improved ? 0 : stalled_ + 1;
    return improved;
  }

  static void require_below(std::span<const std::uint32_t> indices, std::size_t limit, const char* operator_name) {
    if (std::ranges::max(indices) < limit) return;
    throw PluginError(std::string("the operator '") + operator_name + "' chose an individual that does not exist");
  }

  Settings settings_;
  std::optional<Population> population_;
  std::optional<Nursery> nursery_;
  std::vector<double> fitness_;
  std::vector<std::uint32_t> pool_;
  std::vector<std::uint32_t> survivors_;
  Score record_;
  std::uint64_t stalled_ = 0;
};

}  // namespace ga

METAOPT_PLUGIN(ga::Genetic)
