#include <fmt/format.h>

#include <cmath>

#include "check/contracts/operator_cases.hpp"
#include "check/sandbox/monitor.hpp"

// Selections and replacements.

namespace metaopt::check {
namespace {

/// Finite numbers in one of the patterns on which a sum, a ratio or an exponential goes wrong.
std::vector<double> draw_values(std::size_t count, Rng& rng) {
  constexpr double largest = std::numeric_limits<double>::max();
  constexpr std::pair<double, double> ranges[] = {{1, 100},    {1, 100},     {-100, -1},      {-50, 50},
                                                  {0, 0},      {7, 7},       {-7, -7},        {0, 1e-310},
                                                  {1e6, 1e12}, {0, largest}, {1e15, 1e15 + 4}};
  const auto [low, high] = ranges[rng.below(std::size(ranges))];
  const std::size_t pattern = rng.below(6);
  std::vector<double> values(count);
  for (double& value : values) {
    value = rng.uniform(low, high);
    if (pattern < 3 && high > 1) value = std::floor(value);
    if (pattern == 0) value = rng.chance(0.5) ? low : high;
    if (pattern == 1 && high == largest && rng.chance(0.5)) value = -value;
  }
  if (pattern == 5) {
    std::fill(values.begin() + 1, values.end(), 0);
    rng.shuffle(values);
  }
  return values;
}

void require_indices(const TestCall& test, const Results& results, std::size_t limit) {
  if (std::ranges::max(items_of<std::uint32_t>(results.back())) < limit) return;
  fail(fmt::format("{} gives an index out of range", test.function), fmt::format("indices below {}", limit),
       argument_text(test.arguments.back(), results.back()));
}

class SelectionCases final : public OperatorCases {
 public:
  TestCall draw(abi::Component& component, const OperatorFixture& fixture, Rng& rng) override {
    const std::size_t size = fixture.rows.size();
    const std::vector<double> fitness = draw_values(size, rng);
    std::vector<Score> scores(size);
    std::ranges::transform(fitness, scores.begin(), [](double value) { return Score{0, -value}; });
    const std::size_t pool = rng.chance(0.75) ? size + size % 2 : 2 + 2 * rng.below(size);
    const auto select = [=, selection = component.as<abi::Selection>()](PlacedArguments& placed) {
      placed.context.population.scores = scores.data();
      selection->select(placed.at<double>(0), size, placed.at<std::uint32_t>(1), pool, placed.rng, placed.context);
    };
    TestCall test{"select",
                  {list_argument("fitness", Role::input, fitness),
                   list_argument("pool", Role::output, std::vector<std::uint32_t>(pool))},
                  select};
    test.seed = rng.below(1'000'000'000);
    test.context = fixture.context(rng);
    test.judge = [this](const TestCall& made, const Results& results) { tally(made, results); };
    return test;
  }

  [[nodiscard]] bool chooses_individuals() const override { return true; }

  void sum_up() const override {
    if (!varies_) fail("select is inert", "a choice among the individuals", "always the same index");
    if (worse_ > 1000 && 2 * worse_ > 3 * better_) note("it favours low fitness, though greater fitness is better");
  }

 private:
  void tally(const TestCall& test, const Results& results) {
    const std::span<const double> fitness = items_of<double>(test.arguments[0].bytes);
    require_indices(test, results, fitness.size());
    for (const std::uint32_t chosen : items_of<std::uint32_t>(results[1])) {
      if (!first_choice_) first_choice_ = chosen;
      varies_ = varies_ || chosen != *first_choice_;
      const double rival = fitness[(chosen + 1) % fitness.size()];
      better_ += fitness[chosen] > rival ? 1 : 0;
      worse_ += fitness[chosen] < rival ? 1 : 0;
    }
  }

  std::optional<std::uint32_t> first_choice_;
  bool varies_ = false;
  std::size_t better_ = 0;
  std::size_t worse_ = 0;
};

class ReplacementCases final : public OperatorCases {
 public:
  TestCall draw(abi::Component& component, const OperatorFixture& fixture, Rng& rng) override {
    const std::size_t size = fixture.rows.size();
    const double infeasible = rng.chance(0.25) ? 0.5 : 0;
    const double infinite = rng.chance(0.25) ? 0.5 : 0;
    std::vector<Score> scores;
    for (const double cost : draw_values(2 * size, rng)) {
      const double violation = rng.chance(infeasible) ? static_cast<double>(1 + rng.below(3)) : 0;
      scores.push_back({violation, rng.chance(infinite) ? infinity : cost});
    }
    std::vector<std::uint32_t> parent_of(size);
    for (std::uint32_t& parent : parent_of) parent = static_cast<std::uint32_t>(rng.below(size));
    std::vector<const void*> children(size);
    for (const void*& child : children) child = fixture.rows[rng.below(size)];
    const auto replace = [=, replacement = component.as<abi::Replacement>()](PlacedArguments& placed) {
      placed.context.population.scores = placed.at<Score>(0);
      placed.context.children = {size, children.data(), placed.at<Score>(0) + size};
      replacement->replace(placed.at<Score>(0), placed.at<std::uint32_t>(1), size, placed.at<std::uint32_t>(2),
                           placed.rng, placed.context);
    };
    TestCall test{"replace",
                  {list_argument("scores", Role::input, scores), list_argument("parent_of", Role::input, parent_of),
                   list_argument("survivors", Role::output, parent_of)},
                  replace};
    test.seed = rng.below(1'000'000'000);
    test.context = fixture.context(rng);
    test.judge = [this, size](const TestCall& made, const Results& results) {
      require_indices(made, results, 2 * size);
      admits_ = admits_ || std::ranges::max(items_of<std::uint32_t>(results.back())) >= size;
    };
    return test;
  }

  [[nodiscard]] bool chooses_individuals() const override { return true; }

  void sum_up() const override {
    if (!admits_) fail("replace is inert", "a child that survives, at least now and then", "only parents");
  }

 private:
  bool admits_ = false;
};

}  // namespace

std::unique_ptr<OperatorCases> selection_cases() { return std::make_unique<SelectionCases>(); }
std::unique_ptr<OperatorCases> replacement_cases() { return std::make_unique<ReplacementCases>(); }

}  // namespace metaopt::check
