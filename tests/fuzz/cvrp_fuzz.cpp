// Feeds the readers of CVRPLIB files and tables of customers, and solves a little of what they accept.

#include "through_solver.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  fuzz::try_run({"--problem", "cvrp", "--algo", "lns", "--seed", "1", "--instance", fuzz::file_with({data, size})}, 2);
  return 0;
}
