#pragma once

#include <memory>

#include "base/files.hpp"
#include "host/run/session.hpp"
#include "host/settings/arguments.hpp"
#include "runner/history_file.hpp"

namespace metaopt::runner {

/// A session as its arguments ask for it, and where its outputs are to go. The registry must outlive it.
struct OpenedRun {
  static constexpr auto history_section = "files/history";
  static constexpr auto list_section = "files/output";

  static OpenedRun start(host::Registry& registry, host::Arguments arguments);
  /// Goes on from a checkpoint, whose plugins it adds to the registry.
  static OpenedRun resume(host::Registry& registry, const std::string& path, host::Arguments arguments);

  host::Registry* registry = nullptr;
  host::OutputOptions outputs;
  host::Options also_read;  ///< as in check_output_paths
  std::unique_ptr<base::FileLock> checkpoint_lock;
  std::unique_ptr<host::Session> session;
  // Only if it is resumed.
  std::optional<HistoryMark> saved_history;
  std::optional<FileMark> saved_list;
};

}  // namespace metaopt::runner
