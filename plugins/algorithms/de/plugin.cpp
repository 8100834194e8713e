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
#include "numbers.hpp"
#include "strategies.hpp"

namespace de {

using namespace metaopt;

/// Storn and Price (1997).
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

    const Donors donors{.leaders = population_.best(std::max<std::size_t>(2, size() / 5), penalty_),
                        .length = genes_.size(),
                        .members = numbers_.read(population_, search.problem().encoding(), genes_),
                        .replaced_members = former_numbers_.read(former_, search.problem().encoding(), genes_)};
    for (Workspace& workspace : workspaces_) {
      workspace.context.iteration = search.iterations();
      workspace.context.population = population_.view();
    }
    search.for_each(size(), [&](std::size_t target, std::size_t worker) {
      make_trial(search, donors, target, worker, rng.fork(target));
    });
    if (!trials_.evaluate() || (search.is_noisy() && !resample_some(search))) return;

    show_trials();
    bool improved = false;
    for (std::size_t target = 0; target < size(); ++target) improved = compete(target) || improved;
    history_.end_generation();
    strategies_.learn();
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
    parameters.slot("strategy", strategies_, "Makes the mutant that a trial takes some of its genes from");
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
    require_memory(16.0 * static_cast<double>(size() * genes_.size() * islands_.islands), "de with this population");
    rates_.resize(size());
    made_by_.resize(size());
    workspaces_ = std::vector(search.run().workers, Workspace(search.problem()));
    mutants_.resize(search.run().workers);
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

  void make_trial(const Search& search, Donors donors, std::size_t target, std::size_t worker, Rng rng) {
    const Rates rates = rates_[target] = history_.draw(rng);
    const std::size_t strategy = strategies_.choose(rng);
    made_by_[target] = static_cast<std::uint8_t>(strategy + 1);
    donors.target = target;
    donors.weight = rates.weight;
    std::vector<double>& mutant = mutants_[worker];
    mutant.resize(genes_.size());
    strategies_[strategy].make_mutant(donors, mutant.data(), rng, workspaces_[worker].context);

    const std::span<const double> own = donors[target];
    void* trial = trials_.genome(target);
    search.copy(trial, population_.genome(target));
    const std::size_t always_changed = rng.below(genes_.size());
    for (std::size_t i = 0; i < genes_.size(); ++i) {
      if (i != always_changed && !rng.chance(rates.crossover)) continue;
      const Coordinate& gene = genes_[i];
      const double now = own[i];
      double value = mutant[i];
      if (std::isnan(value))
        throw PluginError(std::string("the strategy '") + strategies_.name(strategy) + "' gave NaN");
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

  void show_trials() {
    if (!strategies_.observes()) return;
    std::vector<abi::Child> children(size());
    for (std::size_t i = 0; i < size(); ++i) {
      const void* parent = population_.genome(i);
      children[i] = {
          trials_.genome(i), trials_.score(i), {parent, parent}, {population_.score(i), population_.score(i)}};
    }
    strategies_.show(children, made_by_);
  }

  /// Returns whether the trial was better.
  bool compete(std::size_t target) {
    const Score before = weighed(target);
    const Score after = penalty_.weigh(trials_.score(target));
    strategies_.credit(made_by_[target] - 1, 1, after < before ? 1 : 0);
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
  Slot<abi::Strategy> strategies_;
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
  std::vector<std::uint8_t> made_by_;  ///< each trial's strategy, counted from 1
  Numbers numbers_;
  Numbers former_numbers_;
  std::vector<Workspace> workspaces_;
  std::vector<std::vector<double>> mutants_;  ///< one for each worker
};

}  // namespace de

METAOPT_PLUGIN(de::DifferentialEvolution, de::CurrentToPbest, de::Rand1, de::Best1)
