// Feeds every problem's reader of solutions, and for a model also the reader of tables of designs.

#include "through_solver.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string file = fuzz::file_with({data, size});
  for (const char* problem : {"coloring", "cvrp", "flowshop", "function", "knapsack", "nqueens", "qap", "tsp"})
    fuzz::try_run({"--problem", problem, "--n", "4", "--algo", "random", "--init-file", file}, 1);
  const std::string model = fuzz::test_file("frozen/model_2.toml");
  fuzz::try_run({"--problem", "external", "--instance", model, "--algo", "random", "--init-file", file}, 0);
  return 0;
}
