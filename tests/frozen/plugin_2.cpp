// A component of every kind that version 0.2.0 added. Plugins like these exist outside this project, so this file must
// never be edited: if it stops compiling or working, the SDK has broken a promise.

#include <algorithm>
#include <array>
#include <metaopt/draft.hpp>
#include <metaopt/model.hpp>
#include <metaopt/objectives.hpp>
#include <metaopt/plugin.hpp>
#include <metaopt/population.hpp>
#include <metaopt/routes.hpp>
#include <metaopt/table_reader.hpp>
#include <metaopt/variation.hpp>
#include <optional>
#include <vector>

namespace {

using namespace metaopt;

struct Supper {
  static constexpr auto name = "supper";
  static constexpr auto summary = "A model with every kind of variable, whose least cost is 3";
  static constexpr bool thread_safe = true;

  Model model;
  RealVariable litres = model.real("litres", 0, 4, {.step = 0.5});
  IntegerVariable guests = model.integer("guests", 1, 6);
  BooleanVariable candles = model.boolean("candles");
  ChoiceVariable dish = model.choice("dish", {"roast", "soup"});
  PermutationVariable courses = model.permutation("courses", {"cake", "salad"});
  Output cost = model.minimize("cost");
  Output thirst = model.constraint("thirst");
  Output empty_chairs = model.equality("empty_chairs", 0.1);

  void evaluate(Trial& trial) const {
    trial[cost] = trial[litres] + (trial[candles] ? 0 : 1) + (trial[dish] == "soup" ? 1 : 5);
    trial[cost] += trial[courses][0] == 0 ? 1 : 0;
    trial[thirst] = 0.5 * trial[guests] - trial[litres];
    trial[empty_chairs] = 4 - trial[guests];
  }
};

struct Coins {
  static constexpr auto name = "coins";
  static constexpr auto summary = "The most money in the fewest of the coins 1, 2, 4 and 8";
  using Encoding = Bits;

  [[nodiscard]] Encoding encoding() const { return Encoding{4}; }
  void objectives(Objectives& objectives) const {
    objectives.maximize("money");
    objectives.minimize("coins");
  }
  [[nodiscard]] std::array<double, 2> evaluate(std::span<const Encoding::Gene> taken) const {
    return {taken[0] + 2.0 * taken[1] + 4.0 * taken[2] + 8.0 * taken[3],
            static_cast<double>(std::ranges::count(taken, 1))};
  }
};

struct Street {
  static constexpr auto name = "street";
  static constexpr auto summary = "Two carriers, who start at 0, each serve up to three houses along a street";
  using Encoding = Routes;

  std::string instance;
  TableOptions options;
  std::vector<double> houses;

  void declare(Parameters& parameters) {
    parameters.file("instance", instance, "A table with the column house");
    options.declare(parameters);
  }
  void prepare() {
    const std::string text = instance.empty() ? "house\n1\n2\n3\n" : read_text_file(instance);
    TableReader table(text, instance, {{"house", {"number"}}}, options);
    while (table.next()) houses.push_back(table.number("house"));
  }
  [[nodiscard]] Encoding encoding() const { return {houses.size(), 2}; }

  [[nodiscard]] Change score(std::size_t /*carrier*/, Encoding::Items route) const {
    double here = 0;
    double length = 0;
    for (const std::size_t item : route) {
      length += std::abs(houses[item] - here);
      here = houses[item];
    }
    return {std::max(static_cast<double>(route.size()) - 3, 0.0), length + here};
  }
  [[nodiscard]] Change total(Encoding::Items genes) const {
    return encoding().sum(genes, [&](std::size_t carrier, Encoding::Items route) { return score(carrier, route); });
  }
  [[nodiscard]] double evaluate(Encoding::Items genes) const { return total(genes).objective; }
  [[nodiscard]] double violation(Encoding::Items genes) const { return total(genes).violation; }
  [[nodiscard]] const Street& insertions() const { return *this; }
};

struct Tail {
  static constexpr auto name = "tail";
  static constexpr auto summary = "Removes an item and those behind it";

  void ruin(Draft& draft, std::size_t count, Rng& rng) const {
    const std::size_t item = rng.below(draft.items());
    const std::size_t list = draft.list_of(item);
    const std::size_t index = draft.index_of(item);
    for (; count > 0 && index < draft.list(list).size(); --count) draft.remove(draft.list(list)[index]);
  }
};

struct AnyOrder {
  static constexpr auto name = "any-order";
  static constexpr auto summary = "Puts the items back in random order, mostly in their best places";

  void recreate(Draft& draft, Rng& rng) const {
    while (!draft.removed().empty()) {
      const std::size_t item = draft.removed()[rng.below(draft.removed().size())];
      draft.insert(item, draft.cheapest(item, 0.2, rng).place);
    }
  }
};

class Rivals {
 public:
  static constexpr auto name = "rivals";
  static constexpr auto summary = "Each child takes its parent's place unless it is worse";

  void declare(Parameters& parameters) {
    parameters.slot("crossover", crossover_, "Crosses neighbours");
    parameters.slot("mutation", mutation_, "Mutates every child");
    islands_.declare(parameters);
  }
  void prepare(Search& search) {
    islands_.check(search, pool.size(), 2);
    parents_ = Population(search, pool.size());
    children_ = Population(search, pool.size());
    variation_.emplace(search, crossover_, mutation_, parents_);
  }
  void start(Search& search) {
    variation_->restart();
    parents_.initialize(search.start_rng());
    if (parents_.evaluate()) parents_.trace();
  }
  void step(Search& search) {
    variation_->begin(pool, search.rng());
    variation_->cross(children_, 0.5);
    variation_->mutate(children_, 1);
    if (!variation_->evaluate(children_)) return;
    variation_->finish();
    for (const std::size_t i : pool) {
      if (!(parents_.score(i) < children_.score(i))) parents_.replace(i, children_, i);
    }
    parents_.trace();
    search.count_iterations();
  }
  void archive(Archive& archive) { archive(parents_, *variation_); }
  [[nodiscard]] Islands islands() const { return islands_; }
  Population& population() { return parents_; }

 private:
  static constexpr std::array<std::uint32_t, 8> pool{0, 1, 2, 3, 4, 5, 6, 7};

  Slot<abi::Crossover> crossover_;
  Slot<abi::Mutation> mutation_;
  Islands islands_;
  Population parents_;
  Population children_;
  std::optional<Variation> variation_;
};

struct Relay {
  static constexpr auto name = "relay";
  static constexpr auto summary = "A few random samples, and then annealing";

  void choose(const Search& /*search*/, abi::Stages& stages) const {
    stages.add("random --max-evals 20");
    if (stages.can_run("annealing")) stages.add("annealing");
  }
};

}  // namespace

METAOPT_PLUGIN(Supper, Coins, Street, Tail, AnyOrder, Rivals, Relay)
