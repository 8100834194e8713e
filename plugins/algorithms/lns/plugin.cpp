#include <memory>
#include <metaopt/detail/coolings.hpp>
#include <optional>
#include <string>

#include "packing.hpp"
#include "recreates.hpp"
#include "removed_items.hpp"
#include "ruins.hpp"
#include "settings.hpp"

namespace lns {

class LargeNeighborhoodSearch {
 public:
  void start(Search& search) {
    Rng rng = search.start_rng();
    search.initialize(genome_.data(), rng, Start::greedy, true);
    score_ = search.evaluate(genome_.data());
    draft_->load(genome_.data());
    penalty_ = {};
    temperature_ = {};
    coolings_ = {settings_.first_share, settings_.last_share, static_cast<double>(*settings_.cooling_steps),
                 static_cast<double>(draft_->items())};
    settings_.acceptance.restart();
    search.trace({.kind = Event::Kind::started, .genome = genome_.data(), .score = score_});
  }

  /// Removes some items, puts them back, and moves to the result or undoes it.
  void step(Search& search) {
    if (is_priced_ && search.iterations() == 0) return find_first_weight(search);
    if (search.is_noisy() && search.iterations() % 4 == 3) return resample(search);
    Rng rng = search.rng();
    const std::size_t ruin = settings_.ruin.choose(rng);
    const std::size_t recreate = settings_.recreate.choose(rng);
    draft_->begin({search.evaluations_left(), search.run().stop, Rng(rng.bits()), penalty_.weight(), search.best()});

    draft_->shake_other_genes();
    settings_.ruin[ruin].ruin(*draft_, 1 + rng.below(*settings_.removals), rng);
    std::optional<RemovedItems> removed;
    if (search.narration() != nullptr) removed.emplace(search.problem(), draft_->removed());
    settings_.recreate[recreate].recreate(*draft_, rng);
    if (!draft_->removed().empty()) {
      throw PluginError(std::string("the operator '") + settings_.recreate.name(recreate) +
                        "' did not put every item back");
    }
    draft_->improve_other_genes();
    const Score after = draft_->finish();
    if (draft_->is_cut_short()) return give_up(search);
    count_work(search);

    const bool improves = after < score_;
    penalty_.observe(score_, after);
    if (accepts(search, after, rng) || search.beats_best(after)) {
      if (search.beats_best(after) || search.tracing()) draft_->write(genome_.data());
      search.offer(genome_.data(), after);
      if (search.tracing() && draft_->differs()) show(search, after, ruin, removed, recreate);
      draft_->keep();
      score_ = after;
    } else {
      draft_->undo();
    }
    search.count_iterations();
    learn(search, ruin, recreate, improves);
    if (settings_.acceptance.takes_temperature() && coolings_.advance()) return_to_best(search);
  }

  // What the host needs to know of it.

  static constexpr auto name = "lns";
  static constexpr auto summary = "Large neighbourhood search: removes some items and puts them back, again and again";

  void declare(Parameters& parameters) {
    settings_.declare(parameters);
    islands_.declare(parameters);
  }

  void choose_defaults(const abi::Problem& problem, Recommendations& defaults) const {
    Settings::choose_defaults(problem, defaults);
  }

  void prepare(Search& search) {
    islands_.interval = 20 + search.length() / 10;
    require_memory(64.0 * static_cast<double>(search.length()) + 16.0 * static_cast<double>(settings_.late_memory),
                   "lns on a genome of this size");
    draft_ = drafts::make_draft(search.problem());
    is_priced_ = drafts::is_priced(search.problem());
    genome_ = search.new_genome();
    settings_.acceptance.prepare(search);
    problem_ = &search.problem();
    settings_.settle(search, draft_->items());
  }

  [[nodiscard]] Plan plan(const Search& search) const {
    if (search.run().nested) return {.default_budget = {.evaluations = 100 * search.length() + 1000}};
    return {.default_budget = {.evaluations = Settings::usual_evaluations(search)}};
  }

  [[nodiscard]] detail::WalkIslands islands() const { return islands_; }
  void move_to_best(Search& search) {
    draft_->load(search.run().best);
    score_ = search.best();
    search.trace({.kind = Event::Kind::moved, .genome = search.run().best, .score = score_});
  }

  void archive(Archive& archive) {
    if (!archive.loading()) draft_->write(genome_.data());
    archive.bytes(genome_.data(), genome_.size());
    archive(score_, penalty_, temperature_, coolings_);
    if (archive.loading()) draft_->load(genome_.data());
  }

