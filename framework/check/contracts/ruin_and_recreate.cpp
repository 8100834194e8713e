#include <fmt/format.h>

#include <metaopt/drafts/make_draft.hpp>
#include <numeric>

#include "check/cases/genomes.hpp"
#include "check/contracts/operator_cases.hpp"
#include "check/sandbox/monitor.hpp"

// Ruins and recreates.

namespace metaopt::check {
namespace {

/// At the start of a step, with the genome that is the call's first argument.
std::unique_ptr<drafts::WorkingDraft> draft_for(const PlacedArguments& placed) {
  std::unique_ptr<drafts::WorkingDraft> draft = drafts::make_draft(*placed.context.problem);
  draft->load(placed.pointers[0]);
  draft->begin({.rng = placed.rng.fork(1)});
  return draft;
}

TestCall call_on_a_genome(const char* function, const OperatorFixture& fixture, Rng& rng) {
  TestCall test{
      function, {genome_argument("genome", Role::input, fixture.encoding, draw_genome(fixture.encoding, rng))}, {}};
  test.seed = rng.below(1'000'000'000);
  test.context = fixture.context(rng);
  test.context.iteration = 0;
  return test;
}

class RuinCases final : public OperatorCases {
 public:
  TestCall draw(abi::Component& component, const OperatorFixture& fixture, Rng& rng) override {
    constexpr std::size_t most_asked = 40;
    const std::size_t items = drafts::make_draft(fixture.problem)->items();
    const auto count = static_cast<std::uint32_t>(1 + rng.below(std::min(items, most_asked)));
    TestCall test = call_on_a_genome("ruin", fixture, rng);
    test.arguments.push_back(list_argument("count", Role::input, std::vector{count}));
    test.arguments.push_back(list_argument("marks of removal", Role::output, std::vector<std::uint32_t>(items)));
    test.invoke = [ruin = component.as<abi::Ruin>(), count](PlacedArguments& placed) {
      const auto draft = draft_for(placed);
      ruin->ruin(*draft, count, placed.rng);
      for (std::size_t item = 0; item < draft->items(); ++item)
        placed.at<std::uint32_t>(2)[item] = draft->is_placed(item) ? 0 : 1;
    };
    test.judge = [this](const TestCall& /*made*/, const Results& results) {
      ++calls_;
      removed_ = removed_ || std::ranges::count(items_of<std::uint32_t>(results[2]), 1) > 0;
    };
    return test;
  }

  [[nodiscard]] std::vector<const char*> encodings() const override {
    return {Permutation::name, Routes::name, Integers::name};
  }

  void sum_up() const override {
    if (removed_ || calls_ < 100) return;
    fail("ruin is inert", "removed items, at least now and then", fmt::format("none in {} calls", calls_));
  }

 private:
  std::size_t calls_ = 0;
  bool removed_ = false;
};

class RecreateCases final : public OperatorCases {
 public:
  TestCall draw(abi::Component& component, const OperatorFixture& fixture, Rng& rng) override {
    std::vector<std::uint32_t> removed(drafts::make_draft(fixture.problem)->items());
    std::iota(removed.begin(), removed.end(), 0);
    rng.shuffle(std::span(removed));
    // Each place takes an evaluation, so only a small solution is removed whole.
    removed.resize(rng.below((removed.size() <= 6 ? removed.size() : 3) + 1));
    TestCall test = call_on_a_genome("recreate", fixture, rng);
    test.arguments.push_back(genome_argument("result", Role::output, fixture.encoding));
    if (!removed.empty()) test.arguments.push_back(list_argument("removed", Role::input, removed));
    test.invoke = [recreate = component.as<abi::Recreate>(), removed](PlacedArguments& placed) {
      const auto draft = draft_for(placed);
      for (const std::uint32_t item : removed) draft->remove(item);
      recreate->recreate(*draft, placed.rng);
      if (!draft->removed().empty())
        throw std::logic_error(fmt::format("item {} was not put back", draft->removed()[0]));
      draft->write(placed.pointers[1]);
    };
    return test;
  }

  [[nodiscard]] std::vector<const char*> encodings() const override {
    return {Permutation::name, Routes::name, Integers::name};
  }
  void sum_up() const override {}
};

}  // namespace

std::unique_ptr<OperatorCases> ruin_cases() { return std::make_unique<RuinCases>(); }
std::unique_ptr<OperatorCases> recreate_cases() { return std::make_unique<RecreateCases>(); }

}  // namespace metaopt::check
