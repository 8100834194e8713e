#include <fmt/format.h>

#include <set>

#include "check/cases/enumeration.hpp"
#include "check/cases/genomes.hpp"
#include "check/cases/test_call.hpp"
#include "check/contracts/contracts.hpp"
#include "check/sandbox/monitor.hpp"

// A problem's search tree and counter, against plain enumeration.

namespace metaopt::check {
namespace {

constexpr std::size_t most_genomes_for_every_pruning = 1100;
constexpr std::size_t most_genomes_for_trees = 6000;
constexpr std::size_t most_genomes_for_counters = 50'000;

std::string choice_text(Choice choice) { return fmt::format("({}, {})", choice.position, choice.value); }

/// Walks a tree as backtracking does, but cuts nothing, so that every bound meets all that lies below it.
class Descent {
 public:
  /// With `turns`, each node starts at a random choice, so that short walks end up in different corners.
  Descent(const abi::Problem& problem, abi::Tree& tree, TreeOptions options, std::size_t most_nodes, Rng* turns)
      : problem_(problem),
        encoding_(problem.encoding()),
        tree_(tree),
        options_(options),
        most_nodes_(most_nodes),
        turns_(turns) {}

  /// With an enumeration, also tests that nothing is lost.
  void run(const Enumeration* enumeration) {
    const CaseLines case_lines([&] {
      constexpr const char* prunings[] = {"auto", "none", "constraint", "forward"};
      std::string path;
      for (const Choice choice : path_) path += choice_text(choice) + " ";
      return line("tree", fmt::format("--prune {}{}", prunings[static_cast<int>(options_.pruning)],
                                      options_.exhaustive ? ", exhaustive" : "")) +
             (path_.empty() ? "" : line("pushed", path));
    });
    const std::optional<Solution> best = visit();
    if (enumeration == nullptr || gave_up_) return;
    for (const auto& [key, genome] : enumeration->feasible) {
      if (!options_.exhaustive || found_.contains(key)) continue;
      fail("the tree loses a solution",
           fmt::format("all {}, among them {}", enumeration->feasible.size(), genome_text(encoding_, genome)),
           fmt::format("{} without it", found_.size()));
    }
    if (!enumeration->best || (best && close_enough(best->score.cost, enumeration->best->score.cost))) return;
    fail("the tree loses the optimum", solution_text(*enumeration->best), best ? solution_text(*best) : "no solution");
  }

 private:
  struct Offer {
    Choice choice;
    bool allowed = true;

    friend bool operator==(const Offer&, const Offer&) = default;
  };

  [[nodiscard]] std::string solution_text(const Solution& solution) const {
    return fmt::format("{}, with {}", genome_text(encoding_, solution.genome), score_text(problem_, solution.score));
  }

  bool complete() {
    return ask("complete", [&] { return tree_.complete(); });
  }
  double bound() {
    return ask("bound", [&] { return tree_.bound(); });
  }

  Offer offer(std::size_t index) {
    Offer next{ask("choice", [&] { return tree_.choice(index); })};
    if (options_.pruning != Pruning::none) next.allowed = ask("allows", [&] { return tree_.allows(next.choice); });
    return next;
  }

  void push(Choice choice) {
    path_.push_back(choice);
    call("push", [&] { tree_.push(choice); });
  }

  void pop() {
    call("pop", [&] { tree_.pop(path_.back()); });
    popped_ = path_.back();
    path_.pop_back();
    if (complete()) unrestored("a node that is not complete", "a complete one");
  }

  [[noreturn]] void unrestored(const std::string& expected, const std::string& got) const {
    const CaseLines case_lines([&] { return line("last popped", choice_text(popped_)); });
    fail("pop does not restore the tree", expected, got);
  }

