#include <metaopt/abi/steps.hpp>

#include "base/bytes.hpp"
#include "check/contracts/operator_cases.hpp"
#include "check/sandbox/monitor.hpp"

namespace metaopt::check {
namespace {

/// A rule may remember its steps, so a case is a whole walk. It is made twice: straight through, and with the rule
/// saved and loaded half way.
class AcceptanceCases final : public OperatorCases {
 public:
  TestCall draw(abi::Component& component, const OperatorFixture& fixture, Rng& rng) override {
    constexpr double scales[] = {1e-9, 1, 1, 1e12};
    const double scale = scales[rng.below(std::size(scales))];
    std::vector<double> changes(1 + rng.below(40));
    for (double& change : changes) change = static_cast<double>(rng.between(-4, 6)) * scale;
    const double first = static_cast<double>(rng.between(-1, 1) * 20) * scale;
    const Walk walk{component,
                    changes.size(),
                    {first, first, first, 1 + rng.below(12)},
                    rng.chance(0.2) ? 0 : rng.uniform(0, 8) * scale};
    const std::vector<std::uint32_t> decisions(changes.size());
    TestCall test{"accepts",
                  {list_argument("changes", Role::input, changes), list_argument("decisions", Role::output, decisions),
                   list_argument("decisions", Role::output, decisions)},
                  [walk](PlacedArguments& placed) {
                    walk.make(placed, placed.at<std::uint32_t>(1), false);
                    walk.make(placed, placed.at<std::uint32_t>(2), true);
                  }};
    test.seed = rng.below(1'000'000'000);
    test.context = fixture.context(rng);
    test.context.population = {};
    test.judge = [this](const TestCall& made, const Results& results) { tally(made, results); };
    return test;
  }

  [[nodiscard]] bool is_shared() const override { return false; }

  void sum_up() const override {
    if (better_.taken + worse_.taken == 0) fail("accepts is inert", "a step that it accepts", "only refusals");
    if (worse_.taken * better_.offered > better_.taken * worse_.offered * 3 / 2)
      note("it favours steps to a greater cost, though less is better");
  }

 private:
  struct Walk {
    void make(const PlacedArguments& placed, std::uint32_t* decisions, bool is_resumed) const {
      abi::Acceptance& rule = *component.as<abi::Acceptance>();
      Rng rng = placed.rng;
      AcceptanceStep step = first;
      rule.restart();
      for (std::size_t i = 0; i < length; ++i) {
        if (is_resumed && i == length / 2) save_and_load(rule);
        step.after = step.now + placed.at<double>(0)[i];
        decisions[i] = rule.accepts(step, temperature, rng, placed.context) ? 1 : 0;
        if (decisions[i] != 0) step.now = step.after;
        step.best = std::min(step.best, step.now);
      }
    }

    void save_and_load(abi::Acceptance& rule) const {
      base::Saver saver;
      component.archive(saver, component.state_version());
      rule.restart();
      base::Restorer restorer(saver.saved);
      component.archive(restorer, component.state_version());
      restorer.require_all_read();
    }

    abi::Component& component;
    std::size_t length;
    AcceptanceStep first;
    double temperature;
  };

  struct Count {
    std::uint64_t offered = 0;
    std::uint64_t taken = 0;
  };

  void tally(const TestCall& test, const Results& results) {
    if (results[1] != results[2]) {
      fail("accepts differs once it was saved and loaded: archive misses a field, or state lies outside it",
           "decisions " + argument_text(test.arguments[1], results[1]),
           "decisions " + argument_text(test.arguments[2], results[2]));
    }
    const std::span<const double> changes = items_of<double>(test.arguments[0].bytes);
    for (std::size_t i = 0; i < changes.size(); ++i) {
      Count& count = changes[i] > 0 ? worse_ : better_;
      ++count.offered;
      count.taken += items_of<std::uint32_t>(results[1])[i];
    }
  }

  Count better_;  ///< or equal
  Count worse_;
};

}  // namespace

std::unique_ptr<OperatorCases> acceptance_cases() { return std::make_unique<AcceptanceCases>(); }

}  // namespace metaopt::check
