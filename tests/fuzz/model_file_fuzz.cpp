// Feeds the reader of a model's TOML file. The program that it names is never run.

#include "through_solver.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  fuzz::try_run({"--problem", "external", "--algo", "random", "--instance", fuzz::file_with({data, size})}, 0);
  return 0;
}
