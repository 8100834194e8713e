#include "runner/output_paths.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "base/files.hpp"
#include "runner/checkpoint/resume.hpp"
#include "runner/history_file.hpp"

namespace metaopt::runner {

void check_output_paths(const host::OutputOptions& outputs, const host::Session& session,
                        const host::Options& also_read) {
  host::Options taken = input_files(session);
  taken.insert(taken.end(), also_read.begin(), also_read.end());
  for (const std::string& file : session.description().inner_files) taken.push_back({"algo", file});
  for (const std::string& library : session.setup().registry.user_libraries()) taken.push_back({"plugin", library});
  const std::string& checkpoint = outputs.checkpoint;
  if (checkpoint.empty() && outputs.checkpoint_every != host::OutputOptions::default_checkpoint_interval) {
    throw InputError("--checkpoint-every needs --checkpoint FILE");
  }
  using Output = std::pair<std::string, std::string>;
  for (const auto& [option, path] :
       {Output("output", outputs.solution), Output("checkpoint", checkpoint), Output("log", outputs.log),
        Output("report", outputs.page), Output("history", outputs.history)}) {
    if (path.empty()) continue;
    base::require_writable(path, "--" + option);
    for (const auto& [other, other_path] : taken) {
      const bool improves_in_place = other == "init-file" && option == "output";
      const bool saves_in_place = other == "checkpoint" && other == option;
      if (improves_in_place || saves_in_place || !base::same_file(path, *other_path)) continue;
      throw InputError(
          fmt::format("--{} would overwrite {}, which is also --{}", option, path, host::PrefixedName(other).bare));
    }
    if (option != "checkpoint") refuse_to_replace_checkpoint(option, path);
    if (option != "history" && !outputs.overwrite && HistoryFile::is_at(path))
      throw detail::Refusal(
          detail::Refusal::Cause::file_exists, option,
          fmt::format("--{} would replace {}, which is a run's history; name another file, or give --overwrite", option,
                      path));
    taken.push_back({option, path});
  }
  const auto is_resumed = [&](const host::Option& read) {
    return read.name == "checkpoint" && base::same_file(checkpoint, *read.value);
  };
  if (!outputs.overwrite && std::ranges::none_of(also_read, is_resumed) &&
      std::filesystem::is_regular_file(checkpoint) && !std::filesystem::is_empty(checkpoint)) {
    throw detail::Refusal(
        detail::Refusal::Cause::file_exists, "checkpoint",
        fmt::format("{0} already exists; go on with `metaopt resume {0}`, or replace it with --overwrite", checkpoint));
  }
}

void refuse_to_replace_checkpoint(const std::string& option, const std::string& path) {
  if (!Checkpoint::is_at(path)) return;
  throw InputError(
      fmt::format("--{} would overwrite {}, which is a run's checkpoint; name another file", option, path));
}

}  // namespace metaopt::runner
