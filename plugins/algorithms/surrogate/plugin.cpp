#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include <metaopt/general_operators.hpp>
#include <metaopt/plugin.hpp>

#include "proposer.hpp"

namespace surrogate {

/// Jones, Schonlau and Welch's expected improvement (1998), with Ginsbourger's "kriging believer" for batches.
class Surrogate {
 public:
  /// The user's designs, and more that are spread over the whole space.
  void start(Search& search) {
    observations_->clear();
    learned_ = {};
    const auto [given, outputs] = search.given_solutions();
    for (std::size_t i = 0; i < given.size; ++i) {
      const auto* genes = static_cast<const std::byte*>(given.genomes[i]);
      observations_->add({genes, genes + search.genome_size()}, given.scores[i],
                         outputs + i * observations_->output_size());
    }
    evaluate(search, first_batch(search, given.size));
  }

  /// One batch: fit a model to all that is known, and evaluate the genomes for which it promises most.
  void step(Search& search) {
    Rng rng = search.rng();
    Learned learned = learned_;
    const std::vector<const Observation*> known = observations_->for_fitting(most_fitted);
    std::optional<Forecast> forecast;
    if (std::ranges::count_if(known, [](const Observation* one) { return !one->failed(); }) > 2) {
      forecast.emplace(*space_, known, learned, search.is_noisy(), *batch_size_);
    }

    proposer_->begin_batch();
    std::vector<Genome> batch;
    while (batch.size() < *batch_size_) {
      if (search.stopping()) return search.abandon();
      if (forecast && !batch.empty() && batch.size() < most_fitted)
        forecast->assume(space_->point_of(batch.back().data()));
      const double curiosity = curiosities[(search.evaluations() + batch.size()) % curiosities.size()];
      std::optional<Genome> next =
          forecast ? proposer_->best(*forecast, curiosity, batch, rng) : proposer_->any(batch, rng);
      if (!next) break;
      batch.push_back(std::move(*next));
    }
    if (batch.empty()) return search.finish(Ending::local_optimum);
    if (!evaluate(search, std::move(batch))) return;
    learned_ = std::move(learned);
    proposer_->end_batch();
    search.count_iterations();
  }

  // What the host needs to know of it.

  static constexpr auto name = "surrogate";
  static constexpr auto summary =
      "For a few hundred expensive evaluations: fits a model to them, and asks it where to look";

  void declare(Parameters& parameters) {
    parameters.number("batch", batch_size_, {1, 4096}, "Evaluations at once; by default the problem's workers");
    parameters.slot("mutation", mutation_, "Makes some of the candidates, and all new permutations");
  }

  void choose_defaults(const abi::Problem& problem, Recommendations& defaults) const {
    if (const std::string all = general_mutations(problem); !all.empty()) defaults.add("mutation", all.c_str());
  }

  void prepare(Search& search) {
    constexpr std::size_t most_genes = 500;
    if (search.length() > most_genes) {
      throw InputError("'surrogate' takes up to " + std::to_string(most_genes) + " genes, not " +
                       std::to_string(search.length()) + "; choose ga, cmaes or annealing");
    }
    if (!batch_size_) batch_size_ = std::min<std::size_t>(search.calls_at_once(), 4096);
    space_.emplace(search.problem());
    observations_.emplace(search.problem(), *space_);
    proposer_.emplace(search, *space_, *observations_, mutation_);
  }

  [[nodiscard]] Plan plan(const Search& search) const {
    const std::uint64_t usual = search.run().nested ? 30 : std::clamp<std::uint64_t>(20 * search.length(), 100, 300);
    return {.default_budget = {.evaluations = whole_batches(std::max<std::uint64_t>(usual, 5 * *batch_size_))}};
  }

  void archive(Archive& archive) { archive(*observations_, learned_); }

 private:
  static constexpr std::size_t most_fitted = 150;
  /// It takes turns at exploring and at refining the best.
  static constexpr std::array curiosities{1.0, 0.15, 0.4};

  [[nodiscard]] std::size_t whole_batches(std::size_t count) const {
    return (count + *batch_size_ - 1) / *batch_size_ * *batch_size_;
  }

  [[nodiscard]] std::vector<Genome> first_batch(const Search& search, std::size_t given) const {
    const std::size_t wanted = std::min<std::size_t>(search.length() + 5, 20);
    std::vector<Genome> drawn(whole_batches(wanted - std::min(wanted, given)), search.new_genome());
    Rng rng = search.start_rng();
    for (std::size_t i = 0; i < drawn.size(); ++i)
      search.initialize(drawn[i].data(), rng, Start::random, i == 0 && given == 0);
    std::vector<void*> open;  // to any start
    for (std::size_t i = given == 0 && search.run().initial != nullptr ? 1 : 0; i < drawn.size(); ++i)
      open.push_back(drawn[i].data());
    if (search.initializes_together()) search.initialize_all(open, rng);
    if (!search.has_chosen_start() && !search.initializes_together() && !search.problem().traits().repair)
      space_->spread(open, rng);
    std::vector<Genome> batch;
    for (Genome& genome : drawn) {
      space_->settle(genome);
      if (proposer_->is_new(genome, batch)) batch.push_back(std::move(genome));
    }
    return batch;
  }

  /// False if the run ended first.
  bool evaluate(Search& search, std::vector<Genome> batch) {
    const std::size_t width = observations_->output_size();
    std::vector<void*> rows(batch.size());
    std::ranges::transform(batch, rows.begin(), [](Genome& genome) { return genome.data(); });
    std::vector<Score> scores(batch.size());
    std::vector<abi::Evaluator::Status> statuses(batch.size());
    std::vector<double> outputs(batch.size() * width);
    const Score best_before = search.best();
    const bool whole = search.evaluate_all({.size = batch.size(),
                                            .genomes = rows.data(),
                                            .scores = scores.data(),
                                            .statuses = statuses.data(),
                                            .outputs = width > 0 ? outputs.data() : nullptr});
    for (std::size_t i = 0; i < batch.size() && statuses[i] != abi::Evaluator::Status::skipped; ++i) {
      const bool is_first = i == 0 && best_before == Score::worst() && search.iterations() == 0;
      search.trace(
          {.kind = is_first ? Event::Kind::started : Event::Kind::moved, .genome = rows[i], .score = scores[i]});
    }
    for (std::size_t i = 0; whole && i < batch.size(); ++i) {
      observations_->add(std::move(batch[i]), scores[i], outputs.data() + i * width);
    }
    return whole;
  }

  std::optional<std::size_t> batch_size_;
  Slot<abi::Mutation> mutation_;
  std::optional<Space> space_;
  std::optional<Proposer> proposer_;

  std::optional<Observations> observations_;
  Learned learned_;
};

}  // namespace surrogate

METAOPT_PLUGIN(surrogate::Surrogate)
