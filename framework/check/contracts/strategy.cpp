#include <cmath>
#include <metaopt/abi/steps.hpp>
#include <metaopt/coordinates.hpp>
#include <numeric>

#include "check/contracts/operator_cases.hpp"
#include "check/sandbox/monitor.hpp"

namespace metaopt::check {
namespace {

class StrategyCases final : public OperatorCases {
 public:
  TestCall draw(abi::Component& component, const OperatorFixture& fixture, Rng& rng) override {
    constexpr std::size_t least_population = 4;
    const std::size_t size = least_population + rng.below(fixture.rows.size() - least_population + 1);
    const std::vector<Coordinate> genes = coordinates_of(fixture.encoding);
    const std::size_t length = std::max<std::size_t>(genes.size(), 1);
    const bool has_converged = rng.chance(0.1);
    std::vector<double> numbers(size * length);
    for (std::size_t i = 0; i < size * genes.size(); ++i)
      numbers[i] = genes[i % length].read(fixture.rows[has_converged ? 0 : i / length]);
    std::vector<std::uint32_t> leaders(size);
    std::iota(leaders.begin(), leaders.end(), 0);
    std::ranges::stable_sort(leaders, std::less(),
                             [&](std::uint32_t individual) { return fixture.scores[individual]; });
    leaders.resize(2);

    const std::size_t target = rng.below(size);
    const double weight = 1 - rng.uniform();
    const auto make = [=, strategy = component.as<abi::Strategy>()](PlacedArguments& placed) {
      std::vector<const double*> rows(size + 1);
      for (std::size_t i = 0; i <= size; ++i) rows[i] = placed.at<double>(0) + i % size * length;
      const Donors donors{target,
                          weight,
                          {placed.at<std::uint32_t>(1), 2},
                          length,
                          std::span(rows).first(size),
                          std::span(rows).last(size)};
      strategy->make_mutant(donors, placed.at<double>(2), placed.rng, placed.context);
    };
    TestCall test{"make_mutant",
                  {list_argument("population", Role::input, numbers), list_argument("leaders", Role::input, leaders),
                   list_argument("mutant", Role::output, std::vector<double>(length))},
                  make};
    test.seed = rng.below(1'000'000'000);
    test.context = fixture.context(rng);
    test.context.population.size = size;
    test.judge = [=, this](const TestCall& made, const Results& results) {
      const std::span<const double> mutant = items_of<double>(results[2]);
      if (!std::ranges::all_of(mutant, [](double number) { return std::isfinite(number); }))
        fail("make_mutant gives no number", "finite numbers", argument_text(made.arguments[2], results[2]));
      moves_ = moves_ || !std::ranges::equal(mutant, std::span(numbers).subspan(target * length, length));
    };
    return test;
  }

  [[nodiscard]] std::vector<const char*> encodings() const override { return {Reals::name, Integers::name}; }

  void sum_up() const override {
    if (!moves_) fail("make_mutant is inert", "a mutant that differs from its target", "only copies of the target");
  }

 private:
  bool moves_ = false;
};

}  // namespace

std::unique_ptr<OperatorCases> strategy_cases() { return std::make_unique<StrategyCases>(); }

}  // namespace metaopt::check
