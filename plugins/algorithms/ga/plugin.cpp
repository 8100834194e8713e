#include <metaopt/plugin.hpp>
#include <metaopt/variation.hpp>
#include <optional>

#include "brood.hpp"
#include "choices.hpp"

namespace ga {

class Genetic {
 public:
  /// Generation 0: random individuals, and their fitness.
  void start(Search& search) { new_population(search.start_rng(), true); }

  /// One generation. The host calls this until the problem is solved or a budget ends.
  void step(Search& search) {
    if (is_stuck()) return restart(search);
    Rng rng = search.rng();

    // Selection: the fitter an individual is, the more places it gets in the mating pool.
    const std::span<const std::uint32_t> pool = choices_->select_mates(rng);
    variation_->begin(pool, Rng(rng.bits()), choices_->observe_children());

    // Crossover: neighbours in the pool mate, and have two children.
    variation_->cross(children_, settings_.crossover_rate);
    // Mutation: some of the children get a small random change.
    variation_->mutate(children_, settings_.mutation_rate);

    // Evaluation. It fails only if the run ends halfway through.
    if (!variation_->evaluate(children_, settings_.search_for_children())) return;
    if (!try_larger_brood(settings_, *variation_, children_, younger_)) return;

    // Replacement: the children take the parents' places, but the best parents always stay.
    const std::span<std::uint32_t> survivors = choices_->select_survivors(children_, rng);
    choices_->keep_elite(survivors);
    if (!parents_.resample(survivors)) return;  // only if the problem is noisy
    variation_->finish();
    choices_->show(survivors);
    parents_.advance(survivors, children_);

    choices_->learn(note_progress());
    search.count_iterations();
  }

  // What the host needs to know of it.

  static constexpr auto name = "ga";
  static constexpr auto summary =
      "Genetic algorithm with elitism; selection, crossover, mutation and replacement are plugins";

  void declare(Parameters& parameters) { settings_.declare(parameters); }

  void choose_defaults(const abi::Problem& problem, Recommendations& defaults) const {
    Settings::choose_defaults(problem, defaults);
  }

  void prepare(Search& search) {
    settings_.check(search);
    parents_ = Population(search, settings_.population);
    children_ = Population(search, settings_.population);
    if (settings_.brood > 2) younger_ = Population(search, settings_.population);
    variation_.emplace(search, settings_.crossover, settings_.mutation, parents_);
    choices_.emplace(search, settings_, parents_, *variation_);
  }

  [[nodiscard]] Plan plan(const Search& search) const {
    return {.default_budget = settings_.default_budget(search), .counts_generations = true};
  }
  void archive(Archive& archive) { archive(parents_, *variation_, record_, stalled_, *choices_); }
  /// Version 1 had no penalty among its choices.
  static constexpr std::uint32_t state_version = 2;
  void load_older(Archive& archive, std::uint32_t /*version*/) { archive(parents_, *variation_, record_, stalled_); }
  [[nodiscard]] Islands islands() const { return settings_.islands; }
  Population& population() { return parents_; }

 private:
  /// The newcomers are made beside the parents, who must stay as they are if the run ends halfway through.
  bool new_population(const Rng& rng, bool is_first) {
    children_.initialize(rng, is_first);
    if (!children_.improve(settings_.local_search)) return false;
    parents_.swap(children_);
    variation_->restart();
    choices_->restart();
    record_ = Score::worst();
    stalled_ = 0;
    note_progress();
    return true;
  }

  [[nodiscard]] bool is_stuck() const { return settings_.restart > 0 && stalled_ >= settings_.restart; }

  void restart(Search& search) {
    search.remark("a restart with new individuals, since the last ones had stopped improving");
    if (new_population(search.rng(), false)) search.count_iterations();
  }

  /// Returns whether this population's best has improved.
  bool note_progress() {
    parents_.trace();
    const Score best = parents_.score(parents_.best());
    const bool improved = best < record_;
    record_ = std::min(record_, best);
    stalled_ = improved ? 0 : stalled_ + 1;
    return improved;
  }

  Settings settings_;
  Population parents_;
  Population children_;
  Population younger_;  ///< for a brood of more than two
  std::optional<Variation> variation_;
  std::optional<Choices> choices_;
  Score record_;               ///< the best since the last restart
  std::uint64_t stalled_ = 0;  ///< generations since it improved
};

}  // namespace ga

METAOPT_PLUGIN(ga::Genetic)
