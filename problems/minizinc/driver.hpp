#pragma once

#include <dlfcn.h>

#include <filesystem>
#include <fstream>
#include <string>
#include <system_error>
#include <vector>

#include <metaopt/detail/start_process.hpp>
#include <metaopt/string_sink.hpp>
#include <metaopt/text_reader.hpp>

#include "../shared/scratch_folder.hpp"

// Using the `minizinc` program.

namespace minizinc {

/// Throws an InputError with its message if it fails.
inline void run_minizinc(const std::vector<std::string>& arguments, const std::string& input = "") {
  using metaopt::abi::Process;

  std::unique_ptr<Process> process;
  try {
    process = metaopt::detail::start_process(arguments, ".");
  } catch (const std::system_error&) {
    throw metaopt::InputError(
        "a .mzn model needs the program `minizinc`; install the package of that name, or give a .fzn file");
  }
  process->send(input.data(), input.size());
  process->close_input();

  for (metaopt::detail::LatestLine line; process->wait(metaopt::infinity, nullptr, line) == Process::Event::line;)
    continue;
  const Process::Ending ending = process->end();
  if (ending.signal == 0 && ending.exit_status == 0) return;
  metaopt::StringSink errors;
  process->last_printed(Process::Stream::errors, errors);
  throw metaopt::InputError("minizinc has failed:\n" + std::string(metaopt::trimmed(errors.text)));
}

/// This library lies in lib/metaopt of the prefix.
inline std::string solver_file() {
  Dl_info library{};
  dladdr(reinterpret_cast<void*>(&solver_file), &library);
  return (std::filesystem::path(library.dli_fname).parent_path() / "../../share/minizinc/solvers/metaopt.msc")
      .lexically_normal();
}

struct Flattened {
  std::string flatzinc;
  std::string output_model;
};

/// `data` and `assignments` may be empty.
inline Flattened flatten(const std::string& model, const std::string& data, const std::string& assignments) {
  const shared::ScratchFolder folder(std::filesystem::temp_directory_path(), "metaopt", false);
  const std::string flatzinc = folder.path() + "/model.fzn";
  const std::string output_model = folder.path() + "/model.ozn";
  std::vector<std::string> arguments{"minizinc", "--compile", "--solver", solver_file(),
                                     "--fzn",    flatzinc,    "--ozn",    output_model};
  arguments.insert(arguments.end(), {"--model", std::filesystem::absolute(model)});
  if (!data.empty()) arguments.insert(arguments.end(), {"--data", std::filesystem::absolute(data)});
  if (!assignments.empty()) arguments.insert(arguments.end(), {"--cmdline-data", assignments});
  run_minizinc(arguments);
  return {metaopt::read_text_file(flatzinc), metaopt::read_text_file(output_model)};
}

/// What the model's `output` makes of a solution.
inline std::string format_solution(const std::string& output_model, const std::string& assignments) {
  const shared::ScratchFolder folder(std::filesystem::temp_directory_path(), "metaopt", false);
  std::ofstream(folder.path() + "/model.ozn") << output_model;
  // Into a file, since the lines of a process come without the empty ones.
  run_minizinc({"sh", "-c", R"(exec minizinc --ozn-file "$0/model.ozn" --soln-sep "" >"$0/solution")", folder.path()},
               assignments + "----------\n");
  return metaopt::read_text_file(folder.path() + "/solution");
}

}  // namespace minizinc
