#include "check/rebuilds/trial.hpp"

#include <fmt/format.h>

#include <set>

#include "base/bytes.hpp"
#include "check/contracts/operator_cases.hpp"
#include "check/sandbox/child.hpp"
#include "check/sandbox/monitor.hpp"
#include "host/evaluate/wrapped_problem.hpp"
#include "host/plugins/loader.hpp"

namespace metaopt::check {
namespace {

/// An evaluation may be a paid call, so the scores are made up.
struct Unevaluated final : host::WrappedProblem {
  using WrappedProblem::WrappedProblem;

  void evaluate_all(std::span<abi::Evaluation> rows, const StopFlag* /*stop*/) const override {
    for (abi::Evaluation& row : rows) {
      row.score = {0, static_cast<double>(rng.below(1000))};
      row.status = abi::Evaluation::Status::scored;
    }
  }

  mutable Rng rng;
};

void try_operator(const host::Registry& registry, const host::Portfolio& slot, const std::string& text) {
  constexpr std::size_t population = 8;
  const Unevaluated whole(slot.problem());
  std::optional<host::Operator> made;
  const auto make = [&] { made.emplace(registry, slot.slot().kind, host::OperatorSpec(text), whole); };
  if (const auto refusal = attempt("prepare", make, 5)) conclude(Verdict::refused, *refusal);
  const std::unique_ptr<OperatorCases> cases = cases_for(slot.slot().kind);
  if (!cases) return;
  for (const host::Operator::Part& part : made->parts()) {
    Rng rng = stream("rebuild", part.segment);
    const Unevaluated problem(part.problem ? *part.problem : static_cast<const abi::Problem&>(whole));
    const OperatorFixture fixture(problem, population, rng);
    abi::Component& component = *part.component.object;
    for (Rounds rounds(1000, 0.1); rounds.next();) {
      require_harmless(cases->draw(component, fixture, rng));
      call("learn", [&] { component.learn(population, rng.below(population + 1)); });
      if (abi::Learner* learner = component.as<abi::Learner>(); learner != nullptr && learner->observes()) {
        const std::vector<abi::Child> children = fixture.children(rng);
        call("observe", [&] { learner->observe(children.data(), children.size()); });
      }
    }
    call("archive", [&] { return base::saved(*made); });
  }
}

void try_operators(host::Registry& registry, const std::string& library, const std::vector<host::Portfolio*>& slots,
                   bool is_saved) {
  std::vector<const host::Listing*> gone;
  const auto load = [&] { gone = registry.renew(host::load_plugin(library), library); };
  if (const auto refusal = attempt("loading it", load)) conclude(Verdict::refused, *refusal);
  std::set<std::pair<std::string, std::string>> tried;
  for (const host::Portfolio* slot : slots) {
    for (const host::Operator& member : slot->operators()) {
      const host::Listing& listing = member.listing();
      if (listing.library != library || !tried.emplace(slot->slot().kind, member.typed()).second) continue;
      if (std::ranges::count(gone, &listing) > 0)
        conclude(Verdict::refused,
                 fmt::format("it lacks the {} '{}' that the run uses", listing.kind(), listing.name()));
      try_operator(registry, *slot, member.typed());
      const auto take_saved = [&] {
        return host::Operator(registry, slot->slot().kind, host::OperatorSpec(member.text()), slot->problem());
      };
      if (const auto refusal = is_saved ? attempt("prepare", take_saved, 5) : std::nullopt)
        conclude(Verdict::refused, "the checkpoint has every parameter of the earlier one, and " + *refusal);
    }
  }
}

}  // namespace

std::optional<std::string> try_new_build(host::Registry& registry, const std::string& library,
                                         const std::vector<host::Portfolio*>& slots, bool is_saved) {
  constexpr double hang_after = 2;
  const Finding finding =
      run_child([&] { try_operators(registry, library, slots, is_saved); }, {.effort = 0.1}, hang_after);
  if (finding.verdict == Verdict::passed) return std::nullopt;
  return finding.verdict == Verdict::faulty ? finding.headline + "; `metaopt check` on it shows a small case"
                                            : finding.headline;
}

}  // namespace metaopt::check
