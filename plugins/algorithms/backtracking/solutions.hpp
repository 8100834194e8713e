#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <metaopt/detail/only_constraints.hpp>
#include <metaopt/plugin.hpp>
#include <string>

#include "path.hpp"
#include "sample.hpp"
#include "settings.hpp"

namespace backtracking {

struct Counts {
  Counts& operator+=(const Counts& more) {
    solutions += more.solutions;
    classes += more.classes;
    return *this;
  }

  std::uint64_t solutions = 0;
  std::uint64_t classes = 0;  ///< up to symmetry
};

/// What the search has found: it keeps the best solution, or counts or lists them all.
class Solutions {
 public:
  Solutions(Search& search, const Settings& settings) : search_(search), settings_(settings) {
    require_memory(80.0 * static_cast<double>(search.length()), "backtracking on a problem of this size");
    genome_ = search.new_genome();
  }

  /// Asked even where it will not be used, since the problem may refuse a count that would overflow.
  void ask_for_counter() {
    if (settings_.count) counter_.reset(search_.problem().counter(settings_.unique));
    if (settings_.all || settings_.pruning != Pruning::automatic || search_.objective_count() > 1) counter_.reset();
  }

  /// Leaves a count to the problem's own counter, if it has one that can be used. There is then nothing to search.
  bool delegate_count() {
    // A counter's tasks are too coarse to keep a budget in nodes.
    delegated_ = counter_ && search_.run().budget == Budget{};
    if (!delegated_) return false;
    offer_sample(search_);
    search_.run().delegate(*counter_);
    return true;
  }

  /// A starting solution that the user has asked for gives the bound something to beat from the first node on.
  void take_starting_solution() {
    if (settings_.exhaustive() || (search_.run().initial == nullptr && !search_.has_chosen_start())) return;
    Rng rng = search_.start_rng();
    search_.initialize(genome_.data(), rng, Start::greedy, true);
    search_.count_evaluations(1);
    judge();
  }

  /// The tree is at a complete genome, which may yet be infeasible.
  void take(abi::Tree& tree) {
    tree.write(genome_.data());
    judge();
  }

  /// Infinite while any feasible solution is wanted.
  [[nodiscard]] double cost_to_beat() const {
    return has_cost_to_beat() && !settings_.no_bound ? search_.best().cost : infinity;
  }

  /// Whether nothing that is wanted can lie below a node with this bound.
  [[nodiscard]] bool is_hopeless(double bound) const {
    return !settings_.no_bound && (satisfaction_ ? bound > 0 : has_cost_to_beat() && bound >= search_.best().cost);
  }

  /// The same, and tells a replay of it.
  bool rule_out(double bound) {
    const bool cut = is_hopeless(bound);
    if (cut && search_.tracing()) search_.trace({.kind = Event::Kind::bounded, .score = {0, bound}});
    return cut;
  }

  void report(const Path& path, Figures& figures) const {
    const abi::Problem& problem = search_.problem();
    const Ending ending = search_.run().ledger.ending;
    if (settings_.exhaustive()) {
      const Tally tally = search_.run().tally();
      figures.count(ending == Ending::exhausted ? "count" : "partial_count", counts.solutions + tally.solutions);
      if (settings_.unique && ending == Ending::exhausted) {
        figures.count("unique", counts.classes + tally.class_shares / problem.traits().symmetries);
      }
    } else if (!problem.traits().satisfaction && search_.objective_count() == 1 &&
               !metaopt::detail::has_only_constraints(problem)) {
      const double open = std::max(path.least_open_bound(), problem.traits().least_cost);
      const double bound = has_cost_to_beat() ? std::min(open, search_.best().cost) : open;
      if (std::isfinite(bound)) figures.number("bound", problem.objective(bound));
    }
    figures.text("pruning", pruning_text(path).c_str());
    figures.count("nodes", search_.iterations());
    figures.count("tested", search_.evaluations());
  }

  void archive(Archive& archive) {
    archive(delegated_, counts);
    if (!archive.loading() || !delegated_) return;
    if (!counter_) throw InputError("the problem no longer has the counter that this count was begun with");
    search_.run().delegate(*counter_);
  }

  Counts counts;

 private:
  [[nodiscard]] bool has_cost_to_beat() const {
    return !settings_.exhaustive() && search_.objective_count() == 1 && search_.has_best() &&
           search_.best().violation == 0;
  }

  [[nodiscard]] std::string pruning_text(const Path& path) const {
    if (delegated_) return "that of the problem's own counter";
    const abi::Tree& tree = path.tree();
    const bool tests_choices = settings_.pruning != Pruning::none && tree.as<abi::ListsAll>() == nullptr;
    const bool has_bound = !settings_.no_bound && !settings_.exhaustive() && !satisfaction_ &&
                           search_.objective_count() == 1 && path.has_bound();
    if (!tests_choices) return has_bound ? "by bound" : "none";
    return std::string(tree.as<abi::LooksAhead>() != nullptr ? "forward checking" : "by constraint") +
           (has_bound ? ", and by bound" : "");
  }

  void judge() {
    const abi::Problem& problem = search_.problem();
    const Score score = search_.evaluate_uncounted(genome_.data());
    if (search_.tracing()) search_.trace({.kind = Event::Kind::completed, .genome = genome_.data(), .score = score});
    if (!problem.feasible(score)) return;
    search_.offer(genome_.data(), score);
    if (settings_.exhaustive()) {
      const bool stands_for_class = !settings_.unique || problem.canonical(genome_.data());
      ++counts.solutions;
      counts.classes += stands_for_class ? 1 : 0;
      if (settings_.all && stands_for_class) search_.run().emit(genome_.data());
    } else if (satisfaction_) {
      search_.finish(Ending::solved);
    }
  }

  Search& search_;
  const Settings& settings_;
  bool satisfaction_ = search_.problem().traits().satisfaction;
  std::unique_ptr<abi::Counter> counter_;
  bool delegated_ = false;
  Genome genome_;
};

}  // namespace backtracking
