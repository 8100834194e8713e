#include <fmt/format.h>

#include <metaopt/abi/rebuilding.hpp>
#include <metaopt/abi/steps.hpp>
#include <metaopt/encodings.hpp>

#include "base/bytes.hpp"
#include "check/cases/genomes.hpp"
#include "check/cases/stand_in.hpp"
#include "check/contracts/contracts.hpp"
#include "check/contracts/names.hpp"
#include "check/contracts/operator_cases.hpp"
#include "check/sandbox/monitor.hpp"

// What is tested of every kind of operator, at every size: a genome's length, or a population's.

namespace metaopt::check {
namespace {

constexpr std::size_t every_size_until = 40;
constexpr std::size_t larger_sizes[] = {50, 63, 64, 65, 100, 128, 129, 200, 255, 256, 257, 300, 1025};
constexpr std::size_t sizes_without_views[] = {2, 3, 5, 8, 13, 40, 129};
constexpr std::size_t racing_size = 32;

class OperatorTest {
 public:
  OperatorTest(const Subject& subject, OperatorCases& cases_of_kind)
      : subject_(subject),
        cases_(cases_of_kind),
        entry_(*subject.listing().entry),
        chooses_(cases_of_kind.chooses_individuals()) {}

  void run() {
    for (std::size_t size = chooses_ ? 2 : 1; size <= every_size_until; ++size) on_stand_ins(size);
    for (const std::size_t size : larger_sizes) {
      if (!slow_) on_stand_ins(size);
    }
    if (!tested_ && reached_) on_own_problems();
    if (!tested_) conclude(Verdict::skipped, refusal_);
    if (thorough() && at_size(0)) cases_.sum_up();
    if (got_view_) without_views();
  }

 private:
  [[nodiscard]] std::unique_ptr<abi::Encoding> encoding_for(std::size_t size, Rng& rng) const {
    const std::vector<const char*> names = cases_.encodings();
    const EncodingMaker any = sdk_encoding(names.empty() ? Permutation::name : names[rng.below(names.size())]);
    return make_encoding(encoding_of(entry_) != nullptr ? encoding_of(entry_) : any, chooses_ ? 6 : size, rng);
  }

  void on_stand_ins(std::size_t size) {
    if (!at_size(size)) return;
    reached_ = true;
    const int variants = (size <= 12 ? 4 : 1) * (shrinking() ? 4 : 1);  // of the bounds and the distances
    const double cases = size <= 12 ? 80 : size <= every_size_until ? 60 : 1200.0 / static_cast<double>(size);
    for (int variant = 0; variant < variants; ++variant) {
      Rng rng = stream("operator", size).fork(variant);
      std::unique_ptr<abi::Encoding> encoding = encoding_for(size, rng);
      if (!encoding) continue;
      StandIn problem(std::move(encoding), Rng(rng.bits()), (size + variant) % 2 == 1);
      problem.add_greedy_start();
      problem.share_spent = static_cast<double>(size % 3) / 2;
      on(problem, chooses_ ? size : 8, cases, rng);
      if (size == racing_size && cases_.is_shared()) on_threads(problem, rng);
      got_view_ = got_view_ || problem.gave_view;
    }
  }

  /// Most problems lack the view that it has used so far. It must do without, or refuse them in any of its functions.
  void without_views() {
    const CaseLines case_lines([] {
      return line("problem", "it offers no view, so view<V>() is null; refuse it with an InputError, or do without");
    });
    pass_on_refusal();
    for (const std::size_t size : sizes_without_views) {
      Rng rng = stream("no view", size);
      if (!at_size(size)) return;
      std::unique_ptr<abi::Encoding> encoding = encoding_for(size, rng);
      if (!encoding) continue;
      StandIn problem(std::move(encoding), Rng(rng.bits()), false);
      problem.offers_view = false;
      on(problem, chooses_ ? size : 8, 60, rng);
    }
  }

  /// For an operator that needs a view, or an encoding, that only its own library can make.
  void on_own_problems() {
    const auto visit = [&](const host::Component& /*component*/, const abi::Problem& problem) {
      Rng rng = stream("operator", problem.encoding().length());
      on(problem, 8, 400, rng);
    };
    for (const host::Listing* listing : subject_.fitting(abi::Problem::id, entry_.encoding)) {
      const std::string refusal = subject_.each_instance(*listing, visit);
      if (!refusal.empty())
        refusal_ = fmt::format("it needs the problem '{}', which says: {}", listing->name(), refusal);
    }
  }

  /// Null if it refuses the problem.
  std::unique_ptr<host::Component> prepared(const abi::Problem& problem) {
    std::unique_ptr<host::Component> instance = subject_.create(subject_.listing());
    const auto refusal = attempt("prepare", [&] { instance->object->prepare(&problem, nullptr); });
    if (!refusal) return instance;
    refusal_ = *refusal;
    return nullptr;
  }

  void on(const abi::Problem& problem, std::size_t population, double cases, Rng& rng) {
    const CaseLines case_lines([&] {
      return chooses_ ? line("population", std::to_string(population))
                      : line("encoding", encoding_text(problem.encoding()));
    });
    const std::unique_ptr<host::Component> instance = prepared(problem);
    if (!instance) return;
    tested_ = true;
    abi::Component& component = *instance->object;
    note_unknown_recommendations(subject_, *instance);
    const OperatorFixture fixture(problem, population, rng);

    const TestCall first = cases_.draw(component, fixture, rng);
    const Results early = examine(first);
    Rng later(rng.bits());  // whatever number of rounds the time allows
    Rounds rounds(cases, 0.005);
    while (rounds.next()) examine(cases_.draw(component, fixture, rng));
    slow_ = rounds.ran_out_early();
    require_again(first, early, "is not repeatable: it keeps state, so other calls in between change its result");
    test_learning(component, fixture, later);
    announce("the destructor", 1);
  }

