#include "support/in_process.hpp"

#include <wordexp.h>

#include <metaopt/solver.hpp>

namespace in_process {

support::Json json_of(const std::string& arguments) {
  const bool is_run = arguments.starts_with("--") || arguments.starts_with("resume ");
  if (!is_run || arguments.find(" --all") != std::string::npos) return support::json_of(arguments);
  wordexp_t split{};
  if (wordexp(arguments.c_str(), &split, WRDE_NOCMD) != 0) throw std::runtime_error("cannot split " + arguments);
  const std::vector<std::string> words(split.we_wordv, split.we_wordv + split.we_wordc);
  wordfree(&split);
  try {
    return support::Json::parse(metaopt::Solver(words).solve().json);
  } catch (const std::exception& error) {
    throw std::runtime_error(arguments + ": " + error.what());
  }
}

}  // namespace in_process