  /// Version 1 held the history of late acceptance itself. The rule gets it as so many steps, the oldest first.
  static constexpr std::uint32_t state_version = 2;
  void load_older(Archive& archive, std::uint32_t /*version*/) {
    this->archive(archive);
    std::vector<Score> history;
    std::uint64_t oldest = 0;
    archive(history, oldest);
    const Workspace workspace(*problem_);
    Rng unused;
    for (std::size_t age = 0; age < history.size(); ++age) {
      const double cost = penalty_.weigh(history[(oldest + age) % history.size()]).cost;
      settings_.acceptance.rule(0).accepts({cost, cost, cost, history.size()}, 0, unused, workspace.context);
    }
  }

 private:
  bool accepts(const Search& search, Score after, Rng& rng) {
    const double temperature = temperature_.for_step(score_, after, penalty_, coolings_.share(), rng);
    const Score now = penalty_.weigh(score_);
    const Score next = penalty_.weigh(after);
    return settings_.acceptance.accepts(search,
                                        {now, detail::is_rounding(now, next) ? now : next,
                                         penalty_.weigh(search.best()), temperature, settings_.late_memory},
                                        rng);
  }

  void return_to_best(Search& search) {
    if (score_ == search.best()) return;
    search.remark("a new cooling begins, from the best so far");
    move_to_best(search);
  }

  /// Insertions avoid every violation until violations have a weight. So a random genome must show their scale.
  void find_first_weight(Search& search) {
    constexpr double caution = 1e4;  // a weight that is too low does lasting harm, and one too high does none
    Rng rng = search.rng();
    search.problem().encoding().randomize(genome_.data(), rng);
    penalty_.observe(score_, search.evaluate(genome_.data()));
    penalty_.adapt(1);
    penalty_.adapt(caution);
    search.count_iterations();
  }

  void count_work(Search& search) {
    search.count_evaluations(draft_->spent());
    if (const auto [genome, score] = draft_->best_seen(); !genome.empty()) search.offer(genome.data(), score);
  }

  /// The step changes nothing. A resumed run does it again.
  void give_up(Search& search) {
    draft_->undo();
    search.abandon();
    count_work(search);
  }

  /// The best of many prices is a lucky draw, which would otherwise hold the walk.
  void resample(Search& search) {
    draft_->write(genome_.data());
    score_ = search.evaluate(genome_.data());
    search.count_iterations();
  }

  void learn(const Search& search, std::size_t ruin, std::size_t recreate, bool improved) {
    constexpr std::uint64_t iterations_per_lesson = 500;
    // The walk is to be feasible half of the time. The first steps must count more, and so must those that
    // evaluate whole genomes, which are few.
    const double pace = is_priced_ ? std::max(4 / (300 + static_cast<double>(search.iterations())), 1.5e-4) : 1e-2;
    penalty_.adapt(1 + (score_.violation > 0 ? pace : -pace));
    settings_.ruin.credit(ruin, 1, improved ? 1 : 0);
    settings_.recreate.credit(recreate, 1, improved ? 1 : 0);
    if (search.iterations() % iterations_per_lesson != 0) return;
    settings_.ruin.learn();
    settings_.recreate.learn();
  }

  void show(Search& search, Score after, std::size_t ruin, const std::optional<RemovedItems>& removed,
            std::size_t recreate) {
    if (removed) {
      search.remark((std::string(settings_.ruin.name(ruin)) + " removed " + removed->names() + "; " +
                     settings_.recreate.name(recreate) + " put them back" + removed->places(genome_.data()))
                        .c_str());
      const std::vector<std::uint32_t> positions = removed->positions(genome_.data());
      search.narration()->rebuilt(positions.data(), positions.size());
    }
    search.trace({.kind = Event::Kind::moved, .genome = genome_.data(), .score = after});
  }

  Settings settings_;
  detail::WalkIslands islands_;
  const abi::Problem* problem_ = nullptr;
  std::unique_ptr<drafts::WorkingDraft> draft_;  ///< the present solution
  Score score_;
  Genome genome_;  ///< a copy of it, when one is needed
  bool is_priced_ = false;
  Penalty penalty_;
  detail::Temperature temperature_;
  detail::Coolings coolings_;
};

}  // namespace lns

METAOPT_PLUGIN(lns::LargeNeighborhoodSearch, lns::RandomRemoval, lns::SegmentRemoval, lns::WorstRemoval,
               lns::RelatedRemoval, lns::StringRemoval, lns::GreedyInsertion, lns::RegretInsertion,
               lns::PackingInsertion)
