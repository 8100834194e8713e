#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdlib>
#include <metaopt/encodings.hpp>

#include "check/cases/enumeration.hpp"
#include "check/cases/genomes.hpp"
#include "check/cases/stand_in.hpp"
#include "check/contracts/contracts.hpp"
#include "check/sandbox/monitor.hpp"
#include "host/parallel/threads.hpp"
#include "host/run/session.hpp"
#include "host/settings/arguments.hpp"

// An algorithm is run as the program runs it, on problems that count and remember what it evaluates.

namespace metaopt::check {
namespace {

using Sharing = host::LoopRunner::Sharing;

constexpr std::uint64_t modest_budget = 1009;  // a prime, so no batch of evaluations fits it by chance

constexpr std::uint64_t few_evaluations = 23;

host::Option limit(const char* name, std::uint64_t value) { return {name, std::to_string(value)}; }

host::Options joined(host::Options options, const host::Options& more) {
  options.insert(options.end(), more.begin(), more.end());
  return options;
}

/// What a run did.
struct RunSummary {
  std::uint64_t iterations = 0;
  std::uint64_t evaluations = 0;
  std::uint64_t calls = 0;  ///< of evaluate
  std::uint64_t trail = 0;
  std::optional<Score> best;
  host::Status status = host::Status::unknown;
  std::string outcome;
  std::string figures;

  [[nodiscard]] std::string text() const {
    return fmt::format("{} iterations, {} evaluations with digest {:08x}, {}", iterations, evaluations, trail >> 32,
                       outcome);
  }
};

/// Where a run is interrupted.
struct Pauses {
  std::vector<std::uint64_t> at;  ///< iterations
  bool reload = false;            ///< it goes on in a new session
};

class AlgorithmTest {
 public:
  AlgorithmTest(const host::Registry& registry, host::Options options, const StandIn& problem)
      : registry_(registry), options_(std::move(options)), problem_(problem) {}

  /// The algorithm's reason, if it cannot work on this problem or with this budget.
  std::optional<std::string> refusal(const host::Options& budget) {
    const CaseLines case_lines([&] { return budget_line(budget); });
    return attempt("prepare or start", [&] {
      host::Session session(registry_, with(budget));
      default_evaluations_ = session.algorithm()->plan().default_budget.evaluations;
      chooses_ = !session.engine().stages().empty();
      may_have_tasks_ = chooses_ || session.algorithm().as<abi::TaskWorker>() != nullptr;
      session.step(0);
    });
  }

  void test_budgets() {
    Rounds rounds(0.3);
    const auto test = [&](const host::Options& budget) {
      if (rounds.next() && !refusal(budget)) run(budget);
    };
    // A small budget may make a chooser pick an algorithm that thinks long about each evaluation.
    for (const std::uint64_t most : {1, 2, 3, 7, 50, 101, 333}) {
      test({limit("max-evals", chooses_ ? std::min(most, few_evaluations) : affordable(most))});
    }
    for (const std::uint64_t most : {0, 1, 2, 5}) test({limit("max-iterations", most)});
  }

  /// An algorithm that says that it has seen everything must be right.
  void test_claims() {
    const host::Options budget{limit("max-evals", affordable(modest_budget))};
    const RunSummary summary = run(budget);
    const CaseLines case_lines([&] { return budget_line(budget); });
    if (!summary.best && summary.calls > 100) fail("offers no solution", "a best genome", summary.text());
    if (summary.status != host::Status::optimal && summary.status != host::Status::infeasible) return;
    const std::optional<Enumeration> enumeration = Enumeration::of(problem_, 6000);
    if (!enumeration || !enumeration->best || summary.best == enumeration->best->score) return;
    fail("claims a proof that is false", score_text(problem_, enumeration->best->score), summary.text());
  }

