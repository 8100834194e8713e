#include <memory>
#include <metaopt/plugin.hpp>

#include "path.hpp"
#include "sample.hpp"

namespace backtracking {

using namespace metaopt;

/// Depth-first search on an explicit stack: choose, descend, and undo when nothing is left to choose.
class Backtracking {
 public:
  static constexpr auto name = "backtracking";
  static constexpr auto summary =
      "Exhaustive search with pruning: finds a best solution, lists, counts, or proves there is none";

  void declare(Parameters& parameters) {
    parameters.flag("count", count_, "Count the feasible solutions");
    parameters.flag("unique", unique_, "Count, or list, solutions up to the problem's symmetries");
    parameters.flag("all", all_, "Print every feasible solution as it is found");
    parameters.choice("prune", pruning_, {"auto", "none", "constraint", "forward"},
                      "Test only complete solutions (none), each choice (constraint), or look ahead too (forward)");
    parameters.flag("no-bound", no_bound_, "Do not prune by the problem's bound");
  }

  void prepare(Search& search) {
    if (unique_ && search.problem().traits().symmetries == 0) {
      throw InputError("--unique needs symmetries, and this problem or instance declares none");
    }
    count_ = count_ || (unique_ && !all_);
    if (search.run().nested && exhaustive()) throw InputError("a local search cannot count or list");
    // Asked even where it will not be used, since the problem may refuse a count that would overflow.
    if (count_) counter_.reset(search.problem().counter(unique_));
    if (all_ || pruning_ != Pruning::automatic) counter_.reset();
    require_memory(80.0 * static_cast<double>(search.length()), "backtracking on a problem of this size");
    path_.reset(search.problem(), {pruning_, exhaustive()});
    genome_ = search.new_genome();
    search_ = &search;
  }

  [[nodiscard]] Plan plan(const Search& search) const {
    return {.default_budget = {.evaluations = search.run().nested ? 10'000 : unlimited},
            .ignores_target = exhaustive(),
            .emits_solutions = all_};
  }

  void start(Search& search) {
    // A counter's tasks are too coarse to keep a budget in nodes.
    delegated_ = counter_ && search.run().budget == Budget{};
    if (delegated_) {
      offer_sample(search);
      search.run().delegate(*counter_);
      return;
    }
    path_.retreat_to_root();
    if (!exhaustive() && (search.run().initial != nullptr || search.run().start == Start::greedy)) {
      Rng rng = search.start_rng();
      search.initialize(genome_.data(), rng, Start::greedy, true);
      search.count_evaluations(1);
      judge(search);
    }
    arrive(search);
  }

  void step(Search& search) {
    if (path_.empty()) return search.finish(Ending::exhausted);
    if (!path_.has_choice_left() || cut_by_bound(search, path_.bound())) return undo(search);

    const Choice choice = path_.next_choice();
    search.count_evaluations(1);
    if (pruning_ != Pruning::none && !path_.tree().allows(choice)) {
      if (search.tracing()) {
        search.trace({.kind = Event::Kind::rejected, .choice = choice, .cause = path_.tree().blame(choice)});
      }
      return;
    }
    path_.descend(choice);
    note(search, Event::Kind::placed, choice);
    arrive(search);
    search.count_iterations();
  }

  void report(const Search& search, Figures& figures) const {
    const abi::Problem& problem = search.problem();
    const Ending ending = search.run().ledger.ending;
    if (exhaustive()) {
      const Tally tally = search.run().tally();
      figures.count(ending == Ending::exhausted ? "count" : "partial_count", solutions_ + tally.solutions);
      if (unique_ && ending == Ending::exhausted) {
        figures.count("unique", classes_ + tally.class_shares / problem.traits().symmetries);
      }
    } else if (!problem.traits().satisfaction) {
      const double open = std::max(path_.least_open_bound(), problem.traits().least_cost);
      const double bound = std::min(open, search.best().cost);
      if (std::isfinite(bound)) figures.number("bound", problem.objective(bound));
    }
    figures.count("nodes", search.iterations());
    figures.count("tested", search.evaluations());
  }

  void archive(Archive& archive) {
    archive(delegated_, solutions_, classes_, path_);
    if (!archive.loading() || !delegated_) return;
    if (!counter_) throw InputError("the problem no longer has the counter that this count was begun with");
    search_->run().delegate(*counter_);
  }

 private:
  [[nodiscard]] bool exhaustive() const { return count_ || all_; }

  /// Whether nothing that is wanted can lie below a node with this bound.
  bool cut_by_bound(Search& search, double bound) const {
    const bool beaten = !exhaustive() && search.has_best() && bound >= search.best().cost;
    const bool cut = !no_bound_ && (search.problem().traits().satisfaction ? bound > 0 : beaten);
    if (cut && search.tracing()) search.trace({.kind = Event::Kind::bounded, .score = {0, bound}});
    return cut;
  }

  /// Looks at the node just reached: a complete genome, a branch to cut, or one with choices to try.
  void arrive(Search& search) {
    if (path_.tree().complete()) {
      path_.tree().write(genome_.data());
      judge(search);
      return path_.open(0, infinity);
    }
    const double bound = path_.tree().bound();
    if (cut_by_bound(search, bound)) return path_.open(0, bound);
    path_.open(path_.tree().branch(), bound);
    if (!path_.has_choice_left()) note(search, Event::Kind::dead_end, {});
  }

  void undo(Search& search) {
    if (const std::optional<Choice> choice = path_.retreat()) note(search, Event::Kind::undone, *choice);
  }

  void judge(Search& search) {
    const abi::Problem& problem = search.problem();
    const Score score = problem.evaluate(genome_.data());
    if (search.tracing()) search.trace({.kind = Event::Kind::completed, .genome = genome_.data(), .score = score});
    if (!problem.feasible(score)) return;
    search.offer(genome_.data(), score);
    if (exhaustive()) {
      const bool stands_for_class = !unique_ || problem.canonical(genome_.data());
      ++solutions_;
      classes_ += stands_for_class ? 1 : 0;
      if (all_ && stands_for_class) search.run().emit(genome_.data());
    } else if (problem.traits().satisfaction) {
      search.finish(Ending::solved);
    }
  }

  static void note(Search& search, Event::Kind kind, Choice choice) {
    if (search.tracing()) search.trace({.kind = kind, .choice = choice});
  }

  bool count_ = false;
  bool unique_ = false;
  bool all_ = false;
  Pruning pruning_ = Pruning::automatic;
  bool no_bound_ = false;

  Search* search_ = nullptr;
  std::unique_ptr<abi::Counter> counter_;
  bool delegated_ = false;
  Path path_;
  Genome genome_;
  std::uint64_t solutions_ = 0;
  std::uint64_t classes_ = 0;
};

}  // namespace backtracking

METAOPT_PLUGIN(backtracking::Backtracking)
