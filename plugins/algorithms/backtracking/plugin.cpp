#include <metaopt/plugin.hpp>
#include <optional>

#include "parallel.hpp"
#include "path.hpp"
#include "solutions.hpp"
#include "warnings.hpp"

namespace backtracking {

/// Depth-first search. The path from the root is a stack of its own, in place of recursion, so that it can be saved.
class Backtracking {
 public:
  /// One step. The host calls this until the search is over.
  void step(Search& search) {
    path_.show_if_resumed();
    // Back above the root: everything has been tried.
    if (path_.empty()) return search.finish(Ending::exhausted);
    // Nothing is left to try here: backtrack.
    if (!path_.has_choice_left() || solutions_->rule_out(path_.bound())) return path_.undo();

    // Try the next choice, unless it breaks a constraint.
    const Choice choice = path_.next_choice();
    search.count_evaluations(1);
    if (!path_.allows(choice)) return;
    path_.place(choice);
    arrive();
    search.count_iterations();
  }

  /// Looks at the node just reached: it is a solution, or hopeless, or has choices to try.
  void arrive() {
    path_.cut_off(solutions_->cost_to_beat());
    if (path_.tree().complete()) {
      solutions_->take(path_.tree());
      path_.leaf();
    } else if (const double bound = path_.tree().bound(); solutions_->rule_out(bound)) {
      path_.leaf(bound);
    } else {
      path_.branch(bound);
    }
  }

  /// Begins at the root, where nothing is chosen yet.
  void start(Search& /*search*/) {
    if (solutions_->delegate_count()) return;
    path_.clear();
    solutions_->take_starting_solution();
    arrive();
  }

  // What the host needs to know of it.

  static constexpr auto name = "backtracking";
  static constexpr auto summary =
      "Exhaustive search with pruning: finds a best solution, lists, counts, or proves there is none";
  static constexpr bool finds_fronts = true;

  void declare(Parameters& parameters) { settings_.declare(parameters); }

  void prepare(Search& search) {
    settings_.settle(search);
    prepare_tree(search);
    solutions_->ask_for_counter();
    warn_if_unpruned(search, settings_, path_.tree());
  }

  [[nodiscard]] Plan plan(const Search& search) const {
    return {.default_budget = {.evaluations = search.run().nested ? 10'000 : unlimited},
            .ignores_target = settings_.exhaustive(),
            .emits_solutions = settings_.all};
  }

  void report(const Search& /*search*/, Figures& figures) const { solutions_->report(path_, figures); }

  static constexpr std::uint32_t state_version = 2;
  void archive(Archive& archive) { load_older(archive, state_version); }
  void load_older(Archive& archive, std::uint32_t version) {
    archive(*solutions_);
    path_.archive(archive, version);
  }

 protected:
  void prepare_tree(Search& search) {
    solutions_.emplace(search, settings_);
    path_.reset(search.problem(), settings_.tree_options(), &search);
  }

  Settings settings_;
  Path path_;
  std::optional<Solutions> solutions_;
};

}  // namespace backtracking

METAOPT_PLUGIN(backtracking::Parallel<backtracking::Backtracking>)
