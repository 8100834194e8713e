#include <metaopt/plugin.hpp>

struct MyNameProblem {
  static constexpr auto name = "my-name";
  static constexpr auto summary = "Builds a staircase in which each step is one higher than the last";
  static constexpr bool thread_safe = true;  // `evaluate` may run on several threads at once
  using Encoding = metaopt::Integers;

  int steps = 6;

  // Optional. Each parameter becomes a flag: --n 12
  void declare(metaopt::Parameters& parameters) { parameters.number("n", steps, {1, 1e6}, "How many steps"); }

  // The length, and the genes' bounds, both included; or a vector with a (lower, upper) pair for each gene.
  // Asked once, after the parameters are set. To read a file first, add `void prepare()`.
  Encoding encoding() const { return Encoding(steps, 0, steps); }

  // The objective, to be minimised. It must depend on nothing but the genes and the parameters.
  double evaluate(std::span<const Encoding::Gene> heights) const {
    double error = 0;
    for (std::size_t i = 1; i < heights.size(); ++i) {
      const double miss = heights[i] - heights[i - 1] - 1;
      error += miss * miss;
    }
    return error;
  }

  // Optional: a run that reaches this objective ends there, as optimal.
  double best_possible() const { return 0; }
};

METAOPT_PLUGIN(MyNameProblem)
