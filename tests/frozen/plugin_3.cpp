// A component of every kind that version 0.3.0 added. Plugins like these exist outside this project, so this file must
// never be edited: if it stops compiling or working, the SDK has broken a promise.

#include <array>
#include <metaopt/declared_model.hpp>
#include <metaopt/sequences.hpp>
#include <metaopt/tree_encoding.hpp>
#include <vector>

namespace {

using namespace metaopt;

struct Bags {
  static constexpr auto name = "bags";
  static constexpr auto summary = "Rules on whole numbers, whose greatest value is 77";

  DeclaredModel model;

  void prepare() {
    const Expressions bags = model.integers("bags", 6, 0, 6);
    const Expression is_large = model.boolean("large");
    model.require(all_different(bags.slice(0, 3)), "variety");
    model.require(sum(bags * std::vector{3, 5, 7, 9, 11, 13}) <= where(is_large, 60, 40), "weight");
    model.maximize(sum(bags * std::vector{4, 7, 9, 12, 15, 17}) - 5 * is_large, "value");
  }
};

struct Vans {
  static constexpr auto name = "vans";
  static constexpr auto summary = "Two routes along a street, whose least length is 24";

  DeclaredModel model;

  void prepare() {
    using State = std::array<Expression, 2>;
    const Expressions house = std::vector{9, 1, 8, 2, 7, 3, 0};
    const auto visit = [&](const State& state, const Expression& stop) {
      return State{stop, state[1] + abs(lookup(house, stop) - lookup(house, state[0]))};
    };
    Expressions lengths;
    for (const DeclaredRoute& route : model.routes("vans", 6, 2)) {
      lengths.push_back(visit(route.fold(visit, {6, 0}), 6)[1]);
      model.require(route.size() <= 3, "seats");
    }
    model.minimize(sum(lengths));
  }
};

struct Shop {
  static constexpr auto name = "shop";
  static constexpr auto summary = "Four jobs on two machines, which end at 17 at the earliest";

  DeclaredModel model;

  void prepare() {
    const Expressions duration = std::vector<std::vector<int>>{{3, 6}, {5, 2}, {1, 2}, {6, 5}};
    const Expressions start = model.integers("start", {4, 2}, 0, 30);
    const Expressions end = start + duration;
    model.require(end.column(0) <= start.column(1), "order");
    model.require(no_overlap(start.column(0), duration.column(0)), "saw");
    model.require(cumulative(start.column(1), duration.column(1), std::vector{2, 2, 2, 2}, 3), "crew");
    model.minimize(max(end));
  }
};

struct Learner {
  static constexpr auto name = "learner";
  static constexpr auto summary = "A variable that exists only for one choice, and a first design that costs 0";

  Model model;
  ChoiceVariable kind = model.choice("kind", {"line", "tree"});
  IntegerVariable depth = model.integer("depth", 1, 1000, {.log = true});
  RealArray bias = model.reals("bias", {{1, 2}, {-4, -2}});
  Output error = model.minimize("error");

  void prepare() {
    model.only_when("depth", "kind", {"tree"});
    model.start_from({{"kind", "tree"}, {"depth", 77}, {"bias", {1.5, -3}}});
  }

  void evaluate(Trial& trial) const {
    trial[error] = (trial.has(depth) ? std::abs(trial[depth] - 77) : 1) + std::abs(2 * trial[bias][0] + trial[bias][1]);
  }
};

struct Eleven {
  static constexpr auto name = "eleven";
  static constexpr auto summary = "A formula of twos and threes that gives 11";
  using Encoding = Trees;

  Encoding trees{15, {{"two", 0}, {"three", 0}, {"+", 2}, {"*", 2}}};

  const Encoding& encoding() const { return trees; }
  double evaluate(std::span<const Encoding::Gene> genes) const {
    const auto apply = [](Encoding::Gene node, std::span<const double> operands) {
      return node.symbol < 2    ? 2.0 + node.symbol
             : node.symbol == 2 ? operands[0] + operands[1]
                                : operands[0] * operands[1];
    };
    return std::abs(trees.evaluate<double>(genes, apply) - 11);
  }
};

struct Coins {
  static constexpr auto name = "coins";
  static constexpr auto summary = "A list of numbers that add up to 40";
  using Encoding = Sequences;

  Encoding encoding() const { return {1, 8, 1, 9}; }
  double evaluate(std::span<const Encoding::Gene> genes) const {
    int missing = 40;
    for (const auto item : Sequences::items(genes)) missing -= item;
    return std::abs(missing);
  }
};

struct Middle {
  static constexpr auto name = "middle";
  static constexpr auto summary = "Starts near 1";
  using Encoding = Reals;

  void initialize(std::span<double> genes, Rng& rng, const Context<Encoding>& context) const {
    for (std::size_t i = 0; i < genes.size(); ++i)
      genes[i] = std::clamp(1 + context.budget_spent() + rng.normal(), context.encoding().lower(i),
                            context.encoding().upper(i));
  }
};

struct Whole {
  static constexpr auto name = "whole";
  static constexpr auto summary = "Rounds each gene";
  using Encoding = Reals;

  void repair(std::span<double> genes, Rng& /*rng*/, const Context<Encoding>& context) const {
    for (std::size_t i = 0; i < genes.size(); ++i)
      genes[i] = std::clamp(std::round(genes[i]), context.encoding().lower(i), context.encoding().upper(i));
  }
};

struct Patient {
  static constexpr auto name = "patient";
  static constexpr auto summary = "Takes a worse step after many refusals";

  std::uint64_t refusals = 0;

  bool accepts(const AcceptanceStep& step, Rng& /*rng*/) {
    refusals = step.after <= std::max(step.now, step.best) || refusals > step.memory + 50 ? 0 : refusals + 1;
    return refusals == 0;
  }
  void archive(Archive& archive) { archive(refusals); }
};

struct Follow {
  static constexpr auto name = "follow";
  static constexpr auto summary = "From the best, along a difference";

  void make_mutant(const Donors& donors, std::span<double> mutant, Rng& rng) const {
    const auto [plus, minus] = donors.others<2>(rng);
    for (std::size_t i = 0; i < mutant.size(); ++i)
      mutant[i] = donors[donors.leaders.front()][i] + donors.weight * (donors[plus][i] - donors.replaced(minus)[i]);
  }
};

struct Watchful {
  static constexpr auto name = "watchful";
  static constexpr auto summary = "Steps further after its successes";
  using Encoding = Reals;

  double size = 1;

  void mutate(std::span<double> genes, Rng& rng, const Context<Encoding>& context) const {
    const std::size_t i = rng.below(genes.size());
    const double step = size * rng.normal();
    genes[i] = std::clamp(genes[i] + step, context.encoding().lower(i), context.encoding().upper(i));
  }
  void observe(std::span<const ScoredChild<Encoding>> children) {
    for (const auto& [genes, score, parents, parent_scores, is_own] : children) {
      if (is_own) size = std::clamp(size * (score < parent_scores[0] ? 1.04 : 0.99), 1e-3, 1.0);
    }
  }
  void archive(Archive& archive) { archive(size); }
};

}  // namespace

METAOPT_PLUGIN(Bags, Vans, Shop, Learner, Eleven, Coins, Middle, Whole, Patient, Follow, Watchful)
