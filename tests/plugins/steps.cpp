// Operators that tell what they are shown, and fail the run if it is wrong.

#include <csignal>
#include <metaopt/plugin.hpp>
#include <metaopt/sequences.hpp>
#include <numeric>
#include <set>

namespace steps {

using metaopt::Context;
using metaopt::Reals;
using metaopt::Rng;

void expect(bool holds, const char* claim) {
  if (!holds) throw std::logic_error(std::string("it is false that ") + claim);
}

struct OnReals {
  static constexpr auto summary = "For tests";
  using Encoding = Reals;
  using Genes = std::span<double>;
  using ConstGenes = std::span<const double>;
};

struct Slope : OnReals {
  static constexpr auto name = "slope";
  static constexpr bool thread_safe = true;
  [[nodiscard]] Encoding encoding() const { return {4, -1, 1}; }
  [[nodiscard]] double evaluate(ConstGenes genes) const { return std::accumulate(genes.begin(), genes.end(), 0.0); }
};

/// On a slope, half of its steps succeed.
struct Tiny : OnReals {
  static constexpr auto name = "tiny";
  void mutate(Genes genes, Rng& rng) const { genes[0] = std::clamp(genes[0] + rng.uniform(-1e-9, 1e-9), -1.0, 1.0); }
};

struct TinyLearner : Tiny {
  static constexpr auto name = "tiny-learner";
  void learn(std::uint64_t uses, std::uint64_t improvements) { expect(improvements <= uses, "successes are uses"); }
};

/// Writes the share of the budget into the first gene.
struct Clock : OnReals {
  static constexpr auto name = "clock";
  void mutate(Genes genes, Rng& /*rng*/, const Context<Reals>& context) const {
    std::ranges::fill(genes, -1);
    genes[0] = -context.budget_spent();
  }
};

/// Marks its children, and takes its next mark from the best child that it has seen.
struct Witness : OnReals {
  static constexpr auto name = "witness";
  void mutate(Genes genes, Rng& /*rng*/) const { genes[3] = mark; }
  void observe(std::span<const metaopt::ScoredChild<Reals>> children) {
    double best = metaopt::infinity;
    for (const auto& [genes, score, parents, parent_scores, is_own] : children) {
      expect(score.cost == Slope().evaluate(genes), "a child has its own score");
      for (const std::size_t i : {0, 1})
        expect(parent_scores[i].cost == Slope().evaluate(parents[i]), "so has a parent");
      expect(!is_own || genes[3] == mark, "its own children have its mark");
      best = std::min(best, score.cost);
    }
    mark = std::max(-1.0, mark - 0.01 - 0.001 * std::abs(best));
  }
  void archive(metaopt::Archive& archive) { archive(mark); }
  double mark = 1;
};

struct FourParents : OnReals {
  static constexpr auto name = "four-parents";
  static constexpr std::size_t parents = 4;
  static constexpr bool distinct_parents = true;
  void cross(std::span<const ConstGenes> mates, Genes child, Rng& /*rng*/) const {
    std::set<const double*> rows;
    for (const ConstGenes mate : mates) rows.insert(mate.data());
    expect(rows.size() == parents, "the parents are distinct");
    for (std::size_t i = 0; i < child.size(); ++i) child[i] = mates[i % parents][i];
  }
};

struct ReadsChildren : OnReals {
  static constexpr auto name = "reads-children";
  void replace(const metaopt::Generation& generation, std::span<std::uint32_t> survivors, Rng& /*rng*/,
               const Context<Reals>& context) const {
    for (std::uint32_t i = 0; i < survivors.size(); ++i) {
      const ConstGenes parent = context.individual(i);
      const ConstGenes child = context.individual(survivors[i] = generation.child(i));
      expect(Slope().evaluate(child) == generation.children[i].cost, "a child's genes have its score");
      double apart = 0;
      for (std::size_t gene = 0; gene < 4; ++gene) apart += std::abs(parent[gene] - child[gene]) / 2 / 4;
      expect(std::abs(context.distance(i, generation.child(i)) - apart) < 1e-12, "the distance is the mean gap");
    }
  }
};

struct AtUpper : OnReals {
  static constexpr auto name = "at-upper";
  void initialize(Genes genes, Rng& /*rng*/, const Context<Reals>& context) const {
    for (std::size_t i = 0; i < genes.size(); ++i) genes[i] = context.encoding().upper(i);
  }
};

struct ToUpper : OnReals {
  static constexpr auto name = "to-upper";
  double beyond = 0;
  void declare(metaopt::Parameters& parameters) { parameters.number("beyond", beyond, {0, 1}, "Breaks the bound"); }
  void repair(Genes genes, Rng& /*rng*/, const Context<Reals>& context) const {
    genes[0] = context.encoding().upper(0) + beyond;
  }
};

/// Tests "rebuild" it by changing this number in the library's file.
struct Edited : OnReals {
  static constexpr auto name = "edited";
  static inline volatile double edition = 0.123456789;
  void mutate(Genes genes, Rng& /*rng*/) const {
    if (edition == 7) std::raise(SIGSEGV);
    std::ranges::fill(genes, static_cast<double>(edition));
  }
  void learn(std::uint64_t /*uses*/, std::uint64_t /*improvements*/) {
    if (edition == 0.5) std::raise(SIGSEGV);
  }
};

struct Digits {
  static constexpr auto name = "digits";
  static constexpr auto summary = "The list 3 1 4 1 5 9 2, among lists of up to 12 digits";
  using Encoding = metaopt::Sequences;
  [[nodiscard]] Encoding encoding() const { return {0, 12, 0, 9}; }
  [[nodiscard]] double best_possible() const { return 0; }
  [[nodiscard]] double evaluate(std::span<const Encoding::Gene> genes) const {
    const std::array wanted{3, 1, 4, 1, 5, 9, 2};
    const auto items = Encoding::items(genes);
    std::size_t wrong = std::max(items.size(), wanted.size());
    for (std::size_t i = 0; i < std::min(items.size(), wanted.size()); ++i) wrong -= items[i] == wanted[i] ? 1 : 0;
    return static_cast<double>(wrong);
  }
};

METAOPT_PLUGIN(Slope, Tiny, TinyLearner, Clock, Witness, FourParents, ReadsChildren, AtUpper, ToUpper, Edited, Digits)

}  // namespace steps
