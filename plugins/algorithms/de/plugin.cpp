#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include <metaopt/coordinates.hpp>
#include <metaopt/penalty.hpp>
#include <metaopt/plugin.hpp>
#include <metaopt/population.hpp>

#include "history.hpp"

namespace de {

using namespace metaopt;

/// Storn and Price (1997), with the step of Zhang and Sanderson's JADE (2009): towards one of the best, and along the
/// difference between two others, of which one may be a former member.
class DifferentialEvolution {
 public:
  void start(Search& search) {
    restarts_ = 0;
    new_population(search.start_rng(), true);
  }

  /// One generation. Each individual, the target, gets a rival, the trial, which takes its place unless it is worse.
  void step(Search& search) {
    const Rng rng = search.rng();
    if (has_converged(search)) return restart(search, rng);

    leaders_ = population_.best(std::max<std::size_t>(2, size() / 5), penalty_);
    search.for_each(size(),
                    [&](std::size_t target, std::size_t /*worker*/) { make_trial(search, target, rng.fork(target)); });
    if (!trials_.evaluate() || (search.is_noisy() && !resample_some(search))) return;

    bool improved = false;
    for (std::size_t target = 0; target < size(); ++target) improved = compete(target) || improved;
    history_.end_generation();
    penalty_.adapt_to(population_.scores(), 1.05);
    fruitless_ = improved ? 0 : fruitless_ + 1;
    population_.trace();
    search.count_iterations();
  }

  // What the host needs to know of it.

  static constexpr auto name = "de";
  static constexpr auto summary =
      "Differential evolution: steps along the differences between individuals, at rates that adapt";

  void declare(Parameters& parameters) {
    parameters.number("population", size_, {4, 1'000'000},
                      "Individuals, on each island; by default 20 and 4 for each gene, up to 100");
    islands_.declare(parameters);
  }

  void prepare(Search& search) {
    require_memory(40.0 * static_cast<double>(search.length()), "de on a genome of this size");
    require_numeric(search.problem().encoding(), name);
    genes_ = coordinates_of(search.problem().encoding());
    const abi::CallPolicy policy = search.problem().traits().calls;
    if (!size_ && policy.expensive) size_ = metaopt::detail::small_population(policy.workers);
    if (!size_) size_ = std::min<std::size_t>(20 + 4 * genes_.size(), 100);
    islands_.check(search, size(), 3);
    for (Population* each : {&population_, &trials_, &former_}) *each = Population(search, size());
    rates_.resize(size());
  }

  [[nodiscard]] Plan plan(const Search& search) const {
    const std::uint64_t length = search.length();
    const std::uint64_t wanted = search.run().nested ? 200 * length : 20'000 * length;
    return {
        .default_budget = {.evaluations = std::max<std::uint64_t>(std::min(wanted, 100'000'000 / length), 2 * size())}};
  }

  void report(const Search& /*search*/, Figures& figures) const { figures.count("restarts", restarts_); }
  void archive(Archive& archive) { archive(population_, former_, history_, penalty_, fruitless_, restarts_); }
  [[nodiscard]] Islands islands() const { return islands_; }
  Population& population() { return population_; }

 private:
  [[nodiscard]] std::size_t size() const { return *size_; }
  [[nodiscard]] Score weighed(std::size_t individual) const { return penalty_.weigh(population_.score(individual)); }

  /// The newcomers are made beside the population, which must stay as it is if the run ends halfway through.
  bool new_population(const Rng& rng, bool is_first) {
    trials_.initialize(rng, is_first);
    if (!trials_.evaluate()) return false;
    // A population that ends infeasible had too little weight for some constraint, so the next keeps what it has
    // gained.
    if (is_first || population_.score(population_.best()).violation == 0) penalty_ = {};
    population_.swap(trials_);
    for (std::size_t i = 0; i < size(); ++i) former_.replace(i, population_, i);
    history_ = {};
    penalty_.adapt_to(population_.scores(), 1);
    fruitless_ = 0;
    population_.trace();
    return true;
  }

