#include "support/in_process.hpp"

// Instances with a few terms that are 10^11 times the rest, so that a correct delta is inexact.

namespace rounding_test {

TEST(Rounding, DriftInACorrectDeltaIsNoError) {
  for (const auto& [problem, file] : {std::pair("qap", "forbidden.dat"), std::pair("tsp", "forbidden.atsp"),
                                      std::pair("qap", "forbidden-annealing.dat")}) {
    const std::string instance = std::string("--problem ") + problem + " --instance " +
                                 support::quote(support::source_folder() / "tests/algorithms/large_terms" / file);
    const double optimum = in_process::json_of(instance + " --algo backtracking --no-bound")["objective"];
    for (const char* algorithm : {"tabu", "annealing", "hillclimb", "ils"}) {
      const support::Json result = in_process::json_of(instance + " --seed 1 --max-evals 100000 --algo " + algorithm);
      EXPECT_NEAR(result["objective"].get<double>(), optimum, 1e-9 * optimum) << file << " " << algorithm;
    }
  }
}

}  // namespace rounding_test