  /// The choice, which must be what it was when the node was new.
  Offer offer_again(std::size_t index, std::span<const Offer> fresh) {
    const Offer next = offer(index);
    if (index >= fresh.size() || next == fresh[index]) return next;
    const auto text = [&](Offer one) {
      return fmt::format("choice {} is {} and {}allowed", index, choice_text(one.choice), one.allowed ? "" : "not ");
    };
    unrestored(text(fresh[index]), text(next));
  }

  /// Returns the best feasible genome below this node.
  std::optional<Solution> visit() {
    if (path_.size() > 10 * encoding_.length() + 100) {
      fail("the tree never completes", "a complete node or a dead end", fmt::format("depth {}", path_.size()));
    }
    gave_up_ = gave_up_ || ++nodes_ > most_nodes_ || !rounds_.next();
    if (gave_up_) return std::nullopt;
    if (complete()) return leaf();
    const double promised = bound();
    const std::size_t choices = ask("branch", [&] { return tree_.branch(); });
    std::vector<Offer> fresh(std::min<std::size_t>(choices, 32));
    for (std::size_t i = 0; i < fresh.size(); ++i) fresh[i] = offer(i);

    std::optional<Solution> best;
    const std::size_t first = turns_ != nullptr ? turns_->below(choices) : 0;
    for (std::size_t tried = 0; tried < choices && !gave_up_; ++tried) {
      const std::size_t i = (first + tried) % choices;
      const Offer next = offer_again(i, fresh);
      if (!next.allowed) {
        call("blame", [&] { tree_.blame(next.choice); });
        gave_up_ = tried > most_nodes_;
        continue;
      }
      push(next.choice);
      if (nodes_ < 300) step_back_and_forth(i, fresh);
      std::optional<Solution> below = visit();
      pop();
      if (below && (!best || below->score < best->score)) best = std::move(below);
    }
    if (best && promised > best->score.cost && !close_enough(promised, best->score.cost)) {
      fail("the bound cuts a solution that is better than it", "a bound no worse than " + solution_text(*best),
           fmt::format("the bound {}", problem_.objective(promised)));
    }
    return best;
  }

  /// What pop forgets to undo may only weaken the bound, which loses nothing and would go unseen.
  void step_back_and_forth(std::size_t index, std::span<const Offer> fresh) {
    if (complete()) return;
    const double first = bound();
    call("branch", [&] { tree_.branch(); });
    pop();
    push(offer_again(index, fresh).choice);
    if (const double second = bound(); !close_enough(first, second)) {
      unrestored(fmt::format("the bound {} after pushing it again", problem_.objective(first)),
                 fmt::format("{}", problem_.objective(second)));
    }
  }

  std::optional<Solution> leaf() {
    Genome genome(encoding_.genome_size());
    const auto write = [&](PlacedArguments& placed) { tree_.write(placed.pointers[0]); };
    if (++leaves_ <= (turns_ != nullptr ? 1U : 30U))
      examine({"the tree's write", {genome_argument("genome", Role::output, encoding_)}, write});
    call("the tree's write", [&] { tree_.write(genome.data()); });
    if (!is_valid(encoding_, genome)) {
      fail("the tree's write makes an invalid genome",
           "a valid genome; a member named `allows` must refuse any other choices", genome_text(encoding_, genome));
    }
    const Score score = checked_score(problem_, genome);
    if (!problem_.feasible(score)) return std::nullopt;
    if (options_.exhaustive && !found_.insert(identity(encoding_, genome)).second) {
      fail("the tree holds a solution twice", "every solution once", genome_text(encoding_, genome) + " again");
    }
    return Solution{std::move(genome), score};
  }

