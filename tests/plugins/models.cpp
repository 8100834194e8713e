// Models with named variables, good and bad, for tests/cli/model_test.cpp.

#include <cmath>
#include <metaopt/model.hpp>

namespace models {

using namespace metaopt;

/// Every kind of variable. Its least cost is 0.
struct Everything {
  static constexpr auto name = "everything";
  static constexpr auto summary = "Every kind of variable";
  static constexpr bool thread_safe = true;

  Model model;
  PermutationVariable order = model.permutation("order", {"cut", "roll", "spot weld"});
  RealVariable shell = model.real("shell", 0.1, 2, {.step = 0.1});
  BooleanVariable painted = model.boolean("painted");
  RealVariable rate = model.real("rate", 1e-5, 1, {.log = true});
  RealArray offsets = model.reals("offsets", 2, -1, 1);
  IntegerVariable ribs = model.integer("ribs", -3, 13);
  ChoiceVariable material = model.choice("material", {"steel", "cast <iron>", 2.5});
  PermutationArray rows = model.permutations("rows", 2, 3);
  Output cost = model.minimize("cost");
  Output thin = model.constraint("thin");
  OutputArray apart = model.constraints("apart", 2);

  void evaluate(Trial& trial) const {
    trial[cost] = std::abs(trial[shell] - 0.3) + std::abs(std::log10(trial[rate]) + 3) + (13 - trial[ribs]) +
                  (trial[painted] ? 0 : 1) + (trial[material] == "cast <iron>" ? 0 : 1);
    for (std::uint32_t i = 0; i < 3; ++i) {
      trial[cost] += (trial[order][i] != 2 - i) + (trial[rows][0][i] != i) + (trial[rows][1][i] != (i + 1) % 3);
    }
    trial[thin] = 0.25 - trial[shell];
    for (std::size_t i = 0; i < 2; ++i) {
      trial[cost] += trial[offsets][i] * trial[offsets][i];
      trial[apart][i] = trial[offsets][i] - 0.5;
    }
  }
};

/// 6 * 4 * 2 * 3 genomes. With --least 10, none is feasible.
struct Discrete {
  static constexpr auto name = "discrete";
  static constexpr auto summary = "Few enough to list";

  Model model;
  PermutationVariable order = model.permutation("order", 3);
  IntegerVariable count = model.integer("count", 2, 5);
  BooleanVariable large = model.boolean("large");
  ChoiceVariable size = model.choice("size", {0.5, 1.5, 4});
  Output profit = model.maximize("profit");
  Output too_few = model.constraint("too_few");
  Output balance = model.equality("balance", 0.5);
  int least = 3;

  void declare(Parameters& parameters) { parameters.number("least", least, {0, 100}, "The least count"); }

  void evaluate(Trial& trial) const {
    trial[profit] =
        10.0 * trial[order][0] + trial[order][1] + trial[size].number + (trial[large] ? 100 : 0) - trial[count];
    trial[too_few] = least - trial[count];
    trial[balance] = trial[size].number - 1;
  }
};

/// Reals, quantities and bits, with the least cost 0 at x = 0.25, each count its index plus 3, and every bit set.
struct Numbers {
  static constexpr auto name = "numbers";
  static constexpr auto summary = "Reals, integers and bits";

  Model model;
  RealArray x = model.reals("x", 6, -4, 4);
  IntegerArray counts = model.integers("counts", 6, -50, 50);
  BooleanArray bits = model.booleans("bits", 6);
  RealVariable fixed = model.real("fixed", 7, 7);
  Output cost = model.minimize("cost");

  void evaluate(Trial& trial) const {
    trial[cost] = trial[fixed] - 7;
    for (int i = 0; i < 6; ++i) {
      // The discrete part matters so little that the reals' steps shrink first.
      trial[cost] +=
          std::pow(trial[x][i] - 0.25, 2) + 1e-5 * (std::pow(trial[counts][i] - i - 3, 2) + 1 - trial[bits][i]);
    }
  }
};

/// Feasible only where exactly half of the bits are set, so that no single flip leads from one solution to another.
/// It also tells the best feasible objective that it was ever asked for.
struct Halves {
  static constexpr auto name = "halves";
  static constexpr auto summary = "Isolated solutions";
  using Encoding = Bits;
  using Genes = std::span<const Bits::Gene>;

