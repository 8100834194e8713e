#include <memory>
#include <metaopt/plugin.hpp>

struct MyBacktracking {
  static constexpr auto name = "my-backtracking";
  static constexpr auto summary = "Backtracking as in a textbook";
  using Kind = metaopt::Event::Kind;

  // Tries every way to complete the choices made so far. Returns false if the run is to end before that.
  bool explore(metaopt::Search& search) {
    if (tree->complete()) {
      metaopt::Genome genome = search.new_genome();
      tree->write(genome.data());
      const metaopt::Score score = search.problem().evaluate(genome.data());
      search.trace({.kind = Kind::completed, .genome = genome.data(), .score = score});
      if (search.problem().feasible(score)) search.offer(genome.data(), score);
      return !search.reaches_target(search.best());
    }
    if (const double bound = tree->bound(); search.has_best() && bound >= search.best().cost) {
      search.trace({.kind = Kind::bounded, .score = {.cost = bound}});
      return true;  // pruning by bound
    }
    for (std::size_t index = 0, choices = tree->branch(); index < choices; ++index) {
      if (search.out_of_budget()) return false;
      const metaopt::Choice choice = tree->choice(index);
      search.count_evaluations(1);
      if (!tree->allows(choice)) {
        search.trace({.kind = Kind::rejected, .choice = choice, .cause = tree->blame(choice)});
        continue;  // pruning by constraint
      }
      tree->push(choice);
      search.trace({.kind = Kind::placed, .choice = choice});
      if (!explore(search)) return false;
      tree->pop(choice);
      search.trace({.kind = Kind::undone, .choice = choice});
    }
    return true;
  }

  void step(metaopt::Search& search) {  // the whole search is one step
    if (explore(search)) return search.finish(metaopt::Ending::exhausted);
    search.abandon();
  }

  void prepare(metaopt::Search& search) {
    tree.reset(search.problem().tree({.pruning = metaopt::Pruning::constraint}));
    if (!tree) throw metaopt::InputError("this problem has no choices that could be listed");
  }
  void start(metaopt::Search& search) { prepare(search); }
  void archive(metaopt::Archive& /*archive*/) {}

  std::unique_ptr<metaopt::abi::Tree> tree;
};

METAOPT_PLUGIN(MyBacktracking)
