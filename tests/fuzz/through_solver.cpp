#include "through_solver.hpp"

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <metaopt/solver.hpp>

namespace fuzz {

std::string file_with(std::string_view bytes) {
  static const struct Scratch {
    ~Scratch() { std::remove(path.c_str()); }
    std::string path = std::filesystem::temp_directory_path() / ("metaopt-fuzz-" + std::to_string(getpid()));
  } file;
  std::ofstream(file.path, std::ios::binary) << bytes;
  return file.path;
}

void try_run(const std::vector<std::string>& arguments, int iterations) {
  try {
    metaopt::Solver solver(arguments);
    if (iterations == 0) return;
    solver.step(iterations);
    if (solver.best_so_far().json.find("\"error\"") != std::string::npos) std::abort();
    static_cast<void>(solver.picture());
  } catch (const metaopt::InputError& refusal) {
    if (*refusal.what() == '\0') std::abort();
  }
}

std::string test_file(const std::string& name) { return std::filesystem::path(__FILE__).parent_path() / ".." / name; }

}  // namespace fuzz
