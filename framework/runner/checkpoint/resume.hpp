#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "host/run/session.hpp"
#include "runner/checkpoint/checkpoint_file.hpp"

namespace metaopt::runner {

/// A file that an earlier release read with a warning may now need one of these, so a stored run can be given them.
inline constexpr std::array reading_options{"columns", "header", "distance", "no-road", "letter-case", "rows"};

/// The files that a session reads, each under the name of its setting.
host::Options input_files(const host::Session& session);

/// All that `resume` needs beside the state.
Checkpoint saved_setup(const host::Session& session);

/// Adds the libraries that the saved run had, if they are still there. Components that the registry has from the user
/// win.
void add_saved_plugins(host::Registry& registry, const Checkpoint& checkpoint);

/// The saved run, ready to go on once it agrees with its saved best. `changes` may hold budgets, threads, operators,
/// swaps and the input files' new places. If it `allows_changes`, an expensive problem's own file may have been edited.
std::unique_ptr<host::Session> resume(const host::Registry& registry, Checkpoint checkpoint, host::Options changes,
                                      bool allows_changes, const std::vector<std::string>& others);

}  // namespace metaopt::runner