  /// A lucky score would beat every trial, so each is drawn again after a few generations.
  bool resample_some(const Search& search) {
    constexpr std::uint32_t generations = 4;
    std::vector<std::uint32_t> due;
    for (auto i = static_cast<std::uint32_t>(search.iterations() % generations); i < size(); i += generations)
      due.push_back(i);
    return population_.resample(due);
  }

  void restart(Search& search, const Rng& rng) {
    if (!new_population(rng, false)) return;
    ++restarts_;
    search.count_iterations();
  }

  /// No trial has been better for long, or all agree, to within rounding or a small part of what they are behind
  /// the run's best. On a plateau they agree at once, and get time
  /// to drift off it.
  [[nodiscard]] bool has_converged(const Search& search) const {
    constexpr std::uint64_t patience = 100;
    const Score first = population_.score(0);
    const double behind = std::isfinite(first.cost) ? first.cost - search.best().cost : 0;
    const double tolerance = std::max(1e-13 * std::abs(first.cost), behind * 1e-3);
    const auto agrees = [&](Score score) {
      return score.violation == 0 && std::abs(score.cost - first.cost) <= tolerance;
    };
    const bool level = std::ranges::count(population_.scores(), first) == std::ssize(population_.scores());
    return fruitless_ >= patience || (std::ranges::all_of(population_.scores(), agrees) && (!level || fruitless_ > 10));
  }

  void make_trial(const Search& search, std::size_t target, Rng rng) {
    const Rates rates = rates_[target] = history_.draw(rng);
    const void* own = population_.genome(target);
    const void* leader = population_.genome(leaders_[rng.below(leaders_.size())]);
    const auto [one, other] = rng.two_below(size());
    const void* plus = population_.genome(one);
    const void* minus = (rng.chance(0.5) ? former_ : population_).genome(other);

    void* trial = trials_.genome(target);
    search.copy(trial, own);
    const std::size_t always_changed = rng.below(genes_.size());
    for (std::size_t i = 0; i < genes_.size(); ++i) {
      if (i != always_changed && !rng.chance(rates.crossover)) continue;
      const Coordinate& gene = genes_[i];
      const double now = gene.read(own);
      double value = now + rates.weight * (gene.read(leader) - now + gene.read(plus) - gene.read(minus));
      if (gene.is_whole()) {
        // A little over half a unit, so that it can still change once all agree.
        value += rng.uniform(-0.5, 0.5) * (1 + 0.2 / static_cast<double>(genes_.size()));
      } else if (value < gene.lower || value > gene.upper) {
        // Going halfway keeps the population varied, but some optima lie exactly on the bound.
        const double bound = std::clamp(value, gene.lower, gene.upper);
        value = rng.chance(0.5) ? bound : now + (bound - now) / 2;
      }
      gene.write(trial, value);
    }
    if (search.problem().traits().repair) search.problem().repair(trial, rng);
  }

  /// Returns whether the trial was better.
  bool compete(std::size_t target) {
    const Score before = weighed(target);
    const Score after = penalty_.weigh(trials_.score(target));
    if (before < after) return false;
    if (after < before) {
      const double gain =
          before.violation > after.violation ? before.violation - after.violation : before.cost - after.cost;
      if (gain > 0 && std::isfinite(gain)) history_.add_success(rates_[target], gain);
      former_.replace(target, population_, target);
    }
    population_.replace(target, trials_, target);
    return after < before;
  }

  std::optional<std::size_t> size_;
  Islands islands_;
  std::vector<Coordinate> genes_;

  Population population_;
  Population former_;  ///< for each individual, the last one that was beaten in its place
  History history_;
  Penalty penalty_;
  std::uint64_t fruitless_ = 0;  ///< generations since a trial was better
  std::uint64_t restarts_ = 0;

  // Of the generation under way.
  Population trials_;
  std::vector<Rates> rates_;
  std::span<const std::uint32_t> leaders_;
};

}  // namespace de

METAOPT_PLUGIN(de::DifferentialEvolution)
