// A program that embeds metaopt, as written against release 1. It uses every member of Solver, Progress and Result,
// and ends with status 1 and a message if one of them is not as it was.

#include <cmath>
#include <cstdlib>
#include <iostream>
#include <metaopt/solver.hpp>

namespace {

struct Box {
  static constexpr auto name = "box";
  static constexpr auto summary = "Finds three whole sides whose product is 1001";
  using Encoding = metaopt::Integers;

  void declare(metaopt::Parameters& parameters) { parameters.flag("broken", broken, "Throw instead of evaluating"); }
  [[nodiscard]] Encoding encoding() const { return {3, 2, 20}; }
  [[nodiscard]] double evaluate(std::span<const int> sides) const {
    if (broken) throw std::runtime_error("no box");
    return std::abs(sides[0] * sides[1] * sides[2] - 1001);
  }

  bool broken = false;
};

void expect(bool holds, const char* what) {
  if (holds) return;
  std::cerr << "not as released: " << what << '\n';
  std::exit(1);
}

template <class Error>
bool throws(const std::vector<std::string>& arguments) {
  try {
    metaopt::Solver(arguments, metaopt::components<Box>()).solve();
  } catch (const Error&) {
    return true;
  }
  return false;
}

void solves_its_own_problem() {
  metaopt::Solver solver({"--problem", "box", "--algo", "backtracking", "--seed", "7"}, metaopt::components<Box>());
  std::uint64_t watched = 0;
  const metaopt::Result result = solver.solve([&](const metaopt::Progress& now) { watched = now.evaluations; });
  expect(result.status == "optimal" && result.stop == "exhausted" && result.feasible, "status, stop and feasible");
  expect(result.objective == 0 && result.violation == 0 && result.seed == 7, "objective, violation and seed");
  expect(result.evaluations == watched && result.iterations > 0 && result.seconds > 0, "the counters");
  expect(result.genes<Box::Encoding>() == std::vector{7, 11, 13}, "genes");
  expect(result.solution == "7 11 13" && result.encoding == "integer", "solution and encoding");
  expect(result.json.find(R"("status": "optimal")") != std::string::npos, "json");
}

void steps_swaps_and_stops() {
  metaopt::Solver first({"--problem", "nqueens", "--n", "40", "--algo", "ga", "--target=-1", "--mutation", "swap"});
  expect(first.step(3) && first.progress().iterations == 3 && first.progress().objective, "step and progress");
  metaopt::Solver solver = std::move(first);
  solver.swap("mutation", "inversion");
  solver.step(2);
  solver.stop();
  const metaopt::Result result = solver.solve();
  expect(result.stop == "interrupted" && result.iterations == 5, "stop");
  const auto used = [](const metaopt::Result::Operator& row) {
    return row.kind == "mutation" && row.name == "inversion" && row.uses > 0 && row.improvements <= row.uses;
  };
  expect(std::ranges::any_of(result.operators, used), "swap and operators");
}

}  // namespace

int main() {
  solves_its_own_problem();
  steps_swaps_and_stops();
  expect(throws<metaopt::InputError>({"--problem", "box", "--algo", "ga", "--population", "0"}), "InputError");
  expect(throws<metaopt::PluginError>({"--problem", "box", "--algo", "ga", "--broken"}), "PluginError");
}
