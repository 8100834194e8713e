#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include <metaopt/penalty.hpp>
#include <metaopt/plugin.hpp>
#include <metaopt/population.hpp>

#include "distribution.hpp"
#include "restarts.hpp"

namespace cmaes {

using namespace metaopt;

/// Hansen and Ostermeier (2001), with the active update of Jastrebski and Arnold (2006).
class Cmaes {
 public:
  /// One generation.
  void step(Search& search) {
    const Rng rng = search.rng();
    search.for_each(candidates_.size(), [&](std::size_t candidate, std::size_t /*worker*/) {
      Rng own = rng.fork(candidate);
      distribution_->draw(candidate, Rng(own.bits()), candidates_.genome(candidate));
      if (search.problem().traits().repair) search.problem().repair(candidates_.genome(candidate), own);
    });
    if (!candidates_.evaluate()) return;
    candidates_.trace();

    penalty_.adapt_to(candidates_.scores(), 1 + 2 / (10 + static_cast<double>(genes_.size())));
    const std::span<const std::uint32_t> ranking = candidates_.best(candidates_.size(), penalty_);
    distribution_->learn(ranking);

    restarts_.spend(candidates_.size());
    search.count_iterations();
    if (has_converged(search, ranking)) restart(search, rng.fork(unlimited - 1));
  }

  void start(Search& search) {
    restarts_ = {};
    penalty_ = {};
    Rng rng = search.start_rng();
    const bool is_given = search.run().initial != nullptr || search.has_chosen_start();
    search.initialize(centre_.data(), rng, Start::random, true);
    if (!is_given) draw_centre(search, rng);
    if (freezes_permutations_) candidates_ = Population();  // they may hold those of an earlier start
    search.evaluate(centre_.data());
    begin_descent(search, *population_, first_sigma_.value_or(sigma_));
  }

  // What the host needs to know of it.

  static constexpr auto name = "cmaes";
  static constexpr auto summary = "CMA-ES: draws from a normal distribution that learns the shape of the landscape";

  void declare(Parameters& parameters) {
    parameters.number("population", population_, {2, 1'000'000},
                      "Candidates in a generation, until the first restart; by default 4 + 3 ln(genes)");
    parameters.number("sigma", sigma_, {1e-15, 1},
                      "The step size at which a descent begins, as a share of each gene's range");
    parameters.number("first-sigma", first_sigma_, {1e-15, 1},
                      "The same for the first descent only; a short one stays near the --init-file");
    parameters.number("restarts", most_restarts_, {0, infinity},
                      "New descents, with growing populations; unlimited, but 0 inside another algorithm");
    parameters.choice("covariance", covariance_, {"auto", "full", "diagonal"},
                      "Learn how genes go together, or only each one's scale; by default full up to 200 genes");
    parameters.flag("freeze-permutations", freezes_permutations_,
                    "Keep a mixed model's permutations as they are at the start");
  }

  void prepare(Search& search) {
    require_memory(40.0 * static_cast<double>(search.length()), "cmaes on a genome of this size");
    if (!freezes_permutations_ || !is_mixed(search.problem().encoding()))
      require_numeric(search.problem().encoding(), name);
    genes_ = coordinates_of(search.problem().encoding());
    if (covariance_ == Covariance::automatic)
      covariance_ = genes_.size() <= 200 ? Covariance::full : Covariance::diagonal;
    if (!population_) {
      population_ =
          metaopt::detail::small_population(search.problem().traits().calls.workers, default_population(genes_.size()));
    }
    if (!most_restarts_ && search.run().nested) most_restarts_ = 0;
    const auto length = static_cast<double>(search.length());
    require_memory(8 * length * (3 * static_cast<double>(*population_) + (is_diagonal() ? 10 : length)),
                   "cmaes with this --population and --covariance");
    distribution_.emplace(genes_, is_diagonal());
    centre_ = search.new_genome();
    search_ = &search;
  }