  /// One seed gives one answer, however the run is stepped, saved or spread over threads.
  void test_repetition() {
    const std::uint64_t iterations =
        std::clamp<std::uint64_t>(run({limit("max-evals", affordable(3000))}).iterations, 12, 2500);
    host::Options budget{limit("max-iterations", iterations)};
    if (refusal(budget)) budget.push_back(limit("max-evals", 1'000'000));  // it may plan by that
    const RunSummary whole = run(budget);
    observe(whole.text(), [&] { return whole.text(); });
    const RunSummary again = run(budget);
    const bool steady_figures = again.figures == whole.figures;  // they may hold a time
    const auto require_same = [&](const RunSummary& other, const char* fault, const Pauses& pauses = {}) {
      const CaseLines case_lines([&] { return budget_line(budget) + pauses_line(pauses); });
      if (other.text() != whole.text()) fail(fault, whole.text(), other.text());
      if (steady_figures && other.figures != whole.figures) fail(fault, whole.figures, other.figures);
    };
    require_same(again, "is not repeatable: the same seed gives another run. Draw only from search.rng()");
    if (!thorough()) return;
    for (const Sharing sharing : {Sharing::always_in_turn, Sharing::always_together}) {
      const CaseLines case_lines([&] { return sharing_line(sharing); });
      RunSummary shared = run_on_threads(budget, sharing);
      if (may_have_tasks_) shared.trail = whole.trail;
      require_same(shared, "gives another run with --threads 3");
    }

    Pauses pauses{{0, 1, 2, 3, 7, iterations / 3 + 4, iterations / 2 + 3, iterations - 1}};
    require_same(run(budget, pauses), "gives another run when its steps end elsewhere", pauses);
    pauses.reload = true;
    const RunSummary resumed = run(budget, pauses);
    if (resumed.text() == whole.text() && (!steady_figures || resumed.figures == whole.figures)) return;
    constexpr auto forgetful =
        "gives another run after save and load: archive misses something that start or step changes";
    for (const std::uint64_t at : pauses.at) require_same(run(budget, {{at}, true}), forgetful, {{at}, true});
    require_same(resumed, forgetful, pauses);
  }

 private:
  /// An algorithm whose default is a few hundred evaluations spends long on each.
  [[nodiscard]] std::uint64_t affordable(std::uint64_t evaluations) const {
    return default_evaluations_ <= 300 ? std::min(evaluations, few_evaluations) : evaluations;
  }

  [[nodiscard]] host::Options with(const host::Options& more) const { return joined(options_, more); }

  [[nodiscard]] std::string budget_line(const host::Options& budget) const {
    return line("run", host::spec_text({"--seed " + *host::value_of(options_, "seed"), budget}));
  }

  static std::string pauses_line(const Pauses& pauses) {
    if (pauses.at.empty()) return "";
    return line(pauses.reload ? "saved after" : "paused after",
                fmt::format("iteration {}", fmt::join(pauses.at, ", ")));
  }

  static std::string sharing_line(Sharing sharing) {
    return line("threads", sharing == Sharing::always_in_turn
                               ? "3 workers share each for_each in turn, the last indices first"
                               : "3 workers share each for_each at the same time");
  }

  /// The loops of so small a problem would never earn threads by themselves.
  RunSummary run_on_threads(const host::Options& budget, Sharing sharing) {
    host::LoopRunner::share(sharing);
    set_time_factor(5);  // starting the threads takes longer than the work
    RunSummary summary = run(joined(budget, {limit("threads", 3)}));
    set_time_factor(1);
    host::LoopRunner::share(Sharing::when_it_pays);
    return summary;
  }

  /// `budget` starts with the limit that must be kept.
  RunSummary run(const host::Options& budget, const Pauses& pauses = {}) {
    const CaseLines case_lines([&] { return budget_line(budget) + pauses_line(pauses); });
    const auto open = [&] {
      return ask("prepare", [&] { return std::make_unique<host::Session>(registry_, with(budget)); });
    };
    std::unique_ptr<host::Session> session = open();
    RunSummary summary;
    for (const std::uint64_t at : pauses.at) {
      advance(*session, at, summary);
      if (!pauses.reload) continue;
      const base::Sections state = ask("archive", [&] { return session->save(); });
      // A real resume is a new process, so whatever the algorithm keeps in a static must not survive this one.
      call("start or step", [&] { host::Session(registry_, with(joined(budget, {limit("seed", 1000)}))).step(1); });
      session = open();
      call("archive", [&] { session->restore(base::SectionArchive::loading_from(state)); });
    }
    advance(*session, unlimited, summary);
    sum_up(ask("the check of its result", [&] { return session->result(); }), summary);

    const std::uint64_t most = std::stoull(*budget[0].value);
    const std::uint64_t used = budget[0].name == "max-evals" ? summary.evaluations : summary.iterations;
    if (used > most) fail("overruns --" + budget[0].name, fmt::format("at most {}", most), std::to_string(used));
    const bool works_ahead = may_have_tasks_ && host::value_of(budget, "threads");
    if (summary.calls > summary.evaluations && !works_ahead) {
      fail("evaluates without counting", fmt::format("{} evaluations counted, one for each call", summary.calls),
           std::to_string(summary.evaluations));
    }
    return summary;
  }

