#include <metaopt/plugin.hpp>
#include <optional>

// An algorithm sees genomes as rows of bytes, so it works with every problem and encoding. The host owns the loop:
// budgets, Ctrl-C, progress and checkpoints need no code here.
class MyNameAlgorithm {
 public:
  static constexpr auto name = "my-name";
  static constexpr auto summary = "Mutates one genome, and keeps the child unless it is worse";

  // Each parameter becomes a flag. A slot holds operators that the user chooses: --mutation swap,inversion
  void declare(metaopt::Parameters& parameters) { parameters.slot("mutation", mutation_, "How a child is made"); }

  // Once, before `start` or before a checkpoint is loaded.
  void prepare(metaopt::Search& search) { workspace_.emplace(search.problem()); }

  void start(metaopt::Search& search) {
    metaopt::Rng rng = search.start_rng();
    parent_ = search.new_genome();
    search.initialize(parent_.data(), rng, metaopt::Start::random, true);
    score_ = search.evaluate(parent_.data());
  }

  // One iteration. Draw only from search.rng(), so that one seed gives one answer.
  void step(metaopt::Search& search) {
    metaopt::Rng rng = search.rng();
    const std::size_t chosen = mutation_.choose(rng);
    child_ = parent_;
    workspace_->context.iteration = search.iterations();
    mutation_[chosen].mutate(child_.data(), rng, workspace_->context);
    search.require_valid(child_.data(), mutation_.name(chosen));

    // This also counts the evaluation and keeps the best genome. A lesser score is better, whatever the problem.
    const metaopt::Score score = search.evaluate(child_.data());
    mutation_.credit(chosen, 1, score < score_ ? 1 : 0);
    if (!(score_ < score)) {
      parent_.swap(child_);
      score_ = score;
    }

    search.count_iterations();
    if (search.iterations() % 100 == 0) mutation_.learn();  // a list of operators shifts to those that pay
  }

  // Saves and loads all that one step leaves for the next.
  void archive(metaopt::Archive& archive) { archive(parent_, score_); }

 private:
  metaopt::Slot<metaopt::abi::Mutation> mutation_;
  std::optional<metaopt::Workspace> workspace_;
  metaopt::Genome parent_;
  metaopt::Genome child_;
  metaopt::Score score_;
};

METAOPT_PLUGIN(MyNameAlgorithm)
