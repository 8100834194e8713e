// Feeds the FlatZinc reader, and searches whatever it accepts.

#include "through_solver.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  fuzz::try_run({"--problem", "minizinc", "--algo", "backtracking", "--max-evals", "200", "--instance",
                 fuzz::file_with({data, size})},
                20);
  return 0;
}