  static Encoding encoding() { return Encoding(40); }
  static double violation(Genes bits) { return std::abs(static_cast<double>(std::ranges::count(bits, 1)) - 20); }
  double evaluate(Genes bits) const {
    double cost = 0;
    for (std::size_t i = 0; i < bits.size(); ++i) cost += bits[i] * static_cast<double>(i * 7 % 40);
    if (violation(bits) == 0) least_seen = std::min(least_seen, cost);
    return cost;
  }
  void measure(Genes /*bits*/, Measures& measures) const { measures.add("least_seen", least_seen); }

  mutable double least_seen = infinity;
};

/// Each of three plants has a fixed cost, and makes nothing unless it is open. The least cost is 180, with one open.
/// With --hidden, the cost of an infeasible plan is infinite.
struct Plants {
  static constexpr auto name = "plants";
  static constexpr auto summary = "An optimum exactly on the bounds";

  Model model;
  BooleanArray open = model.booleans("geöffnet", 3);
  RealArray made = model.reals("made", 3, 0, 100);
  Output cost = model.minimize("cost");
  OutputArray closed = model.constraints("closed", 3);
  Output demand = model.equality("demand", 0.5);
  bool hidden = false;

  void declare(Parameters& parameters) { parameters.flag("hidden", hidden, "Hides the cost of what is infeasible"); }

  void evaluate(Trial& trial) const {
    trial[demand] = -80.5;
    for (int i = 0; i < 3; ++i) {
      trial[cost] += 100 * trial[open][i] + (1 + 0.1 * i) * trial[made][i];
      trial[closed][i] = trial[made][i] - 100 * trial[open][i];
      trial[demand] += trial[made][i];
    }
    if (hidden && std::abs(trial[demand]) > 0.5) trial[cost] = infinity;
  }
};

struct Bad {
  static constexpr auto name = "bad";
  static constexpr auto summary = "The fault that --fault names";

  Model model;
  RealVariable good = model.real("good", 0, 1);
  RealArray pair = model.reals("pair", 2, 1, 1);
  RealVariable undeclared;
  Output cost = model.minimize("cost");
  OutputArray limits = model.constraints("limits", 2);
  std::string fault;

  void declare(Parameters& parameters) { parameters.text("fault", fault, "What is wrong"); }

  void prepare() {
    if (fault == "empty-range") model.integer("ribs", 5, 4);
    if (fault == "log-from-zero") model.real("rate", 0, 1, {.log = true});
    if (fault == "twice") model.boolean("cost");
    if (fault == "unbounded") model.real("depth", 0, infinity);
    if (fault == "no-step") model.real("shell", 0, 1, {.step = 0});
    if (fault == "no-choice") model.choice("material", std::vector<std::string>());
    if (fault == "same-choice") model.choice("material", {"steel", "steel"});
    if (fault == "no-size") model.booleans("flags", 0);
    if (fault == "huge") model.booleans("flags", {1 << 20, 1 << 20});
    if (fault == "blank") model.boolean("two words");
    if (fault == "tolerance") model.equality("level", -1);
  }

  void evaluate(Trial& trial) const {
    trial[cost] = fault == "nan" ? std::sqrt(-1 - trial[good]) : trial[fault == "undeclared" ? undeclared : good];
    trial[limits][0] = fault == "past-end" ? trial[pair][2] : 0;
    if (fault != "unset") trial[limits][fault == "index" ? 2 : 1] = 0;
  }
};

/// Its least cost is 0, where it starts.
struct Tuning {
  static constexpr auto name = "tuning";
  static constexpr auto summary = "Variables with scales, bounds of their own and conditions";

  Model model;
  ChoiceVariable kind = model.choice("kind", {"line", "tree"});
  IntegerVariable depth = model.integer("depth", 1, 1000, {.log = true});
  RealArray gaps = model.reals("gaps", {{1, 2}, {-4, -2}});
  Output cost = model.minimize("cost");
  bool is_careless = false;

  void declare(Parameters& parameters) { parameters.flag("careless", is_careless, "Read what may not exist"); }

  void prepare() {
    model.only_when("depth", "kind", {"tree"});
    model.start_from({{"kind", "tree"}, {"depth", 77}, {"gaps", {1.5, -3}}});
  }

  void evaluate(Trial& trial) const {
    trial[cost] = trial.has(depth) || is_careless ? std::abs(trial[depth] - 77) : 1;
    trial[cost] += std::abs(trial[gaps][0] - 1.5) + std::abs(trial[gaps][1] + 3);
  }
};

}  // namespace models

METAOPT_PLUGIN(models::Everything, models::Discrete, models::Numbers, models::Halves, models::Plants, models::Bad,
               models::Tuning)