  const abi::Problem& problem_;
  const abi::Encoding& encoding_;
  abi::Tree& tree_;
  TreeOptions options_;
  std::size_t most_nodes_;
  Rng* turns_;
  Rounds rounds_{0.03};
  std::size_t nodes_ = 0;
  std::size_t leaves_ = 0;
  bool gave_up_ = false;
  std::vector<Choice> path_;
  Choice popped_;
  std::set<std::string> found_;
};

/// Null if the problem has none, or refuses.
std::unique_ptr<abi::Counter> counter_of(const abi::Problem& problem, bool unique) {
  std::unique_ptr<abi::Counter> counter;
  attempt("counter", [&] { counter.reset(problem.counter(unique)); });
  return counter;
}

void test_counter(const abi::Problem& problem, const Enumeration& enumeration, bool unique) {
  const std::uint64_t symmetries = problem.traits().symmetries;
  const std::uint64_t solutions = enumeration.feasible.size();
  std::uint64_t classes = 0;
  if (unique) {
    for (const auto& entry : enumeration.feasible) {
      classes += ask("canonical", [&] { return problem.canonical(entry.second.data()); }) ? 1 : 0;
    }
    if (classes * symmetries < solutions) {
      fail("canonical leaves a class without a genome", fmt::format("one for every {} solutions, or more", symmetries),
           fmt::format("{} for {}", classes, solutions));
    }
  }
  const std::unique_ptr<abi::Counter> counter = counter_of(problem, unique);
  if (!counter) return;
  const StopFlag never = false;
  Tally sum;
  // Backwards, since threads and ranks take the tasks in any order.
  for (std::uint64_t task = ask("tasks", [&] { return counter->tasks(); }); task-- > 0;) {
    const CaseLines case_lines([&] { return line("task", std::to_string(task)); });
    Tally tally;
    if (!ask("count", [&] { return counter->count(task, never, tally); })) {
      fail("count gives up without being stopped", "a tally", "nothing");
    }
    sum += tally;
  }
  constexpr auto fault = "the counter disagrees with enumeration";
  if (sum.solutions != solutions) fail(fault, fmt::format("{} solutions", solutions), std::to_string(sum.solutions));
  if (unique && sum.class_shares / symmetries != classes) {
    fail(fault, fmt::format("{} canonical solutions", classes),
         fmt::format("class shares of {}, for {} symmetries", sum.class_shares, symmetries));
  }
}

/// Walks the whole tree if there is an enumeration, and otherwise into a few corners of it.
void test_walks(const abi::Problem& problem, TreeOptions options, const Enumeration* enumeration) {
  const std::size_t length = problem.encoding().length();
  const std::size_t most_nodes =
      enumeration != nullptr ? 20 * enumeration->genomes + 1000 : std::min<std::size_t>(length, 1000) + 50;
  Rng turns =
      stream("tree", length).fork(2 * static_cast<std::uint64_t>(options.pruning) + (options.exhaustive ? 1 : 0));
  for (Rounds walks(3, 0.003); walks.next();) {
    std::unique_ptr<abi::Tree> tree;
    if (attempt("tree", [&] { tree.reset(problem.tree(options)); }) || !tree) return;
    Descent(problem, *tree, options, most_nodes, enumeration != nullptr ? nullptr : &turns).run(enumeration);
    if (enumeration != nullptr) return;
  }
}

}  // namespace

void test_tree(const abi::Problem& problem) {
  const bool counts = problem.encoding().length() <= 16 && counter_of(problem, false) != nullptr;
  const auto weighted = [](std::size_t most) { return most * static_cast<std::size_t>(weight()); };
  const std::optional<Enumeration> enumeration =
      Enumeration::of(problem, std::max(counts ? most_genomes_for_counters : 0, weighted(most_genomes_for_trees)));
  for (const Pruning pruning : {Pruning::automatic, Pruning::constraint, Pruning::forward, Pruning::none}) {
    const std::size_t most = pruning == Pruning::automatic ? most_genomes_for_trees : most_genomes_for_every_pruning;
    const bool whole = enumeration && enumeration->genomes <= weighted(most);
    for (const bool exhaustive : {false, true})
      test_walks(problem, {pruning, exhaustive}, whole ? &*enumeration : nullptr);
  }
  if (!enumeration) return;
  test_counter(problem, *enumeration, false);
  if (problem.traits().symmetries > 0) test_counter(problem, *enumeration, true);
}

}  // namespace metaopt::check