  /// Its own work for a candidate grows with the square of the genes, unless the covariance is diagonal.
  [[nodiscard]] Plan plan(const Search& search) const {
    const std::uint64_t size = genes_.size() + 1;
    const std::uint64_t affordable = 3'000'000'000 / (size * (is_diagonal() ? 60 : 60 + size));
    const std::uint64_t wanted = search.run().nested ? 200 * size : 20'000 * size;
    return {.default_budget = {.evaluations = std::max<std::uint64_t>(std::min(wanted, affordable), 100)}};
  }

  void report(const Search& /*search*/, Figures& figures) const { figures.count("restarts", restarts_.count()); }

  void archive(Archive& archive) {
    archive.bytes(centre_.data(), centre_.size());
    archive(*distribution_, progress_, restarts_, penalty_);
    if (archive.loading()) make_candidates(*search_);
  }

 private:
  enum class Covariance { automatic, full, diagonal };

  [[nodiscard]] bool is_diagonal() const { return covariance_ == Covariance::diagonal; }

  /// Away from the bounds, where half of the steps would be folded back.
  void draw_centre(const Search& search, Rng& rng) {
    for (const Coordinate& gene : genes_) {
      const double draw = gene.is_whole() ? rng.uniform() - 0.5 / width(gene) : rng.uniform(0.1, 0.9);
      gene.write(centre_.data(), gene.lower + draw * width(gene));
    }
    if (search.problem().traits().repair) search.problem().repair(centre_.data(), rng);
  }

  void begin_descent(Search& search, std::size_t population, double step_size) {
    distribution_->reset(centre_.data(), step_size, population);
    progress_.clear();
    make_candidates(search);
  }

  /// Their genomes are filled once, for the genes that are not searched.
  void make_candidates(Search& search) {
    if (candidates_.size() == distribution_->population()) return;
    candidates_ = Population(search, distribution_->population());
    for (std::size_t i = 0; i < candidates_.size(); ++i) search.copy(candidates_.genome(i), centre_.data());
  }

  bool has_converged(const Search& search, std::span<const std::uint32_t> ranking) {
    const auto measure_at = [&](std::size_t rank) {
      const Score score = penalty_.weigh(candidates_.score(ranking[rank]));
      return score.violation > 0 ? score.violation : score.cost;
    };
    const double best = measure_at(0);
    const double median = measure_at(ranking.size() / 2);
    const double record = search.best().violation == 0 ? search.best().cost : infinity;
    return progress_.ends_with(best, median, record, genes_.size(), ranking.size()) || distribution_->has_collapsed();
  }

  void restart(Search& search, Rng rng) {
    constexpr std::size_t most_numbers = 1 << 22;  // of a generation, which bounds its memory
    if (restarts_.count() == most_restarts_.value_or(unlimited)) return search.finish(Ending::local_optimum);
    const Restarts::Descent next = restarts_.next(*population_, most_numbers / (search.length() + 1000), rng);
    // A descent that ends infeasible had too little weight for some constraint, so the next keeps what it has gained.
    if (candidates_.score(candidates_.best()).violation == 0) penalty_ = {};
    search.has_chosen_start() ? search.initialize(centre_.data(), rng, Start::random, false) : draw_centre(search, rng);
    begin_descent(search, next.population, sigma_ * next.step_share);
  }

  std::optional<std::size_t> population_;
  double sigma_ = 0.2;
  std::optional<double> first_sigma_;
  std::optional<std::uint64_t> most_restarts_;
  Covariance covariance_ = Covariance::automatic;
  bool freezes_permutations_ = false;
  Search* search_ = nullptr;
  std::vector<Coordinate> genes_;

  std::optional<Distribution> distribution_;
  Progress progress_;
  Restarts restarts_;
  Penalty penalty_;
  Genome centre_;          ///< where this descent began
  Population candidates_;  ///< drawn anew in each generation
};

}  // namespace cmaes

METAOPT_PLUGIN(cmaes::Cmaes)
