// Feeds the readers of Taillard's files and tables of jobs, and solves a little of what they accept.

#include "through_solver.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  fuzz::try_run({"--problem", "flowshop", "--algo", "lns", "--seed", "1", "--instance", fuzz::file_with({data, size})},
                2);
  return 0;
}
