#include <fmt/format.h>
#include <fmt/ranges.h>

#include <metaopt/abi/calls.hpp>
#include <metaopt/encodings.hpp>
#include <metaopt/segments.hpp>
#include <metaopt/views.hpp>

#include "base/services.hpp"
#include "check/cases/enumeration.hpp"
#include "check/cases/genomes.hpp"
#include "check/cases/test_call.hpp"
#include "check/contracts/contracts.hpp"
#include "check/contracts/names.hpp"
#include "check/sandbox/monitor.hpp"

namespace metaopt::check {
namespace {

TestCall evaluating(const abi::Problem& problem, Genome genome) {
  TestCall test{"evaluate",
                {genome_argument("genome", Role::input, problem.encoding(), std::move(genome)),
                 list_argument("objective", Role::output, std::vector<double>(1)),
                 list_argument("violation", Role::output, std::vector<double>(1))},
                [&](PlacedArguments& placed) {
                  const Score score = problem.evaluate(placed.pointers[0]);
                  *placed.at<double>(1) = problem.objective(score.cost);
                  *placed.at<double>(2) = score.violation;
                }};
  if (problem.view<abi::Objectives>() != nullptr) {
    test.arguments[1] = list_argument("outputs", Role::output, std::vector<double>(problem.traits().outputs));
    test.invoke = [&problem](PlacedArguments& placed) {
      *placed.at<double>(2) = problem.evaluate(placed.pointers[0], placed.at<double>(1)).violation;
    };
  }
  test.context.problem = &problem;
  return test;
}

/// Returns whether any objective was finite.
bool test_objective(const abi::Problem& problem, Rng rng) {
  constexpr std::size_t remembered = 16;
  std::vector<TestCall> tests;
  std::vector<Results> early;
  bool finite = false;
  Rounds rounds(400, 0.05);
  while (rounds.next()) {
    TestCall test = evaluating(problem, draw_genome(problem.encoding(), rng));
    Results results = examine(test);
    finite = checked_score(problem, test.arguments[0].bytes).cost != infinity || finite;
    if (tests.size() == remembered) continue;
    tests.push_back(std::move(test));
    early.push_back(std::move(results));
  }
  for (std::size_t i = 0; i < tests.size(); ++i) {
    require_again(tests[i], early[i], "is not repeatable: it keeps state, so other calls in between change its result");
  }
  return finite;
}

void test_threads(const abi::Problem& problem, Rng rng) {
  std::vector<TestCall> tests(7);
  for (TestCall& test : tests) test = evaluating(problem, draw_genome(problem.encoding(), rng));
  race(tests);
}

void test_starts(const abi::Problem& problem, Rng rng) {
  const abi::Encoding& encoding = problem.encoding();
  const auto try_out = [&](TestCall test) {
    test.seed = rng.below(1'000'000'000);
    checked_score(problem, examine(test).front());
  };
  for (Rounds rounds(150, 0.02); problem.traits().greedy && rounds.next();) {
    try_out({"greedy", {genome_argument("genome", Role::output, encoding)}, [&](PlacedArguments& placed) {
               problem.greedy(placed.pointers[0], placed.rng);
             }});
  }
  for (Rounds rounds(300, 0.02); problem.traits().repair && rounds.next();) {
    try_out({"repair",
             {genome_argument("genome", Role::changed, encoding, draw_genome(encoding, rng))},
             [&](PlacedArguments& placed) { problem.repair(placed.pointers[0], placed.rng); }});
  }
}

/// A file may hold an equivalent genome, such as a tour from another start, so only the scores must agree.
void test_solution_file(const abi::Problem& problem, const Genome& genome) {
  StringSink file;
  call("write", [&] { problem.write_solution(genome.data(), file); });
  const CaseLines case_lines([&] { return line("its file", file.text); });
  const auto read = [&](PlacedArguments& placed) {
    problem.read_solution(file.text.data(), file.text.size(), placed.pointers[0]);
  };
  const Genome back = examine({"read", {genome_argument("solution", Role::output, problem.encoding())}, read}).front();
  const Score expected = checked_score(problem, genome);
  const Score got = checked_score(problem, back);
  if (close_enough(expected.cost, got.cost) && close_enough(expected.violation, got.violation)) return;
  fail("a solution file reads back as another solution", score_text(problem, expected),
       fmt::format("{}, with {}", genome_text(problem.encoding(), back), score_text(problem, got)));
}

void test_reports(const abi::Problem& problem, const Genome& genome, Rng& rng) {
  struct Ignored final : abi::Measures {
    void add(const char* /*name*/, double /*value*/) override {}
  } measures;
  StringSink picture;
  std::vector<std::uint8_t> placed(problem.encoding().length());
  for (std::uint8_t& flag : placed) flag = rng.chance(0.5) ? 1 : 0;
  call("measure", [&] { problem.measure(genome.data(), measures); });
  call("draw_text", [&] { problem.draw(abi::Picture::text, genome.data(), nullptr, picture); });
  call("draw_svg", [&] {
    problem.draw(abi::Picture::svg, genome.data(), nullptr, picture);
    problem.draw(abi::Picture::svg, genome.data(), placed.data(), picture);
  });
}

/// `offset` is what the first feasible tour's objective has beyond its distances, such as the cost of fixed edges.
void test_distances(const abi::Problem& problem, const Genome& genome, std::optional<double>& offset) {
  const Distances* distances = ask("view", [&] { return problem.view<Distances>(); });
  if (distances == nullptr || std::string_view(problem.encoding().name()) != Permutation::name) return;
  const std::span<const std::uint32_t> tour = items_of<std::uint32_t>(genome);
  double length = 0;
  for (std::size_t i = 0; i < tour.size() && tour.size() > 1; ++i) {
    length += ask("distance", [&] { return distances->distance(tour[i], tour[(i + 1) % tour.size()]); });
    const auto near = ask("near", [&] { return std::span(distances->near(tour[i]), distances->near_count()); });
    if (near.empty() || std::ranges::max(near) < tour.size()) continue;
    fail("near names a place that does not exist", fmt::format("places below {}", tour.size()),
         fmt::format("{}", fmt::join(near, " ")));
  }
  const Score score = checked_score(problem, genome);
  if (tour.size() < 2 || score.violation > 0 || !std::isfinite(score.cost)) return;
  if (!offset) offset = score.cost - length;
  if (close_enough(length, score.cost - *offset)) return;
  fail("the distances do not add up to the objective", score_text(problem, score),
       fmt::format("{}, where another tour's were {} short of its objective", length, *offset));
}

void test_output(const abi::Problem& problem, Rng rng) {
  std::optional<double> distance_offset;
  for (Rounds rounds(4, 0.01); rounds.next();) {
    const Genome genome = draw_genome(problem.encoding(), rng);
    const CaseLines case_lines([&] { return line("genome", genome_text(problem.encoding(), genome)); });
    test_solution_file(problem, genome);
    test_reports(problem, genome, rng);
    test_distances(problem, genome, distance_offset);
  }
}

/// Evaluates such a problem only once or twice, and notes why.
bool is_unfit_for_many_calls(const abi::Problem& problem, Rng rng) {
  if (!problem.traits().makes_calls) return false;
  const abi::CallPolicy policy = problem.traits().calls;
  const Genome genome = draw_genome(problem.encoding(), rng);
  const Score first = checked_score(problem, genome);
  const bool is_unseeded = policy.noisy && !policy.expensive && checked_score(problem, genome) != first;
  if (policy.expensive) note("it is expensive, so only one evaluation is tried");
  if (is_unseeded) note("its noise does not come from the Rng that `evaluate` can take, so runs do not repeat");
  return policy.expensive || is_unseeded;
}

/// Names the parameters that have no value, or else all.
std::string advice(const host::ParameterList& parameters) {
  std::vector<std::string> unset;
  for (const host::Parameter& parameter : parameters.all) {
    if (base::to_text(parameter.value()).empty()) unset.push_back(parameter.name);
  }
  if (parameters.all.empty()) return "";
  return fmt::format("; give its options after the library: --{}",
                     fmt::join(unset.empty() ? parameters.names() : unset, ", --"));
}

}  // namespace

void test_problem(const Subject& subject) {
  bool finite = false;
  bool raced = false;
  const auto visit = [&](const host::Component& component, const abi::Problem& problem) {
    note_unknown_recommendations(subject, component);
    if (is_unfit_for_many_calls(problem, stream("call", 1))) {
      finite = true;
      return;
    }
    const std::size_t length = problem.encoding().length();
    const bool is_authors = sdk_encoding(problem.encoding().name()) == nullptr && !is_mixed(problem.encoding());
    if (is_authors) test_genomes(problem.encoding());
    finite = test_objective(problem, stream("objective", length)) || finite;
    test_starts(problem, stream("starts", length));
    test_state(subject, problem);
    test_insertions(problem);
    test_tree(problem);
    test_output(problem, stream("output", length));
    const bool worth_racing = !raced && (length >= 30 || weight() > 1);
    if (!worth_racing || !problem.traits().thread_safe || !thorough()) return;
    raced = true;
    test_threads(problem, stream("threads", length));
  };
  const std::string refusal = subject.each_instance(subject.listing(), visit);
  if (!refusal.empty()) {
    const bool bare = subject.request.problem_options.empty() && subject.request.settings.empty();
    conclude(Verdict::refused, bare ? refusal + advice(subject.create(subject.listing())->parameters) : refusal);
  }
  if (!finite) note("every genome that was tried has an infinite objective");
}

}  // namespace metaopt::check
