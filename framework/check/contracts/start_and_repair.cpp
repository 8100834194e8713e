#include <metaopt/abi/steps.hpp>
#include <metaopt/encodings.hpp>

#include "check/cases/genomes.hpp"
#include "check/contracts/operator_cases.hpp"

// Initializers and repairs. Neither is inert for doing nothing new: a start may be fixed, and a genome may be sound.

namespace metaopt::check {
namespace {

class InitializerCases final : public OperatorCases {
 public:
  TestCall draw(abi::Component& component, const OperatorFixture& fixture, Rng& rng) override {
    const abi::Initializer* initializer = component.as<abi::Initializer>();
    const std::size_t count = initializer->works_on_all() ? 1 + rng.below(7) : 1;
    const auto initialize = [=](PlacedArguments& placed) {
      initializer->initialize(placed.pointers.data(), count, placed.rng, placed.context);
    };
    TestCall test{"initialize", std::vector(count, genome_argument("genome", Role::output, fixture.encoding)),
                  initialize};
    test.seed = rng.below(1'000'000'000);
    test.context = fixture.context(rng);
    test.context.population = {};
    return test;
  }

  [[nodiscard]] std::vector<const char*> encodings() const override {
    return {Permutation::name, Integers::name, Bits::name, Reals::name};
  }
  void sum_up() const override {}
};

class RepairCases final : public OperatorCases {
 public:
  TestCall draw(abi::Component& component, const OperatorFixture& fixture, Rng& rng) override {
    const auto repair = [own = component.as<abi::Repair>()](PlacedArguments& placed) {
      own->repair(placed.pointers[0], placed.rng, placed.context);
    };
    TestCall test{"repair",
                  {genome_argument("genome", Role::changed, fixture.encoding, draw_genome(fixture.encoding, rng))},
                  repair};
    test.seed = rng.below(1'000'000'000);
    test.context = fixture.context(rng);
    test.context.population = {};
    return test;
  }

  void sum_up() const override {}
};

}  // namespace

std::unique_ptr<OperatorCases> initializer_cases() { return std::make_unique<InitializerCases>(); }
std::unique_ptr<OperatorCases> repair_cases() { return std::make_unique<RepairCases>(); }

}  // namespace metaopt::check