  void advance(host::Session& session, std::uint64_t until, RunSummary& summary) const {
    problem_.evaluations = problem_.trail = 0;
    const std::uint64_t steps = until - std::min(until, session.progress().iterations);
    call("start or step", [&] { session.step(steps); });
    summary.calls += problem_.evaluations;
    summary.trail += problem_.trail;
  }

  void sum_up(const host::Result& result, RunSummary& summary) const {
    summary.iterations = result.iterations;
    summary.evaluations = result.evaluations;
    summary.status = result.status;
    summary.outcome = fmt::format("stop {}, status {}", host::name_of(result.stop), host::name_of(result.status));
    for (const auto& [name, value] : result.figures)
      summary.figures += fmt::format("{} {} ", name, base::to_text(value));
    if (result.front) return sum_up_front(*result.front, summary);
    if (!result.best) return;
    const abi::Encoding& encoding = problem_.encoding();
    const auto* genes = static_cast<const std::byte*>(result.best->genome);
    summary.best = result.best->score;
    summary.outcome += fmt::format(", {} for {}", score_text(problem_, *summary.best),
                                   genome_text(encoding, {genes, genes + encoding.genome_size()}));
  }

  /// The first point is the best in the first objective, which is what a score tells.
  static void sum_up_front(const host::FrontResult& front, RunSummary& summary) {
    if (front.nearest_miss) summary.best = front.nearest_miss->score;
    if (!front.points.empty()) summary.best = front.points.front().score;
    summary.outcome +=
        fmt::format(", a front of {} with hypervolume {}", front.points.size(), front.hypervolume.value_or(0));
  }

  const host::Registry& registry_;
  host::Options options_;
  const StandIn& problem_;
  std::uint64_t default_evaluations_ = unlimited;
  bool chooses_ = false;
  bool may_have_tasks_ = false;  ///< these evaluate ahead, and what proves needless is dropped uncounted
};

/// The algorithm's own encoding if it has one, else the SDK's.
std::vector<EncodingMaker> encodings_for(const Subject& subject) {
  if (const EncodingMaker own = encoding_of(*subject.listing().entry)) return {own};
  return {sdk_encoding(Permutation::name), sdk_encoding(Bits::name), sdk_encoding(Integers::name),
          sdk_encoding(Reals::name)};
}

}  // namespace

void test_algorithm(const Subject& subject) {
  const bool finds_fronts = subject.create(subject.listing())->object->as<abi::FindsFronts>() != nullptr;
  unsetenv("METAOPT_PLUGIN_PATH");  // it may hold another build of this library
  std::optional<host::Registry> registry;
  const auto clash = attempt(
      "loading the other plugins",
      [&] {
        registry.emplace(subject.request.plugins).add(*subject.descriptor, subject.request.library);
        registry->add(StandIn::descriptor(), "");
      },
      5);
  if (clash) conclude(Verdict::refused, *clash);

  std::string refusal = "its encoding cannot be made without a problem";
  bool tested = false;
  for (const std::size_t length : {1, 2, 3, 5, 14}) {
    if (!at_size(length)) return;
    Rng rng = stream("algorithm", length);
    std::size_t variant = length;
    for (const EncodingMaker make : encodings_for(subject)) {
      std::unique_ptr<abi::Encoding> encoding = make_encoding(make, length, rng);
      if (!encoding) continue;
      const bool awkward = length > 3 && std::string_view(encoding->name()) == Bits::name;
      StandIn problem(std::move(encoding), Rng(rng.bits()), awkward);
      const bool has_front = finds_fronts && ++variant % 2 == 1;
      if (has_front) problem.add_second_objective();
      StandIn::offered = &problem;
      const CaseLines case_lines([&] {
        return line("problem", (has_front ? "a stand-in with two objectives: " : "a stand-in: ") +
                                   encoding_text(problem.encoding()));
      });
      host::Options options{{"problem", StandIn::name},
                            {"algo", subject.listing().name()},
                            limit("threads", 1),
                            limit("seed", rng.below(1000))};
      for (const auto& [name, value] : subject.request.settings) options.push_back({"algo." + name, value});
      AlgorithmTest test(*registry, std::move(options), problem);
      if (const std::optional<std::string> reason = test.refusal({limit("max-evals", modest_budget)})) {
        refusal = *reason;
        continue;
      }
      tested = true;
      if (thorough()) test.test_budgets();
      if (thorough()) test.test_claims();
      if (length > 5) test.test_repetition();
    }
  }
  if (!tested) conclude(Verdict::skipped, refusal);
}

}  // namespace metaopt::check