  /// What `learn` and `observe` change must leave the operator sound, and come back from an archive.
  void test_learning(abi::Component& component, const OperatorFixture& fixture, Rng& rng) {
    std::string lessons;
    const CaseLines case_lines([&] { return line("after", lessons); });
    const double success = static_cast<double>(rng.below(3)) / 2;
    const auto teach = [&](std::initializer_list<abi::Component*> learners) {
      const std::uint64_t uses = 1 + rng.below(100);
      const std::uint64_t improvements = rng.chance(success) ? rng.below(uses + 1) : 0;
      lessons += fmt::format("learn({}, {}) ", uses, improvements);
      for (abi::Component* learner : learners) call("learn", [&] { learner->learn(uses, improvements); });
      const abi::Learner* observer = component.as<abi::Learner>();
      if (observer == nullptr || !observer->observes()) return;
      const std::vector<abi::Child> children = fixture.children(rng);
      lessons += fmt::format("observe({} children) ", children.size());
      for (abi::Component* learner : learners)
        call("observe", [&] { learner->as<abi::Learner>()->observe(children.data(), children.size()); });
    };
    for (std::size_t i = rng.below(20); i < 20; ++i) teach({&component});
    const std::unique_ptr<host::Component> copy = prepared(fixture.problem);
    if (!copy) return;
    call("archive", [&] {
      base::Saver saver;
      component.archive(saver, component.state_version());
      base::Restorer restorer(saver.saved);
      copy->object->archive(restorer, component.state_version());
      restorer.require_all_read();
    });
    lessons += "archive ";
    for (Rounds rounds(fixture.encoding.length() > every_size_until ? 1 : 4, 0.02); rounds.next();) {
      Rng same = rng;
      const Results expected = examine(cases_.draw(component, fixture, rng));
      require_again(cases_.draw(*copy->object, fixture, same), expected,
                    "differs in a copy that was saved and loaded: archive misses a field, or state lies outside it");
      teach({&component, copy->object.get()});
    }
  }

  void on_threads(const abi::Problem& problem, Rng& rng) {
    const std::unique_ptr<host::Component> instance = thorough() ? prepared(problem) : nullptr;
    if (!instance) return;
    const OperatorFixture fixture(problem, racing_size, rng);
    std::vector<TestCall> tests(7);
    for (TestCall& test : tests) test = cases_.draw(*instance->object, fixture, rng);
    race(tests);
  }

  const Subject& subject_;
  OperatorCases& cases_;
  const abi::Entry& entry_;
  bool chooses_;          ///< among individuals, whatever their genes
  bool reached_ = false;  ///< some size was small enough for this pass
  bool tested_ = false;
  bool slow_ = false;
  bool got_view_ = false;
  std::string refusal_ = "its encoding cannot be made without a problem; give it `static sample(length, Rng&)`";
};

}  // namespace

OperatorFixture::OperatorFixture(const abi::Problem& of, std::size_t population, Rng& rng)
    : problem(of), encoding(of.encoding()) {
  for (std::size_t i = 0; i < population; ++i) {
    rows.push_back(genomes.emplace_back(draw_genome(encoding, rng)).data());
    scores.push_back(ask("evaluate", [&] { return problem.evaluate(rows.back()); }));
  }
}

abi::Context OperatorFixture::context(Rng& rng) const {
  constexpr std::size_t horizons[] = {1, 1, 100, 100'000};
  const std::size_t horizon = horizons[rng.below(std::size(horizons))];
  return {&problem, encoding.typed(),   encoding.length(),
          nullptr,  rng.below(horizon), {rows.size(), rows.data(), scores.data()}};
}

std::vector<abi::Child> OperatorFixture::children(Rng& rng) const {
  std::vector<abi::Child> drawn(1 + rng.below(rows.size()));
  for (abi::Child& child : drawn) {
    const std::size_t own = rng.below(rows.size());
    const auto [first, second] = rng.two_below(rows.size());
    child = {rows[own], scores[own], {rows[first], rows[second]}, {scores[first], scores[second]}, rng.chance(0.5)};
  }
  return drawn;
}

std::unique_ptr<OperatorCases> cases_for(std::string_view kind) {
  const std::pair<std::string_view, std::unique_ptr<OperatorCases> (*)()> kinds[] = {
      {abi::Mutation::id, mutation_cases},
      {abi::Crossover::id, crossover_cases},
      {abi::Neighborhood::id, neighborhood_cases},
      {abi::Selection::id, selection_cases},
      {abi::Replacement::id, replacement_cases},
      {abi::Ruin::id, ruin_cases},
      {abi::Recreate::id, recreate_cases},
      {abi::Initializer::id, initializer_cases},
      {abi::Repair::id, repair_cases},
      {abi::Acceptance::id, acceptance_cases},
      {abi::Strategy::id, strategy_cases}};
  for (const auto& [id, make] : kinds) {
    if (kind == id) return make();
  }
  return nullptr;
}

void test_operator(const Subject& subject) {
  if (const std::unique_ptr<OperatorCases> cases_of_kind = cases_for(subject.listing().entry->kind)) {
    OperatorTest(subject, *cases_of_kind).run();
  } else {
    static_cast<void>(subject.create(subject.listing()));
    conclude(Verdict::skipped, "only the algorithm that brings this kind of operator knows its contract");
  }
}

}  // namespace metaopt::check
